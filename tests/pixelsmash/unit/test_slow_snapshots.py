"""A large board's snapshot is compressed off the main thread, and frames go on meanwhile."""

from types import SimpleNamespace

import pytest

from pixelsmash.live.broadcast import FRAME_SECONDS
from tests.pixelsmash.contract.mirror import Mirror
from tests.pixelsmash.unit.studio import join, new_canvas, pixel

SIDE = 210


class Scene:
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
def scene(memory):
    scene = Scene(memory)
    memory.tasks.advance(1)
    scene.play(1)
    return scene


@pytest.mark.parametrize("is_mid_frame", [False, True])
@pytest.mark.parametrize(("frames", "snapshots"), [(0, 1), (1, 1), (40, 1), (45, 2)])
def test_a_newcomer_gets_the_frames_it_missed_or_past_forty_a_new_snapshot(
    scene, frames, snapshots, is_mid_frame
):
    if is_mid_frame:
        scene.write()
    scene.during_the_next_compression(lambda: (scene.play(frames), scene.write()))

    newcomer = scene.join()

    assert len(scene.painter.received("canvas-patch")) == 1 + frames
    assert scene.is_seen_rightly_by(newcomer)
    assert len(newcomer.received("canvas-snapshot")) == snapshots


@pytest.mark.parametrize("frames", [1, 45])
def test_a_viewer_that_asks_again_is_not_left_with_the_older_board(scene, frames):
    asker = scene.join()
    scene.play(1)
    scene.during_the_next_compression(lambda: scene.play(frames))

    assert asker.call("request-state") == {"ok": True}

    assert scene.is_seen_rightly_by(asker)


def test_frames_that_nobody_else_is_watching_are_kept_for_a_newcomer(scene, memory):
    def paint_and_leave():
        scene.write()
        scene.painter.close()
        memory.tasks.advance(1)

    scene.during_the_next_compression(paint_and_leave)

    mirror = Mirror(scene.join())

    assert mirror.colors[:4] == [0, 2, 3, 0]
    assert scene.painter.sid not in mirror.players


@pytest.mark.parametrize("with_news", [False, True])
def test_a_later_cohort_gets_the_writes_made_meanwhile_unless_they_would_overtake_news(
    memory, scene, monkeypatch, with_news
):
    late = scene.join()
    memory.tasks.advance(1)

    def between_cohorts(_seconds):
        if with_news:
            scene.painter.call("chat", {"message": "hello"})
        scene.write()

    with monkeypatch.context() as patch:
        patch.setattr("pixelsmash.live.broadcast._COHORT", 1)
        patch.setattr("pixelsmash.live.broadcast.time", SimpleNamespace(sleep=between_cohorts))
        scene.write()
        memory.tasks.advance(0)

    first, second = (client.events[-1][1][0] for client in (scene.painter, late))
    assert second - first == (0 if with_news else 1)
    assert scene.is_seen_rightly_by(late)


def test_every_cohort_gets_the_news_once_and_before_its_patch(memory, scene, monkeypatch):
    viewers = [scene.painter, scene.join(), scene.join()]
    memory.tasks.advance(1)
    monkeypatch.setattr("pixelsmash.live.broadcast._COHORT", 1)
    heard = [len(viewer.events) for viewer in viewers]

    scene.painter.call("chat", {"message": "hello"})
    scene.play(1)

    for viewer, before in zip(viewers, heard, strict=True):
        assert [name for name, _ in viewer.events[before:]] == ["chat", "canvas-patch"]


@pytest.mark.parametrize("is_painted", [False, True])
def test_a_large_crowd_hears_of_arrivals_together_unless_a_frame_comes_sooner(
    memory, scene, monkeypatch, is_painted
):
    monkeypatch.setattr("pixelsmash.live.broadcast._PRESENCE_SECONDS_PER_VIEWER", 0.5)
    before = len(scene.painter.received("players"))
    newcomers = set()
    for _ in range(3):
        newcomers.add(scene.join().sid)
        memory.tasks.advance(2 * FRAME_SECONDS)
    assert len(scene.painter.received("players")) == before

    if is_painted:
        scene.play(1)
    else:
        memory.tasks.advance(1)

    assert [set(told) for told in scene.painter.received("players")[before:]] == [newcomers]
