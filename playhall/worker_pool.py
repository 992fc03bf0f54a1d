"""Shares a few workers between jobs, so that no room or game can take them all."""

import threading
from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from typing import Any

from playhall.refusals import Unavailable
from playhall.tasks import Tasks
from playhall.worker import JobError, Worker

IDLE_SECONDS = 60
GRACE_SECONDS = 2  # longer than any search of the kit's, since a new worker is slow to start


@dataclass(eq=False)
class Job:
    """``done`` gets what ``run`` gave, or else its error.

    ``shares`` has each group that it belongs to, and how many workers that group may hold.
    """

    run: Callable[[], object]
    done: Callable[[object, Exception | None], None]
    shares: Mapping[str, int]


@dataclass(eq=False)
class _Turn:
    """A caller who waits for a worker, and runs its own job."""

    shares: Mapping[str, int]
    has_come: threading.Event


class WorkerPool:
    """Starts a worker when a job needs one, and ends one that has been idle."""

    def __init__(self, tasks: Tasks, most: int, seconds: float) -> None:
        """Have ``most`` workers at most, and give a job ``seconds``."""
        self.most = most
        self._tasks = tasks
        self._seconds = seconds
        self._waiting: dict[Job | _Turn, None] = {}
        self._running: dict[Job | _Turn, Worker | None] = {}
        self._held: Counter[str] = Counter()
        self._idle: list[tuple[float, Worker]] = []
        self._is_closed = False
        self._lock = threading.Lock()
        self._starting = threading.Lock()
        self._wake = tasks.loop(self._end_idle)

    def submit(self, job: Job) -> None:
        """Queue a job."""
        with self._lock:
            self._waiting[job] = None
            self._start_jobs()

    @contextmanager
    def turn(self, shares: Mapping[str, int]) -> Iterator[Callable[[Callable[[], Any]], Any]]:
        """Wait in the same queue as jobs, then give the function that runs one in a worker."""
        turn = _Turn(shares, threading.Event())
        with self._lock:
            self._waiting[turn] = None
            self._start_jobs()
        try:
            turn.has_come.wait()
            yield partial(self._call, turn)
        finally:
            self._release(turn)

    def cancel(self, job: Job) -> None:
        """Drop a job. One that has started is stopped, unless it soon ends by itself."""
        with self._lock:
            self._waiting.pop(job, None)
            if job in self._running:
                self._tasks.after(GRACE_SECONDS, partial(self._stop, job))

    def close(self) -> None:
        """End every worker. No job is reported after this."""
        with self._lock:
            self._is_closed = True
            workers = [*self._running.values(), *(worker for _, worker in self._idle)]
            self._idle.clear()
            self._start_jobs()
        for worker in filter(None, workers):
            worker.close()

    def _stop(self, job: Job) -> None:
        with self._lock:
            if worker := self._running.get(job):
                self._running[job] = None  # so that no other job gets it
        if worker:
            worker.close()

    def _start_jobs(self) -> None:
        if self._is_closed:
            for turn in self._waiting:
                if isinstance(turn, _Turn):
                    turn.has_come.set()  # to be refused
            return
        while len(self._running) < self.most:
            job = next(filter(self._has_share, self._waiting), None)
            if job is None:
                return
            del self._waiting[job]
            self._held.update(job.shares.keys())
            self._running[job] = self._idle.pop()[1] if self._idle else None
            if isinstance(job, _Turn):
                job.has_come.set()
            else:
                self._tasks.after(0, partial(self._run, job))

    def _has_share(self, job: Job | _Turn) -> bool:
        return all(self._held[group] < most for group, most in job.shares.items())

    def _run(self, job: Job) -> None:
        result, error = None, None
        try:
            result = self._call(job, job.run)
        except Exception as failure:  # noqa: BLE001
            error = failure
        self._release(job)
        if not self._is_closed:
            job.done(result, error)

    def _call(self, job: Job | _Turn, run: Callable[[], Any]) -> Any:
        if self._is_closed:
            raise Unavailable
        worker = self._running[job]
        try:
            if worker is None or not worker.is_alive:
                worker = self._start_worker(job)
            if not self._is_closed:  # while the worker started
                return worker.call(run, self._seconds)
        except JobError:
            if not self._is_closed:
                raise
        if worker := self._running.get(job):
            worker.close()
        raise Unavailable

    def _start_worker(self, job: Job | _Turn) -> Worker:
        """One at a time, since a worker never yields its core until it runs a job.

        Nor does it ignore a signal to the server's group, so one that ends meanwhile is replaced.
        """
        with self._starting:
            worker = self._running[job] = self._tasks.start_worker()
            try:
                worker.call(bool, self._seconds)
            except JobError:
                if self._is_closed or self._running[job] is None:
                    raise
                worker = self._running[job] = self._tasks.start_worker()
        return worker

    def _release(self, job: Job | _Turn) -> None:
        with self._lock:
            self._waiting.pop(job, None)
            if job in self._running:
                self._held -= Counter(job.shares.keys())
                if worker := self._running.pop(job):
                    self._idle.append((self._tasks.now(), worker))
            self._start_jobs()
        self._wake()

    def _end_idle(self) -> float | None:
        with self._lock:
            oldest = self._tasks.now() - IDLE_SECONDS
            ended = [worker for since, worker in self._idle if since <= oldest]
            del self._idle[: len(ended)]
            delay = self._idle[0][0] - oldest if self._idle else None
        for worker in ended:
            worker.close()
        return delay
