"""A large board's snapshot is compressed off the main thread, and frames go on meanwhile."""

from types import SimpleNamespace

import pytest

from pixelsmash.live.broadcast import FRAME_SECONDS
from tests.pixelsmash.contract.mirror import Mirror
from tests.pixelsmash.unit.canvases import join, new_canvas, pixel

SIDE = 210


class LargeCanvas:
    def __init__(self, memory):
        self._memory = memory
        self._canvas = new_canvas(memory, width=SIDE, height=SIDE)
        self._written = 0
        self.painter = self.join()

    def join(self):
        return join(self._memory, self._canvas, "sync=delta")

    def write(self):
        self._written += 1
        assert self.painter.call("set-pixel", pixel(self._written, 0, 1 + self._written % 15))["ok"]

    def play(self, frames):
        for _ in range(frames):
            self.write()
            self._memory.tasks.advance(FRAME_SECONDS)

    def during_the_next_compression(self, happen):
        tasks = self._memory.tasks

        def offload(job):
            del tasks.offload
            happen()
            return job()

        tasks.offload = offload

    def is_seen_rightly_by(self, viewer):
        self._memory.tasks.advance(1)
        row = [0] + [1 + x % 15 for x in range(1, self._written + 1)]
        seen, own = Mirror(viewer), Mirror(self.painter)
        is_as_painted = seen.colors == row + [0] * (SIDE**2 - len(row))
        return is_as_painted and (seen.slots, seen.owners) == (own.slots, own.owners)


@pytest.fixture
def large(memory):
    large = LargeCanvas(memory)
    memory.tasks.advance(1)
    large.play(1)
    return large


@pytest.mark.parametrize("is_mid_frame", [False, True])
@pytest.mark.parametrize(("frames", "snapshots"), [(0, 1), (1, 1), (40, 1), (45, 2)])
def test_a_newcomer_gets_the_frames_it_missed_or_past_forty_a_new_snapshot(
    large, frames, snapshots, is_mid_frame
):
    if is_mid_frame:
        large.write()
    large.during_the_next_compression(lambda: (large.play(frames), large.write()))

    newcomer = large.join()

    assert len(large.painter.received("canvas-patch")) == 1 + frames
    assert large.is_seen_rightly_by(newcomer)
    assert len(newcomer.received("canvas-snapshot")) == snapshots


@pytest.mark.parametrize("frames", [1, 45])
def test_a_viewer_that_asks_again_is_not_left_with_the_older_board(large, frames):
    asker = large.join()
    large.play(1)
    large.during_the_next_compression(lambda: large.play(frames))

    assert asker.call("request-state") == {"ok": True}

    assert large.is_seen_rightly_by(asker)


def test_frames_that_nobody_else_is_watching_are_kept_for_a_newcomer(large, memory):
    def paint_and_leave():
        large.write()
        large.painter.close()
        memory.tasks.advance(1)

    large.during_the_next_compression(paint_and_leave)

    mirror = Mirror(large.join())

    assert mirror.colors[:4] == [0, 2, 3, 0]
    assert large.painter.sid not in mirror.players


@pytest.mark.parametrize("with_chat", [False, True])
def test_a_later_cohort_gets_the_writes_made_meanwhile_unless_they_would_overtake_chat(
    memory, large, monkeypatch, with_chat
):
    late = large.join()
    memory.tasks.advance(1)

    def between_cohorts(_seconds):
        if with_chat:
            large.painter.call("chat", {"message": "hello"})
        large.write()

    with monkeypatch.context() as patch:
        patch.setattr("pixelsmash.live.cohorts.SIZE", 1)
        patch.setattr("pixelsmash.live.broadcast._CATCH_UP_SECONDS", 0)
        patch.setattr("pixelsmash.live.broadcast.time", SimpleNamespace(sleep=between_cohorts))
        large.write()
        memory.tasks.advance(0)

    first, second = (client.events[-1][1][0] for client in (large.painter, late))
    assert second - first == (0 if with_chat else 1)
    assert large.is_seen_rightly_by(late)


def test_every_cohort_gets_the_chat_once_and_before_its_patch(memory, large, monkeypatch):
    viewers = [large.painter, large.join(), large.join()]
    memory.tasks.advance(1)
    monkeypatch.setattr("pixelsmash.live.cohorts.SIZE", 1)
    heard = [len(viewer.events) for viewer in viewers]

    large.painter.call("chat", {"message": "hello"})
    large.play(1)

    for viewer, before in zip(viewers, heard, strict=True):
        assert [name for name, _ in viewer.events[before:]] == ["chat", "canvas-patch"]


@pytest.mark.parametrize("is_painted", [False, True])
def test_a_large_crowd_hears_of_arrivals_together_unless_a_frame_comes_sooner(
    memory, large, monkeypatch, is_painted
):
    monkeypatch.setattr("pixelsmash.live.presence._NEWS_SECONDS_PER_VIEWER", 0.5)
    before = len(large.painter.received("players"))
    newcomers = set()
    for _ in range(3):
        newcomers.add(large.join().sid)
        memory.tasks.advance(2 * FRAME_SECONDS)
    assert len(large.painter.received("players")) == before

    if is_painted:
        large.play(1)
    else:
        memory.tasks.advance(1)

    assert [set(told) for told in large.painter.received("players")[before:]] == [newcomers]
