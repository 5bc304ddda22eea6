from dataclasses import replace
from math import inf
from xml.etree import ElementTree

import pytest

from benchmarks import chart, report
from benchmarks.contenders import OURS, RELAY
from benchmarks.trials import Trial, p99_ms
from benchmarks.workloads import A, Target

TRIAL = Trial(100, 25, 3, 7, 55, 0, 20, owed=1000, missing=0)
RESULTS = {
    (OURS, A): [replace(TRIAL, server_us=cost) for cost in (100, 90, 130)],
    (RELAY, A): [replace(TRIAL, server_us=200, redis_us=0, missing=4)] * 3,
}


def test_what_never_came_counts_as_slowest():
    waits = [n / 1000 for n in range(100, 0, -1)]
    assert [p99_ms(waits, owed) for owed in (100, 101, 102)] == [99, 100, inf]


def test_the_table_gives_the_median_the_spread_and_any_loss():
    _, _, ours, relay = report.trials_table(RESULTS).splitlines()
    assert "100 (90\N{EN DASH}130)" in ours
    assert "all 3,000" in ours
    assert "2,988 of 3,000" in relay


def test_a_missed_target_says_so():
    table = report.targets_table([Target("one", 15, 15), Target("other", inf, 15)])
    assert [row.split("|")[-2].strip() for row in table.splitlines()[2:]] == ["yes", "**no**"]


def test_bars_are_to_scale():
    shapes = ElementTree.fromstring(chart.draw(RESULTS))
    widths = {shape.get("class"): float(shape.get("width", 0)) for shape in shapes}
    scaled = [200 * widths[kind] / widths["peer"] for kind in ("ours", "redis")]
    assert scaled == pytest.approx([100, 25])
