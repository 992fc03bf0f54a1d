"""Makes every change to a match the same way: lock, apply, store, commit, and only then tell."""

import logging
from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager, suppress
from dataclasses import dataclass, field, replace
from random import Random, SystemRandom
from typing import Generic, NamedTuple

import msgspec
from sqlalchemy import Connection

from playhall.events import ClusterEvent
from playhall.refusals import Damaged, Refusal, Unavailable
from playhall.rooms.directory import set_progress
from playhall.rooms.member_store import set_to_move
from playhall.rooms.model import Room, RoomProgressed, Use
from playhall.rooms.results import ResultStored
from playhall.turns import due, feed, seating, steps, store, traces
from playhall.turns import record as records
from playhall.turns.clock import Timeouts
from playhall.turns.dependencies import Dependencies
from playhall.turns.live import LiveMatch, LiveMatches
from playhall.turns.match import Match, Step
from playhall.turns.model import MatchFinished, Phase, Presence, Report, State, TurnGame
from playhall.turns.record import RulesError
from playhall.turns.snapshots import Snapshot
from playhall.turns.thinking import Thinking
from playhall.turns.updates import Participant, StepUpdates, presence_of

log = logging.getLogger(__name__)
_RETRY_SECONDS = 5
_OUTAGE_RETRY_SECONDS = 1


@dataclass(frozen=True)
class StepStored(ClusterEvent):
    """For the processes that have a connection to show the step to."""

    game: str
    room_id: str
    number: int


@dataclass
class Change(Generic[State]):
    """A match inside its transaction, and who its participants will be if that commits."""

    room: Room
    match: Match[State]
    participants: list[Participant]
    greetings: list[tuple[Participant, Step]] = field(default_factory=list)
    use: Use = Use.NONE
    lines: list[traces.Trace] = field(default_factory=list)
    has_stored_result: bool = False

    def greet(self, participant: Participant) -> None:
        """Add a connection, whose first update is of the latest step."""
        self.participants.append(participant)
        latest = self.match.steps[-1] if self.match.steps else self.match.look()
        self.greetings.append((participant, latest))


class Outline(NamedTuple):
    """What the room's listing shows of a match."""

    phase: Phase
    round: int
    to_move: frozenset[int]
    wait_number: int
    is_wait_shared: bool
    people: frozenset[traces.Trace]
    report: Report | None

    @classmethod
    def of(cls, match: Match[State]) -> "Outline":
        """As it stands."""
        phase, record = match.status.phase, match.record
        awaited = match.awaited if phase is Phase.PLAYING else []
        to_move = frozenset(seat.account_id for seat in awaited if seat.account_id)
        return cls(
            phase,
            record.round,
            to_move,
            record.clock.number,
            len(awaited) > 1,
            traces.of_seats(record),
            match.game.report(record.state) if match.game.report else None,
        )

    def has_ended_since(self, before: "Outline") -> bool:
        """Whether a round is newly over."""
        was_over = before.phase is Phase.OVER and before.round == self.round
        return self.phase is Phase.OVER and not was_over

    def new_report(self, before: "Outline") -> Report | None:
        """That of a host's game that has newly ended."""
        is_known = self.report and before.report and self.report.number == before.report.number
        return None if is_known else self.report

    def newly_to_move(self, before: "Outline") -> frozenset[int]:
        """The accounts whose turn has come."""
        is_new_wait = self.is_wait_shared and self.wait_number != before.wait_number
        return self.to_move if is_new_wait else self.to_move - before.to_move


def _has_progressed(change: Change[State], before: Outline, after: Outline) -> bool:
    return after.phase is not before.phase or change.use > change.room.use


