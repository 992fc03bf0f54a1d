"""A queue of jobs that must not overlap, and that may take long."""

import threading
from collections.abc import Callable
from concurrent.futures import Future
from functools import partial
from typing import TypeVar

from playhall.slices import sliced
from playhall.tasks import Tasks, run_logged

T = TypeVar("T")


class SerialQueue:
    """Runs jobs one at a time, in order, with no lock held.

    A caller that finds it idle runs its own job. Those that come meanwhile are run by a task.
    """

    def __init__(self, lock: threading.Lock, tasks: Tasks) -> None:
        """``lock`` guards the queue itself, so a caller must not hold it."""
        self._lock = lock
        self._tasks = tasks
        self._waiting: list[Callable[[], None]] = []
        self._is_running = False

    def submit(self, job: Callable[[], None]) -> None:
        """Run ``job``, or leave it for later if another is running."""
        with self._lock:
            if self._is_running:
                self._waiting.append(job)
                return
            self._is_running = True
        self._run_now(job)

    def call(self, job: Callable[[], T]) -> T:
        """As ``submit``, and wait for what ``job`` gives or raises."""
        with self._lock:
            was_running, self._is_running = self._is_running, True
        if not was_running:
            return self._run_now(job)
        outcome: Future[T] = Future()

        def run() -> None:
            try:
                outcome.set_result(job())
            except Exception as error:  # noqa: BLE001
                outcome.set_exception(error)

        self.submit(run)
        return outcome.result()

    def _run_now(self, job: Callable[[], T]) -> T:
        try:
            return job()
        finally:
            self._start_waiting()

    def _start_waiting(self) -> None:
        with self._lock:
            jobs, self._waiting = self._waiting, []
            self._is_running = bool(jobs)
        if jobs:
            self._tasks.after(0, partial(self._run, jobs))

    def _run(self, jobs: list[Callable[[], None]]) -> None:
        for job in sliced(jobs, 4):
            run_logged(job)
        self._start_waiting()
