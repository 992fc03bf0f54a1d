"""A hall in memory whose tasks take turns at every `give_way` and lock, in a seeded order."""

import random
import threading

import pytest
from greenlet import getcurrent, greenlet

from playhall import slices
from tests.harness import memory

_ITEMS = 16
_MOST_ROUNDS = 200_000


class InterleavedTasks(memory.ManualTasks):
    """Also the scheduler of slices. The test's own code never gives way, except to a lock."""

    def __init__(self, *arguments):
        super().__init__(*arguments)
        self.dice = random.Random(0)
        self._test = getcurrent()
        self._running = []

    def after(self, delay, job):
        super().after(delay, lambda: self._start(job))

    def loop(self, step):
        lock = threading.Lock()

        def one_at_a_time():
            with lock:
                return step()

        return super().loop(one_at_a_time)

    def offload(self, job):
        self.give_way()
        return job()

    def give_way(self):
        if getcurrent() is not self._test:
            for _ in range(self.dice.choice((1, 1, 1, 4))):
                self.wait()

    wait_turn = give_way

    def wait(self):
        if getcurrent() is not self._test:
            self._test.switch()
            return
        self.advance(0.002)
        for task in self.dice.sample(self._running, len(self._running)):
            task.switch()
        self._running = [task for task in self._running if not task.dead]

    def run(self, job, *repeated):
        """Run `job` once, and each of the others again and again until it has ended."""

        def repeat(other):
            while not first.dead:
                other()
                self.wait()

        first = self._start(job)
        for other in repeated:
            self._start(lambda other=other: repeat(other))
        self.finish()
        self.advance(0.1)  # for the last frame
        self.finish()

    def finish(self):
        for _ in range(_MOST_ROUNDS):
            if not self._running:
                return
            self.wait()
        pytest.fail("The tasks wait for each other.")

    def admit_large(self):
        return False

    def free_later(self, *_):
        pass

    begin_message = end_message = free_later

    def _start(self, job):
        self._running.append(task := greenlet(job, self._test))
        return task


class _Lock:
    """Lets the other tasks run while it waits, and serves those who wait in order."""

    def __init__(self):
        self._tickets = self._served = 0

    def acquire(self, blocking=True, timeout=-1):
        if self.locked() and not blocking:
            return False
        ticket, self._tickets = self._tickets, self._tickets + 1
        while ticket > self._served:
            slices._scheduler.wait()
        return True

    def release(self, *_):
        self._served += 1

    def locked(self):
        return self._served < self._tickets

    __enter__, __exit__ = acquire, release


@pytest.fixture
def interleaved(make_hall, monkeypatch):
    """As the fixture `memory`, with `tasks.run`. Short loops give way as long ones would."""
    chunks = slices.chunks

    def giving_way(items):
        for chunk in chunks(items, _ITEMS):
            yield from chunk

    monkeypatch.setattr(slices, "_SIZED", ())
    monkeypatch.setattr(slices, "chunks", lambda items, size: chunks(giving_way(items), size))
    monkeypatch.setattr(memory, "ManualTasks", InterleavedTasks)
    for name in ("Lock", "_allocate_lock"):  # the second is how a Condition waits
        monkeypatch.setattr(threading, name, _Lock)
    hall = make_hall()
    monkeypatch.setattr(slices, "_scheduler", hall.tasks)
    yield hall
    hall.tasks.finish()
