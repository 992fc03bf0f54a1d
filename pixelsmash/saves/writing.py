"""Turns what has changed of a canvas into parts."""

from collections.abc import Callable, Collection, Iterator, Mapping
from dataclasses import dataclass, replace
from typing import Self

import msgspec
import numpy as np
from numpy.typing import NDArray

from pixelsmash.rules.board import TILE_PIXELS, Unsaved
from pixelsmash.rules.canvas import Canvas
from pixelsmash.rules.journal import Edits, Entry
from pixelsmash.rules.owners import MOST_OWNERS
from pixelsmash.rules.physics import Plane
from pixelsmash.rules.pixels import Painter, Status, Worm
from pixelsmash.rules.segments import Segment
from pixelsmash.rules.timelapse import LONGEST_SIDE, Timelapse, shrink
from pixelsmash.saves import parts
from pixelsmash.saves.parts import FILM, SLOTS_PER_BUCKET, STATUS_BUCKETS, Action, Moment, State
from playhall.deflate import compress
from playhall.slices import chunks, sliced

# What the first layout had under names that this one does not use.
_FIRST_LAYOUT = ("colors", "owners", "memory")


@dataclass(frozen=True)
class Save:
    """A copy of what has changed, quick to take, which can be packed while the canvas moves on.

    One that ``is_whole`` builds on no earlier save. ``frame`` is the board, shrunk, if it changed.
    """

    position: int
    is_whole: bool
    state: State
    moment: Moment | None
    frame: Plane | None
    tiles: dict[str, NDArray[np.uint16]]
    status_buckets: set[int]
    statuses: dict[int, Status]
    painter_buckets: set[int]
    painters: dict[int, Painter]
    attachments: dict[str, object]
    entries: list[Entry]
    splices: list[bytes]
    edits: Edits

    @classmethod
    def take(
        cls,
        canvas: Canvas,
        time: float,
        is_whole: bool,
        action: Action | None,
        seq_before: int | None,
    ) -> Self:
        """Copy what has changed since the last one was taken."""
        board, journal, options = canvas.board, canvas.journal, canvas.options
        unsaved, board.unsaved = board.unsaved, Unsaved()
        entries, journal.entries = journal.entries, []
        splices, journal.splices = journal.splices, []
        has_changed = unsaved != Unsaved()
        if is_whole:
            everything = set(range(STATUS_BUCKETS)), set(range(MOST_OWNERS + 1))
            unsaved = Unsaved(set(board.tiles), set(), *everything)
        tiles = {
            f"{name}/{tile}": plane.ravel()[tile * TILE_PIXELS :][:TILE_PIXELS].astype("<u2")
            for name, plane, changed in (
                ("colors", board.color, unsaved.tiles | unsaved.colors),
                ("owners", board.owner, unsaved.tiles),
            )
            for tile in sliced(changed, 16)
        }
        moment = Moment(
            canvas.position, time, board.seq, options.physics, journal.moved_at, action, seq_before
        )
        attachments = _attachments(canvas)
        return cls(
            canvas.position,
            is_whole,
            _state(canvas, parts.of_kind("draft/", attachments)),
            moment if canvas.has_history and (tiles or action) else None,
            shrink(board.color, LONGEST_SIDE).copy() if has_changed else None,
            tiles,
            {index % STATUS_BUCKETS for index in unsaved.statuses},
            board.status.copy() if unsaved.statuses else {},
            {slot // SLOTS_PER_BUCKET for slot in unsaved.slots},
            board.owners.painters.copy() if unsaved.slots else {},
            attachments,
            entries,
            splices,
            journal.edits,
        )

    def writes_after(self, place: int) -> list[Segment]:
        """The journal, for ``pack``. This much Python in another thread would slow the loop."""
        entries = (entry for entry in sliced(self.entries, 2048) if entry[1] > place)
        return [Segment.of(chunk) for chunk in chunks(entries, 512)]

    def pack(
        self, stored: Collection[str], writes: list[Segment], before: Timelapse
    ) -> tuple[dict[str, bytes], list[str], Timelapse]:
        """The parts to write, those to drop, and the timelapse with this frame offered.

        ``stored`` names the parts that there are, and ``writes`` are those that they lack.
        """
        written = {parts.STATE: msgspec.json.encode(self.state)} | dict(self._picture(stored))
        for name, value in self.attachments.items():
            if self.is_whole or name not in stored:
                written[name] = msgspec.msgpack.encode(value)
        if writes or self.splices:
            segment = Segment.joined(writes).without_coats(self.edits)
            if self.splices:
                segment = Segment.joined([segment, *map(Segment.decode, self.splices)])
            written[f"{parts.JOURNAL}/{self.position}"] = segment.encode()

        colors = self.state.options.colors
        after = before if self.frame is None else before.with_frame(self.frame, colors)
        old, new = before.frames, after.frames
        written |= {f"{FILM}/{number}": new[number] for number in new.keys() - old.keys()}
        written[FILM] = msgspec.json.encode((after.moments, after.stride))

        dropped = [f"{FILM}/{number}" for number in old.keys() - new.keys()]
        dropped += [
            name
            for name in stored
            if name in _FIRST_LAYOUT
            or (name.startswith(parts.ATTACHMENTS) and name not in self.attachments)
        ]
        return written, dropped, after

    def _picture(self, stored: Collection[str]) -> Iterator[tuple[str, bytes]]:
        # With no moment to keep, each part has one version, which is overwritten.
        at = f"@{self.position if self.moment else 0}"
        if self.moment:
            yield parts.MOMENT + at, msgspec.json.encode(self.moment)
        statuses = _in_buckets(self.statuses, self.status_buckets, lambda at: at % STATUS_BUCKETS)
        painters = _in_buckets(
            self.painters, self.painter_buckets, lambda at: at // SLOTS_PER_BUCKET
        )
        # A part that was never written is blank.
        known = parts.versions(stored) if self.is_whole else None
        for name, tile in self.tiles.items():
            if known is None or name in known or tile.any():
                yield name + at, compress(tile)
        for kind, buckets in (("status", statuses), ("painters", painters)):
            for bucket, values in buckets.items():
                if known is None or f"{kind}/{bucket}" in known or values:
                    yield f"{kind}/{bucket}{at}", msgspec.msgpack.encode(values)


def _in_buckets(
    values: Mapping[int, object], wanted: set[int], bucket_of: Callable[[int], int]
) -> dict[int, dict[int, object]]:
    buckets: dict[int, dict[int, object]] = {bucket: {} for bucket in wanted}
    for key, value in values.items():
        if (bucket := bucket_of(key)) in buckets:
            buckets[bucket][key] = value
    return buckets


def _attachments(canvas: Canvas) -> dict[str, object]:
    edits, drafts = canvas.journal.edits, sliced(canvas.drafts, 2)
    return {
        f"memory/{canvas.remembered_at}": canvas.memory,
        f"edits/{edits.changed_at}": edits,
        **{f"worm/{worm.number}": _unmoved(worm) for worm in sliced(canvas.worms)},
        **{f"draft/{d.begun_at}-{d.changed_at}": msgspec.Raw(d.encoded()) for d in drafts},
    }


def _unmoved(worm: Worm) -> Worm:
    return replace(worm, x=0, y=0, taken=0)


def _state(canvas: Canvas, drafts: list[str]) -> State:
    return State(
        version=parts.VERSION,
        seq=canvas.board.seq,
        options=canvas.options,
        slots=list(canvas.board.owners.painters),
        worms=[parts.CrawlingWorm(w.number, w.x, w.y, w.taken) for w in canvas.worms],
        drafts=drafts,
        placard=canvas.placard,
        written=list(canvas.policy.written.items()),
        kicked=list(canvas.policy.kicked.items()),
        remembered_at=canvas.remembered_at,
        edited_at=canvas.journal.edits.changed_at,
        moved_at=canvas.journal.moved_at,
        ticks=canvas.ticks,
        crawls=canvas.crawls,
        launches=canvas.launches,
        forgotten=canvas.forgotten,
    )
