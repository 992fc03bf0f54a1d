"""Runs long jobs and busy users' messages when the loop has nothing else to do, a slice at a time.

However many wait, they share one slice, so that is the longest that anyone else waits for them.
On a loop that is never idle they still get a third of the time.
"""

import gc
import heapq
import itertools
import math
import threading
from collections.abc import Callable
from typing import Any, Protocol

from playhall.slices import User, drain

SLICE_SECONDS = 0.0005
_TURNS_SECONDS = 0.003  # a slice for `wait_turn`, so that a few newcomers can share a commit
# A user's time on the loop fades by a factor of e in _FADE_SECONDS, so a tenth of the loop is free.
_FADE_SECONDS, _FREE_SECONDS = 0.025, 0.0025
_GUESTS_WEIGHT = 1 / 3  # an address may be a whole school
_FORGET_SECONDS = 10
_PATIENCE_SECONDS = 0.004  # for the loop to be idle
_IDLE_ITERATIONS = 2  # one to read what came during a slice, and one to write the answers
_COLLECTION_SECONDS = 0.02
_LARGE_INPUTS = 2
_RARER_FULL_COLLECTIONS = 20  # while there are large inputs, since each would walk them all
_LARGE_INPUT_SECONDS = 1.0  # then one more is let in, if all holders wait for something else


class Loop(Protocol):
    """What the scheduler needs of an event loop."""

    def now(self) -> float:
        """Seconds on a clock that never goes back."""

    def cpu_time(self) -> float:
        """The seconds for which its thread has run."""

    def current(self) -> Any:
        """The running green thread, or None where nothing may wait."""

    def suspend(self) -> None:
        """Wait until the current green thread is switched to."""

    def count_time(self) -> None:
        """Start counting the time for which the current green thread runs."""

    def counted_time(self) -> float:
        """Stop counting, and give the seconds."""

    def call_soon(self, job: Callable[[], None]) -> None:
        """Run ``job`` on the loop itself, in its next iteration."""

    def has_work(self) -> bool:
        """Whether a timer is due."""


