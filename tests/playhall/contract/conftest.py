import pytest

from tests.harness.servers import CLUSTER, FAST_PATH_OFF


@pytest.fixture(params=["eventlet", "flask", FAST_PATH_OFF, CLUSTER])
def any_server(request, shared_server):
    """Here the production server also runs with `PLAYHALL_FAST_PATH=off`."""
    return shared_server(request.param)
