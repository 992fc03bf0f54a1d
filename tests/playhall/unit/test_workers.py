"""Jobs in other processes, and how the processes are shared."""

import os
import sys
import threading
import time
import traceback

import pytest

from playhall.refusals import Unavailable
from playhall.worker import JobError, ProcessWorker
from playhall.worker_pool import GRACE_SECONDS, IDLE_SECONDS, Job, WorkerPool
from tests.harness.memory import InlineWorker, ManualTasks
from tests.harness.waiting import wait_until


@pytest.fixture
def worker():
    worker = ProcessWorker(lambda job: job())
    yield worker
    worker.close()


def test_a_closure_runs_in_another_process_and_may_print_or_raise(worker):
    word = "here"
    assert worker.call(lambda: (print("noise"), word), 60) == (None, "here")  # noqa: T201
    with pytest.raises(JobError, match="ZeroDivisionError"):
        worker.call(lambda: 1 / 0, 60)
    assert worker.call(os.getpid, 60) != os.getpid()


def test_a_job_that_never_ends_ends_its_process(worker):
    with pytest.raises(JobError, match="Its process ended"):
        worker.call(lambda: sum(iter(int, 1)), 0.1)
    assert not worker.is_alive


def test_a_job_that_cannot_be_copied_still_runs(worker):
    lock = threading.Lock()
    assert worker.call(lambda: (lock.locked(), os.getpid()), 60) == (False, os.getpid())


@pytest.mark.skipif(sys.platform != "linux", reason="Only there does a worker yield")
def test_a_busy_job_yields_its_core_again_and_again_however_long_each_wait_is(worker):
    def spin():
        depths = []

        def wait_for_the_core():
            depths.append(len(traceback.extract_stack()))
            time.sleep(0.003)

        os.sched_yield = wait_for_the_core
        while len(depths) < 40:
            pass
        return depths

    depths = worker.call(spin, 30)
    assert max(depths) - min(depths) < 20


class Workers(ManualTasks):
    def __init__(self):
        super().__init__()
        self.open = []

    def start_worker(self):
        self.open.append(worker := InlineWorker())
        worker.close = lambda: self.open.remove(worker)
        return worker


def test_a_group_that_has_its_share_waits_behind_later_jobs_and_idle_workers_end():
    tasks, done = Workers(), []
    pool = WorkerPool(tasks, 3, 1)
    names = ["a1", "a2", "a3", "a4", "b1"]
    jobs = [Job(name.upper, lambda got, _: done.append(got), {name[0]: 2}) for name in names]
    for job in jobs:
        pool.submit(job)
    pool.cancel(jobs[2])
    tasks.advance()
    assert (done, len(tasks.open)) == (["A1", "A2", "B1", "A4"], 3)
    tasks.advance(IDLE_SECONDS + 1)
    assert tasks.open == []


@pytest.mark.parametrize(("seconds", "kept"), [(GRACE_SECONDS - 1, 1), (GRACE_SECONDS + 1, 0)])
def test_a_job_that_is_no_longer_wanted_loses_its_worker_unless_it_ends_soon(seconds, kept):
    tasks = Workers()
    pool = WorkerPool(tasks, 1, 20)

    def run():
        pool.cancel(job)
        tasks.advance(seconds)

    pool.submit(job := Job(run, lambda *_: None, {}))
    tasks.advance(5)
    assert len(tasks.open) == kept
    pool.submit(Job(int, lambda *_: None, {}))
    tasks.advance(1)
    assert len(tasks.open) == 1


def test_a_worker_starts_only_once_the_one_before_it_has_answered():
    tasks, steps = Workers(), []
    pool = WorkerPool(tasks, 3, 20)

    def ask():
        with pool.turn({}) as call:
            call(int)

    class SlowToStart(InlineWorker):
        def __init__(self):
            steps.append("started")

        def call(self, job, _seconds):
            if job is not int:
                wait_until(lambda: len(pool._running) > 1 or "answered" in steps, "both callers")
                steps.append("answered")

    tasks.start_worker = SlowToStart
    callers = [threading.Thread(target=ask) for _ in range(2)]
    for caller in callers:
        caller.start()
    for caller in callers:
        caller.join()
    assert steps == ["started", "answered"] * 2


def test_a_worker_that_ends_as_it_starts_costs_no_job():
    class Ended(InlineWorker):
        def call(self, _job, _seconds):
            raise JobError

    tasks, done = Workers(), []
    tasks.start_worker = iter([Ended(), InlineWorker()]).__next__
    WorkerPool(tasks, 1, 20).submit(Job("a".upper, lambda *got: done.append(got), {}))
    tasks.advance()
    assert done == [("A", None)]


def test_a_caller_waits_for_its_turn_and_is_refused_once_the_pool_has_closed():
    pool, got = WorkerPool(Workers(), 3, 20), []

    def ask():
        try:
            with pool.turn({"a": 1}) as call:
                got.append(call(lambda: "second"))
        except Unavailable:
            got.append("refused")

    for meanwhile in (lambda: None, pool.close):
        with pool.turn({"a": 1}) as call:
            (waiter := threading.Thread(target=ask)).start()
            wait_until(lambda: pool._waiting, "the second caller to wait")
            got.append(call(lambda: "first"))
            meanwhile()
        waiter.join()
    assert got == ["first", "second", "first", "refused"]
