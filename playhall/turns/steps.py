"""The rows of the steps that make replays. Whoever writes them holds their match's lock."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import accumulate
from typing import Any, NamedTuple

import msgspec
from sqlalchemy import (
    BigInteger,
    Connection,
    LargeBinary,
    PrimaryKeyConstraint,
    Text,
    bindparam,
    delete,
    func,
    insert,
    literal_column,
    select,
    update,
)
from sqlalchemy.orm import Mapped, mapped_column

from playhall.rooms.tables import room_column
from playhall.storage.database import Model
from playhall.storage.statements import Statement
from playhall.turns import packing
from playhall.turns.match import Step
from playhall.turns.packing import Packed

KEPT_ROUNDS = 100
_MOST_UNPACKED_IN_A_MOVE = 8 * 1024 * 1024
_LAST = 2**31 - 1


class StepRow(Model):
    """``record`` is the match's JSON as the step left it: see ``Packed``. A round starts whole."""

    __tablename__ = "steps"
    __table_args__ = (PrimaryKeyConstraint("room_id", "round", "number"),)

    room_id: Mapped[str] = room_column()
    round: Mapped[int]
    number: Mapped[int]
    distance: Mapped[int] = mapped_column(server_default="0")
    checksum: Mapped[int | None] = mapped_column(BigInteger)
    events: Mapped[str] = mapped_column(Text)
    record: Mapped[bytes] = mapped_column(LargeBinary)


class StoredStep(NamedTuple):
    """A row. ``events`` is JSON."""

    number: int
    events: str
    packed: Packed


def _page_of(*columns: Any) -> Any:
    query = select(*columns).where(*_OWN).order_by(StepRow.number)
    return query.limit(bindparam("most")).offset(bindparam("skip"))


_OWN = StepRow.room_id == bindparam("id"), StepRow.round == bindparam("of")
_NUMBERED = StepRow.number.between(bindparam("first"), bindparam("last"))
_WHOLE = StepRow.distance == literal_column("0")
_PACKED = StepRow.record, StepRow.distance, StepRow.checksum
_NEWEST = select(func.max(StepRow.number)).where(*_OWN).correlate(None).scalar_subquery()

_KEEP = Statement(insert(StepRow))
_FORGET = Statement(
    delete(StepRow).where(StepRow.room_id == bindparam("id"), StepRow.round < bindparam("oldest"))
)
_LATEST = Statement(
    select(StepRow.distance, StepRow.checksum).where(*_OWN, StepRow.number == _NEWEST)
)
_COUNT = Statement(select(func.count()).where(*_OWN))
_SIZES = Statement(
    _page_of(StepRow.number, func.length(StepRow.record) + func.length(StepRow.events))
)
_ROWS = Statement(
    select(StepRow.number, StepRow.events, *_PACKED)
    .where(*_OWN, _NUMBERED)
    .order_by(StepRow.number)
)
_LAST_WHOLE = Statement(
    select(StepRow.number)
    .where(*_OWN, _NUMBERED, _WHOLE)
    .order_by(StepRow.number.desc())
    .limit(literal_column("1"))
    .offset(literal_column("0"))
)
_RECORDS = Statement(select(*_PACKED).where(*_OWN, _NUMBERED).order_by(StepRow.number))
_NEXT_ROUND = Statement(
    select(func.min(StepRow.round)).where(
        StepRow.room_id == bindparam("id"), StepRow.round > bindparam("after")
    )
)


