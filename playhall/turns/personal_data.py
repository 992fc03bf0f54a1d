"""What the matches of every game hold of a person, whether or not the game is being served."""

import time
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext, suppress
from functools import partial
from typing import Any

import msgspec
from sqlalchemy import Connection, delete, select, update

from playhall.accounts.personal_data import Erased
from playhall.accounts.tables import Account, AccountRow
from playhall.events import Events
from playhall.rooms.directory import Rooms
from playhall.rooms.members import MemberLeft
from playhall.rooms.model import Room
from playhall.rooms.tables import RoomRow
from playhall.storage.database import Database
from playhall.tasks import Tasks
from playhall.turns import edit_store, packing, steps, traces, vocabulary
from playhall.turns.edit_store import EditRow
from playhall.turns.erasing import MatchEraser
from playhall.turns.feed import FeedRow
from playhall.turns.model import Json
from playhall.turns.redaction import Person
from playhall.turns.registry import Turns
from playhall.turns.service import StepStored
from playhall.turns.step_erasing import erase_steps
from playhall.turns.store import MatchRow

_TRIES_WITHOUT_LOCK = 3
_DAMAGED = (msgspec.DecodeError, LookupError, TypeError, AttributeError)


class _Ending(msgspec.Struct):
    round: int
    outcome: Any


class _Ended(msgspec.Struct):
    """As much of a stored record as a result needs, so that its state is skipped."""

    record: _Ending


class MatchData:
    """Works on the rows, a room at a time, and computes off the serving thread."""

    def __init__(
        self, database: Database, rooms: Rooms, turns: Turns, tasks: Tasks, events: Events
    ) -> None:
        """``turns`` has the games whose rules can vouch for a changed state."""
        self._database = database
        self._rooms = rooms
        self._turns = turns
        self._tasks = tasks
        self._events = events

    def room_ids(self, account_id: int) -> list[str]:
        """Where an account has sat, or been heard."""
        with self._database.reading() as session:
            return traces.rooms_of(session, account_id)

    def names(self, account_id: int) -> list[str]:
        """See ``PersonalData``."""
        with self._database.reading() as session:
            return traces.names_of(session, account_id)

    def is_shared(self, room_id: str, account_id: int) -> bool:
        """See ``PersonalData``."""
        with self._database.reading() as session:
            return any(each.account_id != account_id for each in traces.in_room(session, room_id))

    def export(self, account: Account) -> list[Json]:
        """Each match that it sat in, with its own row of each result."""
        played = []
        for room in self._each(self.room_ids(account.id)):
            with self._database.reading() as session:
                own = [t for t in traces.in_room(session, room.id) if t.account_id == account.id]
            played.append(
                {
                    "room": {"id": room.id, "game": room.game, "name": room.name},
                    "names": [trace.text for trace in own if trace.text and not trace.is_line],
                    "lines": [trace.text for trace in own if trace.is_line],
                    "results": self._results(room, account.id),
                }
            )
        return played

    def rename(self, erased: Erased) -> None:
        """Put the alias in its matches as they stand, so that leaving them repeats no name."""
        for room in self._each(self._all_room_ids(erased.id)):
            self._rewrite_record(room, self._eraser(room, erased), vacate=False)

    def erase(self, erased: Erased) -> None:
        """Take it out of its matches and their replays. It has been put out of their rooms."""
        for room in self._each(self._all_room_ids(erased.id)):
            if _is_seated(self._saved(room), erased.id):  # a crash cut its leaving short
                self._events.publish(MemberLeft(room, erased.id))
            eraser = self._eraser(room, erased)
            self._rewrite_record(room, eraser, vacate=True)
            erase_steps(self._database, self._tasks, room.id, eraser)
            with self._database.writing() as session:
                session.execute(delete(FeedRow).filter_by(room_id=room.id))
        with self._database.writing() as session:
            traces.remove(session, erased.id)

    def _all_room_ids(self, account_id: int) -> list[str]:
        """With those that it made, since a state may have its room's name."""
        made = select(RoomRow.id).join(MatchRow).where(RoomRow.maker_id == account_id)
        with self._database.reading() as session:
            return list({*session.scalars(made), *traces.rooms_of(session, account_id)})

    def _each(self, room_ids: list[str]) -> Iterator[Room]:
        for room_id in room_ids:
            time.sleep(0)  # other clients' turn
            if room := self._rooms.get(room_id):
                yield room

    def _saved(self, room: Room) -> str:
        with self._database.reading() as session:
            return session.scalar(select(MatchRow.record).filter_by(room_id=room.id)) or ""

    def _eraser(self, room: Room, erased: Erased) -> MatchEraser:
        runner = self._turns.get(room.game)
        game = runner.game if runner else None
        source = vocabulary.source_of(room.game, game)
        words = self._tasks.offload(partial(vocabulary.words_in, source)) if source else None
        lists = (
            option for option in self._rooms.options_of(room).values() if isinstance(option, list)
        )
        if listed := {str(word).casefold() for option in lists for word in option}:
            words = (words or frozenset()) | listed
        with self._database.reading() as session:
            own = (t for t in traces.in_room(session, room.id) if t.account_id == erased.id)
        lines = {trace.text.strip() for trace in own if trace.is_line}
        return MatchEraser(game, Person(erased.id, erased.alias, set(erased.names), lines, words))

    def _rewrite_record(self, room: Room, eraser: MatchEraser, *, vacate: bool) -> None:
        """A match that keeps changing meanwhile is at last rewritten under its lock."""
        own = MatchRow.room_id == room.id
        rewrite = partial(_rewritten_with_edits, eraser, self._others(room, eraser), vacate)
        for tries_left in reversed(range(_TRIES_WITHOUT_LOCK)):
            with self._database.snapshot() as db:
                saved = db.scalar(select(MatchRow.record).where(own)) or ""
                edits = _edits_of(db, room, saved)
            result = self._tasks.offload(partial(rewrite, saved, edits))
            if result is None:
                return
            with self._between_changes(room), self._database.writing() as session:
                latest = session.scalar(select(MatchRow.record).where(own).with_for_update()) or ""
                if latest != saved:
                    edits = [] if tries_left else _edits_of(session.connection(), room, latest)
                    result = None if tries_left else rewrite(latest, edits)
                if result:
                    session.execute(update(MatchRow).where(own).values(record=result[0]))
                    session.execute(delete(EditRow).filter_by(room_id=room.id))
            if result:
                # The feed has no such step, so each connection is sent its whole view again.
                self._events.publish(StepStored(room.game, room.id, result[1]))
                return

    @contextmanager
    def _between_changes(self, room: Room) -> Iterator[None]:
        """A change that gives way does not hold SQLite's lock throughout."""
        live = self._turns.get(room.game) and self._turns.service(room.game).live.of(room)
        with live.lock if live else nullcontext():
            yield

    def _others(self, room: Room, eraser: MatchEraser) -> set[str]:
        """The names of all the others who have sat there, which its state may still have."""
        with self._database.reading() as session:
            theirs = [
                trace
                for trace in traces.in_room(session, room.id)
                if trace.account_id != eraser.person.account_id and not trace.is_line
            ]
            unnamed = AccountRow.id.in_({trace.account_id for trace in theirs if not trace.text})
            names = session.scalars(select(AccountRow.name).where(unnamed))
            return {*names, *(trace.text for trace in theirs if trace.text)}

    def _ends(self, room: Room) -> Iterator[bytes | str]:
        """The record that each kept round ended with, and then the present one."""
        with self._database.snapshot() as db:
            numbers = steps.rounds(db, room.id)
        for number in numbers:
            with self._database.snapshot() as db:
                run = steps.RoundSteps(db, room.id, number).run_to()
            with suppress(*packing.UNREADABLE):
                yield self._tasks.offload(partial(packing.unpack_last, run)) or b""
        yield self._saved(room)

    def _results(self, room: Room, account_id: int) -> list[Json]:
        results = {}
        for saved in self._ends(room):
            with suppress(*_DAMAGED):
                record = msgspec.json.decode(saved, type=_Ended).record
                outcome = record.outcome
                for row in outcome["standings"]:
                    if row["accountId"] == account_id:
                        results[record.round, row["seat"]] = {
                            "round": record.round,
                            "won": row["seat"] in outcome["winners"],
                            "draw": outcome["draw"],
                            "players": len(outcome["standings"]),
                            **row,
                        }
        return list(results.values())


