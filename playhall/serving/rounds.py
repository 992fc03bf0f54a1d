"""Has eventlet's hub work in rounds: read all that has come, deal with it, then write.

Waking, and writing to a client that then wakes, leave the processor's caches cold, and Python
several times slower for a while. So small writes are held to the end of a round, and while several
people paint the process dozes between rounds. A pixel cannot be shown before its canvas's next
frame anyway. Acknowledgements and other rooms wait too, but only on a server that is otherwise
idle, never past a timer, and for ``LONGEST_DOZE`` seconds at most.
"""

from collections.abc import Callable

from eventlet import patcher
from eventlet.hubs import get_hub

LONGEST_DOZE = 0.017  # a third of a canvas's frame


class Rounds:
    """Takes over the ``wait`` of this thread's hub. Only the epoll and poll hubs can doze."""

    def __init__(self) -> None:
        """Start awake."""
        self.before_waiting: list[Callable[[], None]] = []  # on the hub, so they must not wait
        self._hub = get_hub()
        self._sleep = patcher.original("time").sleep
        self._can_doze = hasattr(self._hub, "do_poll")
        self._is_drowsy = False
        self._wait_and_read, self._hub.wait = self._hub.wait, self._end_round

    def doze(self) -> None:
        """Doze once the work in hand is done."""
        self._is_drowsy = self._can_doze

    def _end_round(self, seconds: float) -> None:
        hub = self._hub
        until = hub.clock() + seconds
        for job in self.before_waiting:
            job()
        seconds = 0 if hub.next_timers else max(until - hub.clock(), 0)
        if self._is_drowsy and seconds:
            self._is_drowsy = False
            if not hub.do_poll(0):
                self._sleep(min(seconds, LONGEST_DOZE))
                seconds = 0
        self._wait_and_read(seconds)