class RoundSteps:
    """Those of one round, for the length of one transaction or read."""

    def __init__(self, db: Connection, room_id: str, number: int) -> None:
        """Ask nothing yet."""
        self._db = db
        self._own = {"id": room_id, "of": number}

    def count(self) -> int:
        """How many there are."""
        return int(_COUNT.scalar(self._db, **self._own))

    def page(self, skip: int, most: int, most_bytes: int) -> list[StoredStep]:
        """Some in order. The first is given whatever its size."""
        sizes = _SIZES.rows(self._db, **self._own, skip=skip, most=most)
        fitting = sum(total <= most_bytes for total in accumulate(size for _, size in sizes))
        return self.between(sizes[0][0], sizes[max(fitting - 1, 0)][0]) if sizes else []

    def between(self, first: int, last: int = _LAST) -> list[StoredStep]:
        """Those with these numbers, both included."""
        rows = _ROWS.rows(self._db, **self._own, first=first, last=last)
        return [StoredStep(number, events, Packed(*packed)) for number, events, *packed in rows]

    def run_to(self, last: int = _LAST) -> list[Packed]:
        """What it takes to unpack the latest step up to this number."""
        first = _LAST_WHOLE.scalar(self._db, **self._own, first=0, last=last) or 0
        return [
            Packed(*row) for row in _RECORDS.rows(self._db, **self._own, first=first, last=last)
        ]

    def next_whole(self, first: int, skip: int) -> int | None:
        """The number of a whole step, at least ``skip`` steps on from ``first``."""
        numbers = select(StepRow.number).where(*_OWN).order_by(StepRow.number).limit(1)
        later = numbers.where(StepRow.number >= first).offset(skip)
        if (least := self._db.scalar(later, self._own)) is None:
            return None
        return self._db.scalar(numbers.where(StepRow.number >= least, _WHOLE), self._own)

    def replace(self, step: StoredStep) -> None:
        """Store a step anew. If its record changes, so must the difference that follows it."""
        row = update(StepRow).where(*_OWN, StepRow.number == step.number)
        self._db.execute(row.values(events=step.events, **step.packed._asdict()), self._own)

    def remove(self, first: int, last: int) -> None:
        """Take out those with these numbers, both included."""
        for later in self.between(last + 1)[:1]:
            if saved := packing.unpack_last(self.run_to(later.number)):
                self.replace(later._replace(packed=packing.whole(saved)))
        self._db.execute(
            delete(StepRow).where(*_OWN, StepRow.number.between(first, last)), self._own
        )

    def base_for(self, saved: bytes, guesses: Iterable[bytes]) -> tuple[bytes, int] | None:
        """The latest step's record and distance, if ``saved`` is to be stored as a difference."""
        if len(saved) < packing.SMALL_BYTES or not (rows := _LATEST.rows(self._db, **self._own)):
            return None
        latest = Packed(b"", *rows[0])
        if not packing.is_worth_a_difference(saved, latest.distance):
            return None
        base = next(filter(latest.holds, guesses), None)
        if base is None and latest.distance * len(saved) <= _MOST_UNPACKED_IN_A_MOVE:
            with suppress(*packing.UNREADABLE):
                base = packing.unpack_last(self.run_to())
        return (base, latest.distance) if base else None


def keep(db: Connection, room_id: str, steps: Sequence[Step], guesses: Collection[bytes]) -> None:
    """Add to the replay. ``guesses`` are records that its latest step may have: they save work."""
    if steps:
        base = RoundSteps(db, room_id, steps[0].round).base_for(steps[0].saved, guesses)
        _KEEP.run(db, [{"room_id": room_id, **row} for row in rows_of(steps, base)])


def rows_of(
    steps: Sequence[Step], base: tuple[bytes, int] | None = None
) -> Iterator[dict[str, Any]]:
    """Their columns, but for the room's. ``base`` is as ``RoundSteps.base_for`` gives it."""
    for place, step in enumerate(steps):
        is_same_round = place == 0 or steps[place - 1].round == step.round
        if base and is_same_round and packing.is_worth_a_difference(step.saved, base[1]):
            packed = packing.after(*base, step.saved)
        else:
            packed = packing.whole(step.saved)
        base = step.saved, packed.distance
        events = msgspec.json.encode(step.events).decode()
        yield {"number": step.number, "round": step.round, "events": events, **packed._asdict()}


def forget_old_rounds(db: Connection, room_id: str, newest: int) -> None:
    """Keep the replays of the latest finished rounds."""
    if newest > KEPT_ROUNDS:
        _FORGET.run(db, [{"id": room_id, "oldest": newest - KEPT_ROUNDS}])


def rounds(db: Connection, room_id: str) -> list[int]:
    """The rounds that have steps. ``DISTINCT`` would read every step of them all."""
    found = [0]
    while following := _NEXT_ROUND.scalar(db, id=room_id, after=found[-1]):
        found.append(following)
    return found[1:]
