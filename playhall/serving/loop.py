"""An event loop that reads all that has come, handles it, and only then writes.

Waking, and writing to a client that then wakes, leave the processor's caches cold, and Python
several times slower for a while. So small writes wait for the end of an iteration, and the sockets
of a ``ReadBatch`` do not wake the process. Every other socket is read at once.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Protocol

_READ_SECONDS = 0.046  # so that a canvas's writers are read just before its next frame
_LOT = 16  # sockets, after which everyone else gets a turn
_MEMBER_SECONDS = 5.0


class SidePoller(Protocol):
    """Watches sockets in the hub's stead, by their numbers."""

    def take(self, fileno: int) -> None:
        """Keep the hub from waking for it."""

    def give_back(self, fileno: int) -> None:
        """Undo that, even if the socket has closed."""

    def read(self, most: int) -> int:
        """Run the readers of ``most`` that have something, in rotation. Gives how many it ran."""


class ReadBatch:
    """The sockets that are read together. ``due_at`` is when, and is None if there are none.

    ``members`` says of each whether it has been added since the last sweep.
    """

    def __init__(self, poller: SidePoller, clock: Callable[[], float]) -> None:
        """Start with none."""
        self.due_at: float | None = None
        self._poller = poller
        self._clock = clock
        self.members: dict[int, bool] = {}
        self._sweep_at = 0.0
        self._has_more = False

    def add(self, fileno: int) -> None:
        """It stays for as long as it is added again every few seconds."""
        if fileno not in self.members:
            self._poller.take(fileno)
            self.due_at = self.due_at or self._clock() + _READ_SECONDS
        self.members[fileno] = True

    def discard(self, fileno: int) -> None:
        """Have it read at once again."""
        if self.members.pop(fileno, None) is not None:
            self._poller.give_back(fileno)

    def read_now(self, end_iteration: Callable[[], object]) -> None:
        """In a task: wait until each has had its chance to be read."""
        for _ in range(0, len(self.members), _LOT):
            self.due_at = self._clock()
            end_iteration()
            if not self._has_more:
                break

    def read_if_due(self) -> None:
        """On the hub."""
        now = self._clock()
        if self.due_at is None or now < self.due_at:
            return
        self._has_more = self._poller.read(_LOT) == _LOT
        self.due_at = now if self._has_more else now + _READ_SECONDS
        if now >= self._sweep_at:
            self._sweep_at = now + _MEMBER_SECONDS
            for fileno in [each for each, is_renewed in self.members.items() if not is_renewed]:
                self.discard(fileno)
            self.members = dict.fromkeys(self.members, False)
        if not self.members:
            self.due_at = None


@dataclass
class BatchingLoop:
    """``poll`` waits for sockets and runs their readers."""

    poll: Callable[[float], None]
    clock: Callable[[], float]
    has_new_timers: Callable[[], bool]
    reads: ReadBatch | None
    flush: Callable[[bool], None] = lambda _keeps_batched: None  # it must not wait
    _busy_since: float | None = None

    def wait(self, seconds: float) -> None:
        """End an iteration, and begin the next. The first timer is due in ``seconds``."""
        now, reads = self.clock(), self.reads
        until, busy_since = now + seconds, self._busy_since or now
        # While work goes on, what is for the batch's sockets may yet share a call with a frame.
        keeps_batched = not seconds and now < busy_since + _READ_SECONDS
        self._busy_since = busy_since if keeps_batched else None
        self.flush(keeps_batched)
        if reads and reads.due_at is not None:
            until = min(until, reads.due_at)
        self.poll(0 if self.has_new_timers() else max(until - self.clock(), 0))
        if reads:
            reads.read_if_due()
