"""The scripts redo a step exactly when they must."""

import subprocess

import pytest

from scripts import environment


@pytest.fixture
def web_client(tmp_path):
    for name in ("src/main.tsx", "node_modules/preact/index.js"):
        (tmp_path / "web_client" / name).parent.mkdir(parents=True)
        (tmp_path / "web_client" / name).write_text("first")
    return tmp_path / "web_client"


@pytest.fixture
def page(tmp_path):
    return tmp_path / "index.html"


@pytest.fixture
def rebuilds(tmp_path, web_client, page, monkeypatch):
    monkeypatch.setattr(environment, "STAMPS", tmp_path / "stamps")

    def run_step(build=page.touch):
        runs = []
        inputs = environment.contents(environment.sources(web_client))
        environment.step("page", "Building", inputs, lambda: runs.append(build()), makes=page)
        return bool(runs)

    assert run_step()
    return run_step


def test_a_step_runs_again_only_when_a_source_changes(rebuilds, web_client):
    (web_client / "node_modules/preact/index.js").write_text("second")
    assert not rebuilds()

    (web_client / "src/main.tsx").write_text("second")
    assert rebuilds()

    (web_client / "src/main.tsx").rename(web_client / "src/other.tsx")
    assert rebuilds()


def test_a_step_runs_again_when_its_product_is_gone(rebuilds, page):
    page.unlink()

    assert rebuilds()


def test_a_failed_step_says_so_and_runs_again_even_on_the_old_sources(rebuilds, web_client):
    def fail():
        raise subprocess.CalledProcessError(1, "npm")

    (web_client / "src/main.tsx").write_text("broken")
    with pytest.raises(SystemExit, match="Building failed"):
        rebuilds(fail)

    (web_client / "src/main.tsx").write_text("first")
    assert rebuilds()
