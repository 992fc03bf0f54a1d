"""A game with its seats and its clock, at one moment. No I/O: the runner stores what comes out.

``seating`` changes who is in it, and ``due`` makes the moves that nobody sends.
"""

import logging
import math
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from functools import partial
from random import Random
from typing import Generic, NamedTuple

import msgspec

from playhall.refusals import Code, Refusal
from playhall.tasks import GameTime
from playhall.turns import record as records
from playhall.turns.clock import Timeouts
from playhall.turns.model import (
    HOLD_BACK,
    Event,
    Move,
    Phase,
    Said,
    Seat,
    State,
    Status,
    TurnGame,
)
from playhall.turns.record import Record, RulesError
from playhall.turns.snapshots import Snapshot, as_sent, outcome_at, status_of

log = logging.getLogger(__name__)
TOO_LATE = "TOO_LATE"


class Step(msgspec.Struct, frozen=True):
    """One change: its events, and the record as it left it. ``in_play`` ones make the replay."""

    number: int
    round: int
    events: list[Event]
    saved: bytes
    deadline: float | None
    in_play: bool = False


class BotTurn(NamedTuple):
    """A computer player's chance to move. It has passed once any of these has changed."""

    seat: int
    level: str
    wait_number: int
    last_step: int


class Decision(NamedTuple):
    """What a computer player made of the match as of ``step``: a command, or an error."""

    step: int
    command: object = None
    error: Exception | None = None


