"""The scheduler of long jobs and busy users, on a loop and a clock that the test moves."""

import io
from types import SimpleNamespace

import greenlet
import pytest
from websocket import ABNF

from playhall import slices
from playhall.events import Events
from playhall.serving import scheduler
from playhall.serving.scheduler import SLICE_SECONDS, SliceScheduler
from playhall.sockets import websocket


class ManualLoop:
    def __init__(self):
        self.time, self.is_busy, self.soon = 100.0, False, []
        self._own = greenlet.getcurrent()
        self.suspend, self.call_soon = self._own.switch, self.soon.append

    def now(self):
        return self.time

    cpu_time = now

    def current(self):
        return None if greenlet.getcurrent() is self._own else greenlet.getcurrent()

    def count_time(self):
        self._counted_from = self.time

    def counted_time(self):
        return self.time - self._counted_from

    def has_work(self):
        return self.is_busy

    def iterate(self):
        """Gives how long it was held."""
        began = self.time
        self.soon.pop()()
        return self.time - began

    def finish(self):
        return [self.iterate() for _ in iter(self.soon.__len__, 0)]

    def start_job(self, steps, done):
        def work():
            for step in slices.sliced(range(steps), 1):
                self.time += SLICE_SECONDS / 4
                done.append(step)

        greenlet.greenlet(work).switch()


@pytest.fixture
def loop(monkeypatch):
    manual = ManualLoop()
    monkeypatch.setattr(slices, "_scheduler", SliceScheduler(manual))
    return manual


def test_any_number_of_jobs_share_one_slice_between_iterations(loop):
    done = []
    for _ in range(50):
        loop.start_job(20, done)
    assert len(done) < 60
    assert max(loop.finish()) < 1.5 * SLICE_SECONDS
    assert len(done) == 1000


def test_a_job_waits_for_an_idle_loop_but_still_gets_a_third_of_a_busy_one(loop):
    done, loop.is_busy = [], True
    loop.start_job(10_000, done)
    assert [loop.iterate() for _ in range(5)] == [0] * 5
    for expected in SLICE_SECONDS, 0.01, 0.01:
        loop.time += 0.02
        assert loop.iterate() == pytest.approx(expected, abs=SLICE_SECONDS)


def arrive(loop, done, seconds=0.002):
    def work():
        slices.wait_turn()
        loop.time += seconds
        done.append(seconds)

    greenlet.greenlet(work).switch()


def test_one_arrival_never_waits_and_a_crowd_comes_in_a_few_at_a_time(loop):
    done = []
    for _ in range(50):
        arrive(loop, done)
    assert len(done) == 1
    assert max(loop.finish()) == pytest.approx(0.004)
    assert len(done) == 50


def test_a_listener_never_waits_for_a_turn(loop):
    done, events = [], Events()
    arrive(loop, done)
    events.listen(str, lambda event: slices.wait_turn() or done.append(event))
    greenlet.greenlet(events.publish).switch("heard")
    assert done == [0.002, "heard"]


def test_a_busy_loop_is_not_held_twice_running_by_steps_that_cannot_be_sliced(loop):
    done, loop.is_busy = [], True
    for _ in range(3):
        arrive(loop, done, 0.01)
    held = []
    for pause in (0.005, 0.015, 0.015):
        loop.time += pause
        held.append(round(loop.iterate(), 3))
    assert held == [0.01, 0, 0.01]


def test_a_stream_is_read_in_slices(loop):
    data, read = bytes(range(256)) * 1024, []
    reader = slices.SlicedReader(io.BytesIO(data))
    assert [reader.read(3), reader.read(100_000), reader.read(), reader.read(1)] == [
        data[:3],
        data[3:100_003],
        data[100_003:],
        b"",
    ]

    def slowly(size, stream=io.BytesIO(data)):  # noqa: B008
        loop.time += SLICE_SECONDS * 2
        return stream.read(size)

    reader = slices.SlicedReader(SimpleNamespace(read=slowly))
    greenlet.greenlet(lambda: read.append(reader.read())).switch()
    assert not read
    loop.finish()
    assert read == [data]


def spend(loop, user, seconds):
    slices.begin_message(user, 1)
    loop.time += seconds
    slices.end_message()


