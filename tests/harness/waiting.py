"""Waiting for a condition, which tests do in place of sleeping."""

import time
from collections.abc import Callable
from typing import TypeVar

T = TypeVar("T")

# Only a failing test waits this long, so it is sized for a busy machine.
PATIENCE = 20.0


def wait_until(
    condition: Callable[[], T | None], what: str = "the condition", timeout: float = PATIENCE
) -> T:
    """Poll `condition` until it gives something true, and return that."""
    __tracebackhide__ = True
    deadline = time.monotonic() + timeout
    while not (result := condition()):
        if time.monotonic() > deadline:
            raise AssertionError(f"Waited {timeout:g} s for {what}; last saw {result!r}")
        time.sleep(0.02)
    return result
