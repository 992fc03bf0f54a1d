"""Lets a few messages gather before the process wakes for them.

Waking from idle costs several times what a pixel does, because the processor's caches have gone
cold. A pixel cannot be shown before its canvas's next frame anyway, so it loses nothing by
waiting. Acknowledgements and other rooms wait too, but only on a server that is otherwise idle,
never past a timer, and for ``LONGEST_SECONDS`` at most.
"""

from eventlet import patcher
from eventlet.hubs import get_hub

LONGEST_SECONDS = 0.015
_BEFORE_TIMER = 0.001  # to read what has gathered in time for the frame that is due


class Dozer:
    """Works on eventlet's epoll and poll hubs, and does nothing on the others."""

    def __init__(self) -> None:
        """Start awake."""
        self._sleep = patcher.original("time").sleep
        self._is_booked = False

    def book(self) -> None:
        """Doze once the work in hand is done."""
        hub = get_hub()
        if not self._is_booked and hasattr(hub, "do_poll"):
            self._is_booked = True
            hub.schedule_call_global(0, self._doze)

    def _doze(self) -> None:
        self._is_booked, hub = False, get_hub()
        hub.prepare_timers()
        next_timer = hub.sleep_until()
        free = LONGEST_SECONDS if next_timer is None else next_timer - hub.clock() - _BEFORE_TIMER
        if free > 0 and not hub.do_poll(0):
            self._sleep(min(free, LONGEST_SECONDS))