class Match(Generic[State]):
    """Each change adds to ``steps``, once it is known that it can be stored and shown.

    When a player's command raises, throw the match away. What the server does by itself has nobody
    to be refused to: a step of that kind that fails is undone and logged, and the rest stand.
    For a test, ``raises_faults`` has it raise too.

    ``decisions`` are handed in, since nobody thinks inside a match. One is removed when it is used.
    """

    def __init__(
        self,
        game: TurnGame[State],
        saved: bytes,
        timeouts: Timeouts,
        random: Random,
        time: GameTime,
    ) -> None:
        """Open a stored record."""
        self.game = game
        self.record: Record[State] = self._open(saved)
        self.status: Status = status_of(game, self.record)
        self.timeouts = timeouts
        self.random = random
        self.time = time
        self.now = time.now
        self.steps: list[Step] = []
        self.snapshots: dict[int, Snapshot[State]] = {}
        self.decisions: dict[BotTurn, Decision] = {}
        self.has_command = False
        self.raises_faults = False
        self.opened = self._saved = saved
        self._gathered: list[Event] | None = None

    @property
    def awaited(self) -> list[Seat]:
        """Whoever holds the game up."""
        numbers = self.status.awaited
        return [seat for seat in self.record.seats if seat.number in numbers]

    @property
    def deadlines(self) -> dict[int, float]:
        """See ``Clock.deadlines``. A pause leaves only a wait that ends as soon as it begins."""
        wait, awaited = self.status.wait, self.awaited
        if self.time.is_paused and wait and (awaited or wait.seconds != 0):
            return {}
        return self.record.clock.deadlines(wait, awaited, self.timeouts)

    def seat(self, number: int | None) -> Seat | None:
        """The seat with this number, if it has not ended."""
        for seat in self.record.seats:
            if seat.number == number:
                return seat
        return None

    def look(self) -> Step:
        """The match as it stands, as a step in which nothing happened."""
        return Step(self.record.step, self.record.round, [], self._saved, self._deadline())

    def act(self, seat: int, command: object, wait_number: int | None = None) -> None:
        """Apply a player's command, unless it was meant for a wait that has passed."""
        if self.record.is_abandoned:
            raise Refusal(Code.INVALID, "This round could not go on. Ask for a rematch.")
        if wait_number not in {None, self.record.clock.number}:
            raise Refusal(TOO_LATE, "The game moved on before that arrived. Look again.")
        self.has_command = True
        self.apply(seat, command)

    def hear(self, number: int, text: str, key: str | None = None) -> bool:
        """Show the rules a line of chat, and say whether they hold it back.

        One that changes nothing and has no events is no step.
        """
        seat, state = self.seat(number), self.record.state
        if not self.game.hears_chat or self.record.is_abandoned:
            return False
        if seat and seat.last_said and seat.last_said[0] == key:
            return seat.last_said[1]
        before = msgspec.json.encode(state)
        given = self.ask_rules(number, Said(text))
        events = [event for event in given if event is not HOLD_BACK]
        is_held = len(events) < len(given)
        if events or msgspec.json.encode(state) != before:
            self.has_command = True
            if seat:
                seat.last_said = (key, is_held) if key else None
            self.note_move(number)
            self.step(events)
        return is_held

    def apply(self, number: int, command: object) -> None:
        """Give the rules a command, from a player or from the server."""
        self.note_move(number)
        self.step(self.ask_rules(number, command))

    def ask_rules(self, number: int, command: object) -> list[Event]:
        """Let the rules change the state. Call ``step`` next."""
        # Rules that have nothing to tell need not be a generator.
        return list(self.game.apply(self.record.state, command, Move(number, self.random)) or ())

    def step(self, happening: Iterable[Event]) -> None:
        """Make a step of the state as the rules have left it, or raise ``RulesError``."""
        if self._gathered is not None:
            self._gathered.extend(happening)
            return
        events, record, before = as_sent(list(happening)), self.record, self.status
        self.status = status_of(self.game, record)
        number = record.clock.number
        record.clock.follow(self.status.wait, self.now)
        self._count_step()
        # Where several choose at once, one's choice does not make the others pause again.
        is_shared = len(before.awaited) > 1 or len(self.status.awaited) > 1
        if record.clock.number != number if is_shared else events:
            record.told_at = self.now
        record.outcome = outcome_at(record, self.status)
        saved, snapshot = self._seal()
        if snapshot.status != self.status:
            raise RulesError(f"{self.game.name}: the status would change when the state is loaded")
        snapshot.check_views()
        self.snapshots[record.step] = snapshot
        in_play = bool(events) and Phase.PLAYING in {before.phase, self.status.phase}
        self._add_step(events, saved, in_play=in_play)

    @contextmanager
    def as_one_step(self) -> Iterator[None]:
        """Check several commands' state only once, at the end. The status is stale until then."""
        self._gathered = gathered = list[Event]()
        try:
            yield
        finally:
            self._gathered = None
        self.step(gathered)

    def touch(self) -> None:
        """Make a step in which the rules had no part, so that everyone looks again."""
        record = self.record
        if record.step == 0:  # the state is as ``begin`` made it, and has yet to be shown
            self.step(())
        else:
            self._count_step()
            self._add_step([], self._seal_unchecked(), in_play=False)

    def attempt(
        self,
        what: str,
        change: Callable[[], None],
        expected: tuple[type[Exception], ...] = (),
    ) -> bool:
        """Make a change, or if it fails put everything back. Log a fault that is not expected."""
        game, count = self.game, len(self.steps)
        before = self._set_aside(), self.status, self._saved
        try:
            change()
        except Exception as error:
            if not isinstance(error, expected):
                if self.raises_faults:
                    error.add_note(f"In {game.name}, {what} failed.")
                    raise
                log.exception("In %s, %s failed and is undone", game.name, what)
            restored, self.status, self._saved = before
            self.record = restored()
            for step in self.steps[count:]:
                self.snapshots.pop(step.number, None)
            del self.steps[count:]
            return False
        return True

    def note_move(self, number: int) -> None:
        """Keep a seat's clock and absences in step with a move that is made by it, or for it."""
        clock, seat = self.record.clock, self.seat(number)
        if seat is None:
            return
        if seat.reviewing_until is not None:
            if seat.number in self.status.awaited:  # a turn of several moves keeps its whole time
                clock.restart(max(clock.started, min(seat.reviewing_until, self.now)))
            seat.reviewing_until = None
        seat.last_step, seat.moved_at = self.record.step + 1, self.now
        if seat.away_since is None:
            for other in self.record.seats:
                other.is_skipped = other.has_missed_turn
        else:  # the server is acting for it
            seat.is_skipped = False
            seat.has_missed_turn |= self.status.phase is Phase.PLAYING

    def _open(self, saved: bytes) -> Record[State]:
        return records.decode(self.game, saved)

    def _set_aside(self) -> Callable[[], Record[State]]:
        """Gives a way back to the record as it is now."""
        return partial(records.decode, self.game, records.encode_unchecked(self.game, self.record))

    def _seal(self) -> tuple[bytes, Snapshot[State]]:
        """What is to be stored, and a copy that later changes leave alone."""
        saved, loaded = records.encode_and_load(self.game, self.record)
        return saved, Snapshot(self.game, loaded)

    def _seal_unchecked(self) -> bytes:
        return records.encode_unchecked(self.game, self.record)

    def _count_step(self) -> None:
        record = self.record
        record.step += 1
        record.at, record.lag, record.is_paused = self.time

    def _deadline(self) -> float | None:
        """The last of them, so that one who is away does not shorten what the others are shown."""
        last = max(self.deadlines.values(), default=math.inf)
        return None if last == math.inf else last + self.time.lag

    def _add_step(self, events: list[Event], saved: bytes, *, in_play: bool) -> None:
        record, self._saved = self.record, saved
        self.steps.append(Step(record.step, record.round, events, saved, self._deadline(), in_play))
