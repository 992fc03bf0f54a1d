"""Spreads a crowd's arrivals and departures over the loop's iterations, so others get turns."""

import time
from collections import deque
from collections.abc import Callable

from playhall.serving.eventlet_internals import call_later

_FEWEST, _MOST = 1, 64
_SECONDS_EACH = 0.004  # more than one takes, or a share would make the next one larger


def share_after(seconds: float) -> int:
    """How many to take on after an iteration of that length. A busy server must still get on."""
    return min(_FEWEST + int(seconds / _SECONDS_EACH), _MOST)


class PacedJobs:
    """Starts a share of its jobs in each iteration, in order."""

    def __init__(self, start: Callable[[Callable[[], None]], None]) -> None:
        """``start`` is called on the hub."""
        self._start = start
        self._waiting: deque[Callable[[], None]] = deque()
        self._paused_at: float | None = None

    def add(self, job: Callable[[], None]) -> None:
        """Unless many are waiting, it starts in this iteration."""
        self._waiting.append(job)
        if self._paused_at is None:
            self._pause()

    def _pause(self) -> None:
        self._paused_at = time.monotonic()
        call_later(0, self._start_share)

    def _start_share(self) -> None:
        share = share_after(time.monotonic() - (self._paused_at or 0))
        for _ in range(min(share, len(self._waiting))):
            self._start(self._waiting.popleft())
        self._paused_at = None
        if self._waiting:
            self._pause()
