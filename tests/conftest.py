import contextlib
import signal

import pytest
from hypothesis import HealthCheck, settings

pytest.register_assert_rewrite("tests.support")

from tests.support.proxy import Proxy  # noqa: E402
from tests.support.servers import ServerProcess  # noqa: E402

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("seeded")


@pytest.fixture(scope="session", autouse=True)
def _tear_down_on_sigterm():
    """Servers run in sessions of their own, so a run that just died would leave them behind."""
    signal.signal(signal.SIGTERM, signal.default_int_handler)


@pytest.fixture(autouse=True)
def _no_server_traceback():
    yield
    for running in ServerProcess.in_use:
        running.check_output()


@pytest.fixture(scope="session")
def server():
    """Shared, on the embedded store. A test that stops a server uses `new_server`."""
    with ServerProcess("--no-rate-limits") as shared:
        yield shared


@pytest.fixture(scope="session")
def shared_redis():
    from tests.support.redis_servers import RedisServer

    with RedisServer() as shared:
        yield shared


@pytest.fixture(scope="session")
def two_servers(shared_redis):
    """Shared: two processes on one Redis."""
    with (
        ServerProcess("--no-rate-limits", redis=shared_redis.url) as first,
        ServerProcess("--no-rate-limits", redis=shared_redis.url) as second,
    ):
        yield first, second


@pytest.fixture
def _started():
    """Stops what a test started, last first: proxies, then servers, then their Redis."""
    with contextlib.ExitStack() as stack:
        yield stack


@pytest.fixture
def new_redis(_started):
    from tests.support.redis_servers import RedisServer

    return lambda *args, **options: _started.enter_context(RedisServer(*args, **options))


@pytest.fixture
def new_server(_started):
    """Starts a private `ServerProcess`. Rate limits are on unless the arguments say otherwise."""
    return lambda *args, **options: _started.enter_context(ServerProcess(*args, **options))


@pytest.fixture
def new_proxy(_started):
    return lambda target, **options: _started.enter_context(Proxy(target, **options))


@pytest.fixture
async def connect(_started):
    """Opens a `Socket`, and says hello if given a name or a token."""
    from tests.support.sockets import Socket

    sockets = []

    async def open_socket(server, name=None, *, token=None, **options):
        socket = await Socket.open(server, **options)
        sockets.append(socket)
        if name is not None:
            await socket.ok("hello", name=name)
        elif token is not None:
            await socket.ok("hello", token=token)
        return socket

    yield open_socket
    for socket in sockets:
        await socket.close()
