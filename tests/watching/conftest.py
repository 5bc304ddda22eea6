import pytest

from tests.watching.in_process import in_process


@pytest.fixture
async def local(tmp_path):
    async with in_process(tmp_path) as server:
        yield server