class SliceScheduler:
    """A ``slices.Scheduler``. Jobs and messages take turns, so that neither starves the other."""

    def __init__(self, loop: Loop) -> None:
        """It costs the loop nothing while nobody waits."""
        self._loop = loop
        self._jobs: list[list[Any]] = []  # heaps of [rank, number, green thread]
        self._messages: list[list[Any]] = []
        self._queues = itertools.cycle((self._jobs, self._messages))
        self._numbers = itertools.count()
        self._is_active = False
        self._slice_began = self._slice_ends = 0.0
        self._idle_iterations = 0
        self._paused_at = self._cpu_at_pause = self._owed = self._collect_at = 0.0
        self._patience = _PATIENCE_SECONDS
        self._used: dict[User, tuple[float, float]] = {}  # seconds, and when it was that many
        self._forget_at = 0.0
        self._users: dict[object, User] = {}  # by the green threads that have a message in hand
        self._garbage: dict[object, list[Any]] = {}
        self._gc_thresholds = gc.get_threshold()
        self._admitting = threading.Lock()
        self._places = threading.Semaphore(_LARGE_INPUTS)
        self._has_place: dict[object, bool] = {}  # by the green threads that hold a large input

    def give_way(self) -> None:
        """See ``Scheduler``."""
        if (now := self._loop.now()) > self._slice_ends:
            self._wait_for_slice(self._jobs, now)

    def wait_turn(self) -> None:
        """See ``Scheduler``."""
        is_counted = isinstance(self._users.get(self._loop.current()), int)
        if not is_counted and (now := self._loop.now()) > self._slice_ends:
            self._wait_for_slice(self._messages, now)
            self._slice_ends = max(self._slice_ends, self._slice_began + _TURNS_SECONDS)

    def begin_message(self, user: User) -> bool:
        """See ``Scheduler``. Whoever will first be within their share again goes first."""
        loop = self._loop
        now = loop.now()
        if (used := self._used_by(user, now)) > _FREE_SECONDS:
            self._wait(self._messages, now + _FADE_SECONDS * math.log(used / _FREE_SECONDS))
        self._users[loop.current()] = user
        loop.count_time()
        return used > _FREE_SECONDS

    def end_message(self) -> None:
        """See ``Scheduler``."""
        current = self._loop.current()
        if self._garbage:
            drain(self._garbage.pop(current, []), 1)
        if (user := self._users.pop(current, None)) is not None:
            self._charge(user)
        if self._has_place:
            self.release_large()

    def free_later(self, pieces: list[Any]) -> None:
        """See ``Scheduler``."""
        if (current := self._loop.current()) in self._users:
            self._garbage[current] = pieces

    def admit_large(self) -> bool:
        """See ``Scheduler``."""
        current = self._loop.current()
        if not current or current in self._has_place:
            return False
        with self._admitting:
            while not (has_place := self._places.acquire(timeout=_LARGE_INPUT_SECONDS)):
                if not any(job[2] in self._has_place for job in (*self._jobs, *self._messages)):
                    break
            self._has_place[current] = has_place
        young, middle, full = self._gc_thresholds
        gc.set_threshold(young, middle, full * _RARER_FULL_COLLECTIONS)
        return True

    def release_large(self) -> None:
        """See ``Scheduler``."""
        if self._has_place.pop(self._loop.current(), False):
            self._places.release()
        if not self._has_place:
            gc.set_threshold(*self._gc_thresholds)

    def _used_by(self, user: User, now: float) -> float:
        used, at = self._used.get(user, (0, now))
        return used * math.exp((at - now) / _FADE_SECONDS)

    def _charge(self, user: User) -> None:
        seconds, now = self._loop.counted_time(), self._loop.now()
        weight = _GUESTS_WEIGHT if isinstance(user, str) else 1
        used = self._used_by(user, now) + seconds * weight
        if now > self._forget_at:
            self._forget_at, self._used = now + _FORGET_SECONDS, {}
        self._used[user] = used, now

    def _wait_for_slice(self, queue: list[list[Any]], now: float) -> None:
        if self._is_active:
            self._wait(queue, now)
        elif self._loop.current():
            self._activate()
            self._slice_ends = now + SLICE_SECONDS

    def _wait(self, queue: list[list[Any]], rank: float) -> None:
        if current := self._loop.current():
            if (user := self._users.get(current)) is not None:  # or its next ones would not wait
                self._charge(user)
                self._loop.count_time()
            if not (self._jobs or self._messages):
                self._note_pause()
            entry = [rank, next(self._numbers), current]
            heapq.heappush(queue, entry)
            self._activate()
            try:
                self._loop.suspend()
            finally:
                entry[2] = None  # it may have been woken by an exception

    def _activate(self) -> None:
        if not self._is_active:
            self._is_active = True
            self._loop.call_soon(self._iterate)

    def _iterate(self) -> None:
        loop = self._loop
        if not (self._jobs or self._messages):
            self._is_active, self._idle_iterations, self._slice_ends = False, 0, 0
            return
        self._idle_iterations = 0 if loop.has_work() else self._idle_iterations + 1
        try:
            if loop.now() - self._paused_at > self._patience:
                # Only a loop that was busy before the last slice too owes them more than one.
                owed, self._owed = self._owed, (loop.cpu_time() - self._cpu_at_pause) / 2
                self._run_slice(max(SLICE_SECONDS, min(owed, self._owed)))
            elif self._idle_iterations >= _IDLE_ITERATIONS:
                self._owed = 0
                self._run_slice(SLICE_SECONDS)
        finally:
            loop.call_soon(self._iterate)

    def _run_slice(self, seconds: float) -> None:
        now = self._loop.now
        self._slice_began = now()
        self._slice_ends = ends = self._slice_began + seconds
        while (self._jobs or self._messages) and now() <= self._slice_ends:
            queue = next(self._queues)
            if queue and (waiting := heapq.heappop(queue)[2]):
                waiting.switch()
        # Whoever has waited for a step that could not be sliced must not wait for the next as well.
        self._idle_iterations, self._patience = 0, _PATIENCE_SECONDS + 2 * max(0, now() - ends)
        if now() > self._collect_at:
            _keep_young_few()
            self._collect_at = now() + _COLLECTION_SECONDS
        self._note_pause()

    def _note_pause(self) -> None:
        self._paused_at, self._cpu_at_pause = self._loop.now(), self._loop.cpu_time()


def _keep_young_few() -> None:
    """The collector counts what is made less what is freed, so jobs that do both escape it.

    Its next search would then be of all that they have made, and stall every room.
    """
    if len(gc.get_objects(0)) > 2 * gc.get_threshold()[0]:
        gc.collect(1)
