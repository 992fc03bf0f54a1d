from functools import partial

import pytest

pytest.register_assert_rewrite(f"{__package__}.canvases", f"{__package__}.mirror")

from tests.harness.servers import CLUSTER, FAST_PATH_OFF  # noqa: E402
from tests.pixelsmash.contract.canvases import Canvas  # noqa: E402
from tests.pixelsmash.contract.hosts import host_processes  # noqa: E402


@pytest.fixture(params=["eventlet", "flask", FAST_PATH_OFF, CLUSTER])
def any_server(request, shared_server):
    """Here the production server also runs with `PLAYHALL_FAST_PATH=off`."""
    return shared_server(request.param)


@pytest.fixture
def new_canvas(any_server):
    """`new_canvas(**options)`: 4x3 with 16 colours unless told otherwise."""
    return partial(Canvas.create, any_server)


@pytest.fixture
def canvas(new_canvas) -> Canvas:
    return new_canvas()


@pytest.fixture
def start_host(tmp_path):
    with host_processes(tmp_path) as start:
        yield start
