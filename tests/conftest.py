"""Fixtures for every suite. eventlet runs only in subprocesses: its patching hangs Playwright."""

import gc
import tempfile
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

pytest.register_assert_rewrite("tests.harness")

pytest_plugins = [
    "tests.harness.browser_fixtures",
    "tests.harness.client_fixtures",
    "tests.harness.cluster_fixtures",
    "tests.harness.interleaving",
    "tests.harness.memory",
    "tests.harness.selection",
    "tests.harness.server_fixtures",
    "tests.harness.thread_fixtures",
]

settings.register_profile(
    "repeatable",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=60,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("repeatable")


def pytest_sessionstart():
    """Fill the cache of static files. A server does it at low priority, too slowly for tests."""
    from playhall.assets.builds import Builds
    from playhall.factory import assets_folder
    from playhall.settings import Settings
    from tests.harness.memory import ManualTasks

    Builds(
        assets_folder() / "static", Settings(Path(tempfile.gettempdir())), ManualTasks()
    ).current()


def pytest_collection_finish():
    # Otherwise a fifth of the unit tests' time goes on searching modules and tests for garbage.
    gc.freeze()
    gc.set_threshold(50_000)
