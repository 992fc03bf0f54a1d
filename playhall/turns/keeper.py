"""Makes every change to a match the same way: lock, apply, store, commit, and only then tell."""

import logging
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from random import Random, SystemRandom
from typing import Generic
from weakref import WeakValueDictionary

from sqlalchemy import Connection

from playhall.hall import Hall
from playhall.rooms import listing
from playhall.rooms.directory import Room, set_phase
from playhall.rooms.members import set_to_move
from playhall.turns import store
from playhall.turns.clock import Patience
from playhall.turns.match import Match, Step
from playhall.turns.model import Phase, State, TurnGame
from playhall.turns.sights import Attendee, Scene
from playhall.turns.table import Table, roll_of

log = logging.getLogger(__name__)
_RETRY_SECONDS = 5


@dataclass
class Change(Generic[State]):
    """A match inside its transaction, and who will be at its table if that commits."""

    room: Room
    match: Match[State]
    attendees: list[Attendee]
    greetings: list[tuple[Attendee, Step]] = field(default_factory=list)

    def greet(self, attendee: Attendee) -> None:
        """Add a connection, whose first sight is of the latest step."""
        self.attendees.append(attendee)
        latest = self.match.steps[-1] if self.match.steps else self.match.look()
        self.greetings.append((attendee, latest))


class Keeper(Generic[State]):
    """Holds a ``Table`` for each room in use, and one task that fires their deadlines."""

    def __init__(self, hall: Hall, game: TurnGame[State]) -> None:
        """Open nothing until it is asked for."""
        limits = hall.settings.limits
        self.random: Random = SystemRandom()
        self._hall = hall
        self._game = game
        self._patience = Patience(limits.away_seconds, limits.bot_pause_ms / 1000)
        # A table lives while somebody is at it, or a change to it is under way.
        self._tables: WeakValueDictionary[str, Table] = WeakValueDictionary()
        self._attended: set[Table] = set()
        self._lock = threading.Lock()
        self._next_due: float | None = None
        self._wake = hall.tasks.loop(self._fire_due)

    def table(self, room: Room) -> Table:
        """The one table of a room."""
        with self._lock:
            return self._tables.setdefault(room.id, Table(room))

    def table_in_use(self, room_id: str) -> Table | None:
        """A room's table, if anyone is at it."""
        return self._tables.get(room_id)

    def attended(self) -> list[Table]:
        """The tables that somebody is at."""
        with self._lock:
            return list(self._attended)

    @contextmanager
    def changing(self, table: Table) -> Iterator[Change[State]]:
        """A transaction on a match. If the block raises, nothing has happened."""
        with table.lock:
            with self._hall.database.transaction() as db:
                match = self.match_of(store.load(db, table.room.id, lock=True))
                before = match.status.phase, match.record.round, _to_move(match)
                # This finds nothing, unless a crash or a failed write hid a departure.
                match.call_roll(roll_of(table.attendees), at=match.record.at)
                change = Change(table.room, match, list(table.attendees))
                yield change
                match.call_roll(roll_of(change.attendees))
                match.settle()
                self._store(db, table.room.id, match, *before)
            self._line_up(table, change)
        table.deliver()
        self._follow_up(table.room, match, was_to_move=before[2])

    def forget(self, table: Table, attendee: Attendee) -> None:
        """Drop a connection without telling the match."""
        with table.lock:
            table.attendees = [other for other in table.attendees if other is not attendee]
            table.due_at = self._hall.tasks.time() + _RETRY_SECONDS
            self._note_attendance(table)

    def match_of(self, saved: bytes) -> Match[State]:
        """A stored match, as of now."""
        return Match(self._game, saved, self._patience, self.random, self._hall.tasks.time())

    def _store(
        self,
        db: Connection,
        room_id: str,
        match: Match[State],
        phase: Phase,
        of_round: int,
        to_move: int | None,
    ) -> None:
        if not match.steps:
            return
        attended = match.record.clock.resting_since is None
        store.save(db, room_id, match.steps[-1].saved, attended=attended)
        if self._game.keeps_replays:
            store.keep_steps(db, room_id, (step for step in match.steps if step.in_play))
        if match.record.round != of_round:
            store.forget_old_rounds(db, room_id, match.record.round)
        if match.status.phase is not phase:
            # Were the server to die before deleting it, a room that is gone expires as one over.
            listed = Phase.OVER if match.status.phase is Phase.GONE else match.status.phase
            set_phase(db, room_id, listed, self._hall.tasks.time())
        if _to_move(match) != to_move:
            set_to_move(db, room_id, _to_move(match))

    def _line_up(self, table: Table, change: Change[State]) -> None:
        match, now = change.match, self._hall.tasks.time()
        table.room = replace(table.room, phase=match.status.phase)
        steps = {step.number: step for _, step in change.greetings}
        steps |= {step.number: step for step in match.steps}
        first_new = match.steps[0].number if match.steps else match.record.step + 1
        starts = {attendee: step.number for attendee, step in change.greetings}
        for number, step in sorted(steps.items()):
            if audience := [a for a in change.attendees if number >= starts.get(a, first_new)]:
                table.queue(Scene(self._game, table.room, step, now), audience)
        table.attendees, table.due_at = change.attendees, match.due_at
        self._note_attendance(table)

    def _note_attendance(self, table: Table) -> None:
        """With the table's lock held: keep it while it has anyone, and watch its deadline."""
        with self._lock:
            (self._attended.add if table.attendees else self._attended.discard)(table)
            due, planned = table.due_at, self._next_due
            is_sooner = due is not None and (planned is None or due < planned)
            if is_sooner:
                self._next_due = due
        if is_sooner:
            self._wake()

    def _follow_up(self, room: Room, match: Match[State], was_to_move: int | None) -> None:
        hall, to_move = self._hall, _to_move(match)
        if match.status.phase is Phase.GONE:
            hall.rooms.delete(room)
        elif to_move is not None and to_move != was_to_move:
            hall.broker.to_account(
                to_move, {"type": "your-turn", "room": listing.signpost(hall, room)}
            )

    def _fire_due(self) -> float | None:
        clock = self._hall.tasks.time
        for table in self.attended():
            if table.due_at is not None and table.due_at <= clock():
                try:
                    with self.changing(table):
                        pass  # every change ends with the moves that are due
                except Exception:
                    log.exception("The game %r could not move on", table.room.name)
                    table.due_at = clock() + _RETRY_SECONDS
        with self._lock:
            dues = [due for table in self._attended if (due := table.due_at) is not None]
            soonest = self._next_due = min(dues, default=None)
        return None if soonest is None else max(soonest - clock(), 0.001)


def _to_move(match: Match[State]) -> int | None:
    seat = match.awaited
    return seat.account_id if seat and match.status.phase is Phase.PLAYING else None
