"""Rewrites a room's stored steps without a person, some whole runs of differences at a time."""

from functools import partial
from typing import NamedTuple

from playhall.storage.database import Database
from playhall.tasks import Tasks
from playhall.turns import packing, steps, store
from playhall.turns.erasing import MatchEraser
from playhall.turns.packing import Packed
from playhall.turns.steps import RoundSteps, StoredStep

_STEPS_AT_ONCE = 100
_LOST = Packed(b"", 0, None)


class _Rewritten(NamedTuple):
    """The steps that have changed, and the last one's record as it was before."""

    changed: list[StoredStep]
    last: bytes | None


def erase_steps(database: Database, tasks: Tasks, room_id: str, eraser: MatchEraser) -> None:
    """Every replay can be read at every moment of this, and the match may go on meanwhile."""
    with database.snapshot() as db:
        numbers = steps.rounds(db, room_id)
    for number in numbers:
        first: int | None = 0
        while first is not None:
            first = _erase_from(database, tasks, room_id, number, first, eraser)


def _erase_from(
    database: Database, tasks: Tasks, room_id: str, number: int, first: int, eraser: MatchEraser
) -> int | None:
    """``first`` is a whole step. Gives the one to go on from, if there is any."""
    with database.snapshot() as db:
        stored = RoundSteps(db, room_id, number)
        end = stored.next_whole(first, _STEPS_AT_ONCE)
        rows = stored.between(first) if end is None else stored.between(first, end - 1)
    changed, last = tasks.offload(partial(_rewritten, eraser, rows))
    if not changed:
        return end
    with database.transaction() as db:
        store.lock(db, room_id)
        stored = RoundSteps(db, room_id, number)
        if stored.between(first, rows[-1].number) != rows:  # by another erasure
            return first
        for step in changed:
            stored.replace(step)
        # A step that was added meanwhile is a difference from what has just been replaced.
        for added in stored.between(rows[-1].number + 1)[:1] if end is None else ():
            saved, end = _unpacked(added, last), added.number
            stored.replace(added._replace(packed=packing.whole(saved) if saved else _LOST))
    return end


def _rewritten(eraser: MatchEraser, rows: list[StoredStep]) -> _Rewritten:
    changed, distance = [], 0
    old_base = new_base = None
    for row in rows:
        old = new = _unpacked(row, old_base)
        if old is None:
            step = StoredStep(row.number, "[]", _LOST)  # its replay was lost already
        else:
            new, events = eraser.erase(old, row.events.encode()) or (old, row.events.encode())
            packed = row.packed
            if packed.distance and new_base and (new, new_base) != (old, old_base):
                packed = packing.after(new_base, distance, new)
            elif new != old:
                packed = packing.whole(new)
            step = StoredStep(row.number, events.decode(), packed)
        if step != row:
            changed.append(step)
        old_base, new_base, distance = old, new, step.packed.distance
    return _Rewritten(changed, old_base)


def _unpacked(step: StoredStep, base: bytes | None) -> bytes | None:
    try:
        return packing.unpack(step.packed, base)
    except packing.UNREADABLE:
        return None