def _is_seated(saved: str, account_id: int) -> bool:
    with suppress(*_DAMAGED):
        seats = msgspec.json.decode(saved)["record"]["seats"]
        return any(seat["account_id"] == account_id for seat in seats)
    return False


def _edits_of(db: Connection, room: Room, saved: str) -> list[list[bytes]]:
    """None are given of a state that has lost some."""
    with suppress(*_DAMAGED):
        if head := edit_store.head_in(saved.encode()):
            return edit_store.read_at_once(db, room.id, head.edits)
    return []


def _rewritten_with_edits(
    eraser: MatchEraser, others: set[str], vacate: bool, saved: str, edits: list[list[bytes]]
) -> tuple[str, int] | None:
    """Edits are folded into the record even if that needs no change: old ones may have a name."""
    whole = saved
    with suppress(*_DAMAGED):
        if head := edit_store.head_in(saved.encode()):
            whole = edit_store.whole_record(head, edits).decode()
    is_head = vacate and edit_store.is_head(saved.encode())
    return _rewritten(eraser, others, vacate, whole) or ((whole, 0) if is_head else None)


def _rewritten(
    eraser: MatchEraser, others: set[str], vacate: bool, saved: str
) -> tuple[str, int] | None:
    """The record as one more step would leave it, and that step's number."""
    account_id = eraser.person.account_id
    erased = eraser.erase(saved.encode(), others=others)
    if not (erased or (vacate and _is_seated(saved, account_id))):
        return None
    text = erased[0].decode() if erased else saved
    with suppress(*_DAMAGED):
        stored = msgspec.json.decode(text)
        record = stored["record"]
        for seat in record["seats"] if vacate else ():  # where no rules were there to end it
            if seat["account_id"] == account_id:
                seat["account_id"], seat["away_since"] = None, record["at"]
        record["step"] += 1
        return msgspec.json.encode(stored).decode(), record["step"]
    return text, 0