def send(user, handled):
    greenlet.greenlet(lambda: (slices.begin_message(user, 1), handled.append(user))).switch()


def test_a_light_user_never_waits_and_the_heaviest_waits_longest(loop):
    handled = []
    for user, seconds in (1, 0.2), (2, 0.01), (3, 0.001):
        spend(loop, user, seconds)
    for user in 1, 2, 3:
        send(user, handled)
    assert handled == [3]
    loop.finish()
    assert handled == [3, 2, 1]


def test_many_light_connections_of_one_user_count_together_until_it_has_rested(loop):
    handled = []
    for _ in range(10):
        greenlet.greenlet(lambda: spend(loop, 1, 0.001)).switch()
    send(1, handled)
    assert not handled
    loop.finish()
    loop.time += 1
    send(1, handled)
    assert handled == [1, 1]


def test_a_job_that_is_killed_while_it_waits_stops_no_other(loop):
    done = []
    loop.start_job(20, done)
    doomed = greenlet.greenlet(lambda: [slices.give_way() for _ in range(2)])
    doomed.switch()
    doomed.throw()
    loop.finish()
    assert len(done) == 20


def test_a_third_large_input_waits_for_one_of_the_first_two(loop, monkeypatch):
    waits = []
    monkeypatch.setattr(scheduler, "_LARGE_INPUT_SECONDS", 0)

    def hold():
        slices.begin_message(1, slices.LARGE_BYTES + 1)
        waits.append(not slices._scheduler._has_place[greenlet.getcurrent()])
        loop.suspend()
        slices.end_message()

    first, second, third, fourth = (greenlet.greenlet(hold) for _ in range(4))
    for each in first, second, third, first, fourth:
        each.switch()
    assert waits == [False, False, True, False]


def test_no_further_large_input_is_let_in_while_the_first_two_only_wait_their_turn(loop):
    done, places = [], slices._scheduler._places

    def unpack():
        slices.admit_large()
        for _ in slices.sliced(range(20), 1):
            loop.time += SLICE_SECONDS
        done.append(True)
        slices.release_large()

    def time_out(timeout):
        loop.suspend()
        return places.acquire(blocking=False)

    for _ in range(2):
        greenlet.greenlet(unpack).switch()
    slices._scheduler._places = SimpleNamespace(acquire=time_out, release=places.release)
    third = greenlet.greenlet(slices.admit_large)
    while not done:
        third.switch()
        assert not third.dead
        loop.iterate()
    assert third.switch() is True


def test_only_a_busy_accounts_message_is_background_work_and_only_until_it_ends(loop):
    kinds = []

    def handle(user):
        slices.begin_message(user, 1)
        kinds.append(slices.background())
        slices.end_message()
        kinds.append(slices.background())

    spend(loop, 1, 0.2)
    for user in 1, 2:
        greenlet.greenlet(handle).switch(user)
    loop.finish()
    assert kinds == [None, None, "messages of 1", None]
    greenlet.greenlet(spend).switch(loop, "10.0.0.1", 0.2)
    greenlet.greenlet(handle).switch("10.0.0.1")
    assert len(kinds) == 4
    loop.finish()
    assert kinds[4:] == [None, None]


@pytest.mark.parametrize(("user", "counted"), [("10.0.0.1", [0, 1, 0, 1]), (7, [1, 1, 1, 1])])
def test_a_guests_small_message_after_a_rest_is_not_held_against_its_address(
    loop, monkeypatch, user, counted
):
    begun, found = [], []
    monkeypatch.setattr(websocket, "begin_message", lambda *_: begun.append(1))
    monkeypatch.setattr(websocket, "time", SimpleNamespace(monotonic=loop.now))
    monkeypatch.setattr(websocket.WebSocket, "__abstractmethods__", ())
    socket = websocket.WebSocket(None, websocket.SocketLimits(10_000, 10_000, 60))
    socket.user = user
    for rest, size in (1, 10), (0.01, 10), (1, 10), (1, 2000):
        loop.time += rest
        socket._frames.feed(ABNF.create_frame("x" * size, ABNF.OPCODE_TEXT).format())
        assert [socket._take(), socket._take()] == ["x" * size, None]
        found.append(len(begun))
        begun.clear()
    assert found == counted
