"""A state that is stored apart from its record: a checkpoint, and then each step's edit.

The record is then a *head*: it has null for a state, and says which rows make it. Rows that no head
names count for nothing, so a large edit can be written ahead of its commit, a piece at a time.
"""

from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, nullcontext
from typing import Any

import msgspec
from sqlalchemy import Connection, LargeBinary, bindparam, delete, func, insert, select
from sqlalchemy.orm import Mapped, mapped_column

from playhall.rooms.tables import room_column
from playhall.slices import give_way
from playhall.storage.database import Model
from playhall.storage.statements import Statement
from playhall.turns import edits

PIECE_BYTES = 128 * 1024  # part of what is stored: a shorter piece is an edit's last
# Gives a connection for a moment, between the slices of a long job.
Connect = Callable[[], AbstractContextManager[Connection]]
_HEAD_START = b'{"edits":'


class EditRow(Model):
    """A step's pieces, joined, are one line of JSON."""

    __tablename__ = "edits"

    room_id: Mapped[str] = room_column(primary_key=True)
    step: Mapped[int] = mapped_column(primary_key=True)
    piece: Mapped[int] = mapped_column(primary_key=True)
    data: Mapped[bytes] = mapped_column(LargeBinary)


class Span(msgspec.Struct, frozen=True):
    """The steps whose rows make a state, and their bytes. The ``first`` is the checkpoint."""

    first: int
    last: int
    checkpoint_size: int
    size: int


class Head(msgspec.Struct, frozen=True):
    """No two have one ``stamp``, so a state in memory is current if its head is the stored one."""

    edits: Span
    stamp: str
    version: int
    game_version: int
    record: msgspec.Raw


class MissingEditsError(LookupError):
    """A newer checkpoint has taken their place, or they are lost."""


_OWN = EditRow.room_id == bindparam("id")
_ADD = Statement(insert(EditRow))
_READ = Statement(
    select(EditRow.step, EditRow.data)
    .where(_OWN, EditRow.step.between(bindparam("first"), bindparam("last")))
    .where(EditRow.piece == bindparam("part"))
    .order_by(EditRow.step)
)
_BEFORE = Statement(
    select(EditRow.step, EditRow.piece, func.length(EditRow.data)).where(
        _OWN, EditRow.step < bindparam("at")
    )
)
_DROP_AFTER = Statement(delete(EditRow).where(_OWN, EditRow.step > bindparam("at")))
_DROP = Statement(
    delete(EditRow).where(_OWN, EditRow.step == bindparam("at"), EditRow.piece == bindparam("part"))
)
_decode_head = msgspec.json.Decoder(Head).decode


def is_head(saved: bytes) -> bool:
    """Whether a record's state is stored apart."""
    return saved.startswith(_HEAD_START)


def head_in(saved: bytes) -> Head | None:
    """None for a record that has its state inside."""
    return _decode_head(saved) if is_head(saved) else None


def pieces(room_id: str, step: int, edit: bytes) -> Iterator[dict[str, Any]]:
    """The rows of one step's edit."""
    for piece, start in enumerate(range(0, len(edit), PIECE_BYTES)):
        data = edit[start : start + PIECE_BYTES]
        yield {"room_id": room_id, "step": step, "piece": piece, "data": data}


def add(db: Connection, row: dict[str, Any]) -> None:
    """Store one of ``pieces``."""
    _ADD.run(db, [row])


def read(
    connect: Connect,
    room_id: str,
    span: Span,
    known: Span | None = None,
    pause: Callable[[], None] = give_way,
) -> list[list[bytes]]:
    """The pieces of each edit in ``span``, but for those of an earlier one that is ``known``."""

    def rows(first: int, last: int, piece: int) -> Sequence[Sequence[Any]]:
        pause()
        with connect() as db:
            return _READ.rows(db, id=room_id, first=first, last=last, part=piece)

    first, size = (known.last + 1, span.size - known.size) if known else (span.first, span.size)
    by_step = {step: [data] for step, data in (rows(first, span.last, 0) if size else ())}
    for step, own in by_step.items():
        while len(own[-1]) == PIECE_BYTES and (more := rows(step, step, len(own))):
            own.append(more[0][1])
    if sum(len(data) for own in by_step.values() for data in own) != size:
        raise MissingEditsError("Some of its edits are missing.")
    return list(by_step.values())


def read_at_once(db: Connection, room_id: str, span: Span) -> list[list[bytes]]:
    """As ``read``, inside a transaction, where nothing may give way."""
    return read(lambda: nullcontext(db), room_id, span, pause=lambda: None)


def applied(state: Any, stored: list[list[bytes]], declared: Any) -> Any:
    """A state after what ``read`` gave. It does no I/O."""
    for edit in stored:
        state = edits.apply(state, b"".join(edit), declared)
    return state


def whole_record(head: Head, stored: list[list[bytes]]) -> bytes:
    """The record with its state inside, as any other is stored. It needs no rules, and no I/O."""
    record = msgspec.json.decode(head.record) | {"state": applied(None, stored, Any)}
    versions = {"version": head.version, "game_version": head.game_version}
    return msgspec.json.encode(versions | {"record": record})


def drop_after(db: Connection, room_id: str, step: int) -> None:
    """Delete the rows of later steps, such as those of a change that was never committed."""
    _DROP_AFTER.run(db, [{"id": room_id, "at": step}])


def before(db: Connection, room_id: str, step: int) -> list[list[dict[str, Any]]]:
    """The rows of earlier steps, in batches of about a piece's size."""
    batches: dict[int, list[dict[str, Any]]] = {}
    size = 0
    for at, piece, length in _BEFORE.rows(db, id=room_id, at=step):
        batches.setdefault(size // PIECE_BYTES, []).append({"id": room_id, "at": at, "part": piece})
        size += length
    return list(batches.values())


def drop(db: Connection, batch: list[dict[str, Any]]) -> None:
    """Delete one batch that ``before`` gave."""
    _DROP.run(db, batch)
