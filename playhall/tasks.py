"""Time and background work. Games get both from here, so a test can hand in its own clock."""

import logging
import threading
import time
from collections.abc import Callable, Hashable
from typing import Any, NamedTuple, Protocol, TypeVar
from weakref import WeakValueDictionary

from playhall.refusals import Unavailable
from playhall.worker import ProcessWorker, Worker

T = TypeVar("T")
Step = Callable[[], float | None]

log = logging.getLogger(__name__)
_RETRY_SECONDS = 1.0


class GameTime(NamedTuple):
    """A reading of the clock that games run on, which stands still while the server is paused.

    ``now`` is ``lag`` seconds behind the time since 1970. What a game stores is on this clock, so
    nothing has to be adjusted after a pause, and a room that nobody has open is paused too.
    """

    now: float
    lag: float = 0
    is_paused: bool = False


class Tasks(Protocol):
    """What a server offers for work outside a request."""

    def now(self) -> float:
        """Seconds on a clock that never goes back."""

    def time(self) -> float:
        """Seconds since 1970, for what is stored or shown."""

    def after(self, delay: float, job: Callable[[], None]) -> None:
        """Run ``job`` once, in a task of its own."""

    def loop(self, step: Step) -> Callable[[], None]:
        """Make one task that repeats ``step``, and give the function that wakes it.

        ``step`` answers how long to wait for its next turn, or None to wait until woken. The task
        starts when first woken, so that a process which never serves has none.
        """

    def offload(self, job: Callable[[], T]) -> T:
        """Run a long computation without holding up other clients. It must take no locks."""

    def start_worker(self) -> Worker:
        """Start somewhere to run a game's own code that is slow, and may never end."""

    def read_batch(self) -> None:
        """Have the clients whose reads are batched read now, and wait for that."""


def run_logged(job: Callable[[], object]) -> None:
    """Run a job that has no caller to tell of its failure."""
    try:
        job()
    except Unavailable:
        pass  # the operator has been told
    except Exception:
        log.exception("A background job failed")


class KeyedLocks:
    """A lock for each key, so that waiting on one room or account holds up no other."""

    def __init__(self) -> None:
        """A key's lock lasts while somebody holds it or waits for it."""
        self._locks: WeakValueDictionary[Hashable, Any] = WeakValueDictionary()
        self._lock = threading.Lock()

    def __call__(self, key: Hashable) -> threading.Lock:
        """The lock of ``key``."""
        with self._lock:
            lock: threading.Lock = self._locks.setdefault(key, threading.Lock())
        return lock


class ThreadTasks:
    """Tasks on real threads."""

    now = staticmethod(time.monotonic)
    time = staticmethod(time.time)

    def after(self, delay: float, job: Callable[[], None]) -> None:
        """See ``Tasks``."""

        def run() -> None:
            if delay > 0:
                time.sleep(delay)
            run_logged(job)

        self._spawn(run)

    def loop(self, step: Step) -> Callable[[], None]:
        """See ``Tasks``."""
        woken = threading.Event()
        started = threading.Lock()

        def run() -> None:
            while True:
                woken.clear()
                try:
                    delay = step()
                except Unavailable:
                    delay = _RETRY_SECONDS
                except Exception:
                    log.exception("A background loop failed, and will try again")
                    delay = _RETRY_SECONDS
                # A green thread that never waits would starve every other one.
                woken.wait(None if delay is None else max(delay, 0.001))
                time.sleep(0)

        def wake() -> None:
            woken.set()
            if started.acquire(blocking=False):
                self._spawn(run)

        return wake

    def offload(self, job: Callable[[], T]) -> T:
        """See ``Tasks``."""
        return job()

    def start_worker(self) -> Worker:
        """See ``Tasks``."""
        return ProcessWorker(self.offload)

    def read_batch(self) -> None:
        """See ``Tasks``. Threads read everything at once."""

    def _spawn(self, run: Callable[[], None]) -> None:
        threading.Thread(target=run, daemon=True).start()
