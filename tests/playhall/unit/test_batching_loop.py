"""When the production server reads the sockets that are in no hurry, on a manual clock."""

from functools import partial

import pytest

from playhall.serving.loop import BatchingLoop, ReadBatch


class Hub:
    def __init__(self):
        self.now, self.next_timers, self.log, self.taken = 100.0, [], [], set()
        self.arrives_in, self.ready = None, 0
        self.take, self.give_back = self.taken.add, self.taken.remove
        self.reads = ReadBatch(self, self.clock)
        self.loop = BatchingLoop(self.poll, self.clock, lambda: bool(self.next_timers), self.reads)

    def clock(self):
        return self.now

    def poll(self, seconds):
        waited = min(seconds, self.arrives_in or seconds)
        self.log.append(round(waited * 1000))
        self.now += waited + 1e-9

    def read(self, most):
        self.log.append("batch")
        count = min(most, self.ready)
        self.ready -= count
        return count


@pytest.fixture
def hub():
    return Hub()


def test_with_no_batch_it_waits_for_the_first_timer(hub):
    hub.loop.wait(1)
    hub.reads.read_now(partial(hub.loop.wait, 1))
    assert hub.log == [1000]


def test_a_batch_is_read_at_its_interval_and_no_timer_is_passed(hub):
    hub.reads.add(7)
    for seconds in (0.02, 1, 1):
        hub.loop.wait(seconds)
    assert hub.log == [20, 26, "batch", 46, "batch"]


def test_another_client_is_read_at_once_while_a_batch_waits(hub):
    hub.reads.add(7)
    hub.arrives_in = 0.002
    hub.loop.wait(1)
    assert hub.log == [2]


@pytest.mark.parametrize(("ready", "lots"), [(0, 1), (40, 3), (10_000, 7)])
def test_a_batch_is_read_in_lots_with_others_between_and_a_flood_cannot_prolong_it(
    hub, ready, lots
):
    for fileno in range(100):
        hub.reads.add(fileno)
    hub.ready = ready
    hub.reads.read_now(partial(hub.loop.wait, 1))
    assert hub.log == [0, "batch"] * lots


def test_a_socket_that_is_not_added_again_goes_back_and_the_process_then_sleeps(hub):
    hub.reads.add(7)
    hub.reads.add(8)
    while hub.now < 111:
        hub.reads.add(8)
        hub.loop.wait(1)
    assert hub.taken == {8}

    hub.reads.discard(8)
    hub.loop.wait(1)
    hub.loop.wait(1)
    assert (hub.taken, hub.log[-1]) == (set(), 1000)


def test_buffered_writes_go_first_and_a_writer_that_they_start_is_not_kept_waiting(hub):
    def write(_keeps_batched):
        hub.log.append("write")
        hub.next_timers.append("a slow reader's writer")

    hub.loop.flush = write
    hub.loop.wait(60)
    assert hub.log == ["write", 0]


def test_a_batchs_writes_are_kept_only_while_work_goes_on_and_not_for_long(hub):
    kept = []
    hub.loop.flush = kept.append
    for seconds in (0, 0, 0.001, 0, 0, 0, 0):
        hub.loop.wait(seconds)
        hub.now += 0.02
    assert kept == [True, True, False, True, True, True, False]