class MatchService(Generic[State]):
    """No process owns a match: its row's lock orders the changes, wherever they are made."""

    def __init__(self, deps: Dependencies, game: TurnGame[State]) -> None:
        """Open nothing until it is asked for."""
        self.random: Random = SystemRandom()
        self.live = LiveMatches(deps.tasks, self.advance)
        self._deps = deps
        self._game = game
        self._thinking = Thinking(deps.workers, self.live)
        self._timeouts = Timeouts(deps.limits.away_seconds, deps.limits.bot_pause_ms / 1000)

    @contextmanager
    def changing(self, live: LiveMatch) -> Iterator[Change[State]]:
        """A transaction on a match. If the block raises, nothing has happened."""
        try:
            with live.lock:
                with self._transaction(live) as db:
                    match = self._catch_up(db, live, lock=True)
                    before = Outline.of(match)
                    # This finds nothing, unless a crash or a failed write hid a departure.
                    self.set_presence(match, live.participants, is_late=True)
                    if match.record.is_paused != match.time.is_paused:
                        match.touch()
                    change = Change(live.room, match, list(live.participants))
                    seats = list(match.record.seats)
                    yield change
                    if change.participants != live.participants or match.record.seats != seats:
                        self.set_presence(match, change.participants)
                    due.settle(match)
                    after = Outline.of(match)
                    is_watched = self._store(db, live, change, before, after)
                self._queue_steps(live, change)
            if is_watched:
                stored = StepStored(self._game.name, live.room.id, match.record.step)
                self._deps.events.publish(stored)
        finally:
            live.deliver()
        self._follow_up(live, change, before, after)

    def set_presence(
        self, match: Match[State], participants: Sequence[Participant], *, is_late: bool = False
    ) -> None:
        """Tell a match who is connected, here and to the other processes that are alive."""
        bus, presence, present = self._deps.bus, presence_of(participants), {}
        if bus.is_shared:
            others = {n: theirs for n, theirs in match.record.present.items() if n != bus.node}
            present = {n: theirs for n, theirs in others.items() if not bus.is_lost(n)}
            present |= {bus.node: presence} if participants else {}
            presence = Presence(
                {account: name for r in present.values() for account, name in r.accounts.items()},
                frozenset(guest for r in present.values() for guest in r.guests),
            )
            # A guest is known only by its connection, which lasts as long as its process does.
            for node, theirs in others.items():
                if node not in present and theirs.guests and not self._deps.stalls.is_dead(node):
                    present[node] = theirs
        # If everyone went in a crash, the clock gives back the time since the last change.
        is_deserted = is_late and not (presence.accounts or presence.guests)
        at, is_watched = match.record.at if is_deserted else None, bool(participants or present)
        seating.set_presence(match, presence, at, present, is_watched=is_watched)

    def advance(self, live: LiveMatch) -> None:
        """Make the moves that are due, as every change does at its end."""
        try:
            with self.changing(live):
                pass
        except Unavailable:
            self.retry_later(live, _OUTAGE_RETRY_SECONDS)
        except Exception as error:
            if not isinstance(error, Refusal):
                log.exception("The game %r could not move on", live.room.name)
            with live.lock:
                live.due_at, live.needs_retry = self._deps.tasks.time() + _RETRY_SECONDS, False
                self.live.track(live)

    def retry_later(
        self, live: LiveMatch, seconds: float = 0, without: Participant | None = None
    ) -> None:
        """Have a match advanced later, dropping a connection now without telling the match."""
        with live.lock:
            live.participants = [other for other in live.participants if other is not without]
            live.due_at, live.needs_retry = self._deps.tasks.time() + seconds, True
            self.live.track(live)

    def show_steps(self, room_id: str, newest: int) -> None:
        """Deliver the steps that another process has made."""
        live = self.live.get(room_id)
        if live and live.step < newest:
            # If the room is gone or the database away, its deletion or the poll will follow.
            with suppress(Refusal), live.lock, self._deps.database.reading() as session:
                self._catch_up(session.connection(), live)
            live.deliver()

    def read(self, room_id: str) -> Match[State]:
        """As ``load``, outside any transaction."""
        with self._deps.database.reading() as session:
            return self.load(session.connection(), room_id)

    def load(self, db: Connection, room_id: str, *, lock: bool = False) -> Match[State]:
        """A room's match, as of now."""
        saved = store.load(db, room_id, lock=lock)
        try:
            return self.match_of(saved)
        except (msgspec.DecodeError, ValueError, RulesError, LookupError) as error:
            raise Damaged(room_id, error) from error

    def match_of(self, saved: bytes) -> Match[State]:
        """A stored match, as of now."""
        return Match(self._game, saved, self._timeouts, self.random, self._deps.policy.game_time())

    def _transaction(self, _live: LiveMatch) -> AbstractContextManager[Connection]:
        return self._deps.database.transaction()

    def _store(
        self,
        db: Connection,
        live: LiveMatch,
        change: Change[State],
        before: Outline,
        after: Outline,
    ) -> bool:
        """Says whether another process has a connection to show the new steps to."""
        match, room_id = change.match, change.room.id
        if not match.steps:
            return False
        record, now = match.record, self._deps.tasks.time()
        attended = record.clock.resting_since is None or bool(record.present)
        store.save(db, room_id, match.steps[-1].saved, attended=attended)
        traces.add(db, room_id, [*after.people - before.people, *change.lines])
        if self._game.keeps_replays:
            in_play = [step for step in match.steps if step.in_play]
            steps.keep(db, room_id, in_play, (live.replayed, match.opened))
            live.replayed = in_play[-1].saved if in_play else live.replayed
        if after.has_ended_since(before):
            change.has_stored_result = store.keep_result(db, change.room, match, now)
        elif report := after.new_report(before):
            change.has_stored_result = store.keep_report(db, change.room, report, now)
        if after.round != before.round:
            steps.forget_old_rounds(db, room_id, after.round)
        if _has_progressed(change, before, after):
            # Were the server to die before deleting it, a room that is gone expires as one over.
            listed = Phase.OVER if after.phase is Phase.GONE else after.phase
            set_progress(db, room_id, listed, max(change.use, Use.PLAYED), now)
        if after.to_move != before.to_move:
            set_to_move(db, room_id, after.to_move)
        if is_watched := bool(record.present.keys() - {self._deps.bus.node}):
            feed.add(db, room_id, match.steps)
        return is_watched

    def _queue_steps(self, live: LiveMatch, change: Change[State]) -> None:
        match, now = change.match, self._deps.tasks.time()
        self._note_progress(live, match)
        shown = {step.number: step for _, step in change.greetings}
        shown |= {step.number: step for step in match.steps}
        first_new = match.steps[0].number if match.steps else match.record.step + 1
        starts = {participant: step.number for participant, step in change.greetings}
        for number, step in sorted(shown.items()):
            if audience := [a for a in change.participants if number >= starts.get(a, first_new)]:
                at_hand = match.snapshots.get(number)
                if at_hand is None and number == match.record.step:
                    at_hand = Snapshot(self._game, match.record)
                live.queue(StepUpdates(self._game, live.room, step, now, at_hand), audience)
        live.participants, live.needs_retry = change.participants, False
        self._follow(live, match)

    def _catch_up(self, db: Connection, live: LiveMatch, *, lock: bool = False) -> Match[State]:
        """Load a match, and queue the steps that others have made, or else the whole view."""
        match = self.load(db, live.room.id, lock=lock)
        match.decisions = dict(live.decisions)
        if not live.participants or live.step >= match.record.step:
            return match
        missed = self._missed(db, live, match)
        self._note_progress(live, match)
        for step in missed or [match.look()]:
            at_hand = match.snapshots.get(step.number)
            updates = StepUpdates(self._game, live.room, step, self._deps.tasks.time(), at_hand)
            updates.follows_gap = not missed
            live.queue(updates, live.participants)
        self._follow(live, match)
        return match

    def _missed(self, db: Connection, live: LiveMatch, match: Match[State]) -> list[Step] | None:
        return feed.between(db, live.room.id, live.step, match.record.step)

    def _follow(self, live: LiveMatch, match: Match[State]) -> None:
        """Get ready for what comes next."""
        if not live.needs_retry:
            due_at = due.due_at(match)
            live.due_at = None if due_at is None else due_at + match.time.lag
        self.live.track(live)
        self._thinking.follow(live, match)
        if self._game.relay:
            live.latest = Snapshot(self._game, records.decode(self._game, match.look().saved))

    def _note_progress(self, live: LiveMatch, match: Match[State]) -> None:
        live.step = match.record.step
        if live.room.phase != match.status.phase:
            live.room = replace(live.room, phase=match.status.phase)

    def _follow_up(
        self, live: LiveMatch, change: Change[State], before: Outline, after: Outline
    ) -> None:
        deps, room = self._deps, live.room
        if account_ids := after.newly_to_move(before):
            notice = {"type": "your-turn", "room": deps.listing.summary(room)}
            for account_id in account_ids:
                deps.broker.to_account(account_id, notice)
        if after.has_ended_since(before):
            record = change.match.record
            finished = MatchFinished(room.game, room.id, record.round, record.seats, record.outcome)
            deps.events.publish(finished)
        if change.has_stored_result:
            deps.events.publish(ResultStored(room))
        with suppress(Unavailable):  # the move is stored, and a room that is gone will expire
            if after.phase is Phase.GONE:
                deps.rooms.delete(room)
                return
            if _has_progressed(change, before, after):
                deps.events.publish(RoomProgressed(room.id, room.game, max(change.use, Use.PLAYED)))
            if self._game.status:
                deps.stand_ins.update(live.room)
