"""A game with its seats and its clock, at one moment. No I/O: the runner stores what comes out."""

import itertools
import logging
from collections.abc import Iterable, Mapping
from random import Random
from typing import Any, Generic

import msgspec

from playhall.refusals import Code, Refusal
from playhall.turns import record as records
from playhall.turns.clock import Patience
from playhall.turns.model import (
    NOBODY,
    Event,
    Joined,
    Left,
    Move,
    Phase,
    Roll,
    Seat,
    State,
    Status,
    TimedOut,
    TurnGame,
)
from playhall.turns.record import Record

log = logging.getLogger(__name__)
_MOST_STEPS_AT_ONCE = 100


class Step(msgspec.Struct, frozen=True):
    """One change: its events, and the record as it left it. ``in_play`` ones make the replay."""

    number: int
    round: int
    events: list[Event]
    saved: bytes
    deadline: float | None
    in_play: bool = False


class Match(Generic[State]):
    """Each change adds to ``steps``. After a refusal, throw the match away."""

    def __init__(
        self, game: TurnGame[State], saved: bytes, patience: Patience, random: Random, now: float
    ) -> None:
        """Open a stored record."""
        self.record: Record[State] = records.decode(game, saved)
        self.status: Status = game.status(self.record.state)
        self.steps: list[Step] = []
        self._game = game
        self._saved = saved
        self._patience = patience
        self._random = random
        self._now = now

    @property
    def awaited(self) -> Seat | None:
        """Whoever holds the game up."""
        return self.seat(self.status.wait.seat) if self.status.wait else None

    @property
    def due_at(self) -> float | None:
        """When the match will next move by itself."""
        wait, seat, record = self.status.wait, self.awaited, self.record
        if wait and seat and seat.bot and record.clock.resting_since is None:
            return record.told_at + self._patience.bot * wait.pace
        return record.clock.deadline(wait, seat, self._patience)

    def seat(self, number: int | None) -> Seat | None:
        """The seat with this number, if it has not ended."""
        for seat in self.record.seats:
            if seat.number == number:
                return seat
        return None

    def look(self) -> Step:
        """The match as it stands, as a step in which nothing happened."""
        return Step(self.record.step, self.record.round, [], self._saved, self._deadline())

    def sit(self, name: str, wish: object = None, **holder: Any) -> Seat:
        """Add a seat with the lowest free number, if the rules allow."""
        seat = Seat(next(n for n in itertools.count() if not self.seat(n)), name, **holder)
        self.record.seats.append(seat)
        self.act(seat.number, Joined(name, is_bot=seat.bot is not None, wish=wish))
        return seat

    def unseat(self, seat: Seat) -> None:
        """End a seat."""
        self.record.seats.remove(seat)
        self.act(seat.number, Left())

    def act(self, seat: int, command: object) -> None:
        """Apply one command."""
        self._step(self._game.apply(self.record.state, command, Move(seat, self._random)))

    def touch(self) -> None:
        """Make a step with no events, so that everyone looks again."""
        self._step(())

    def rematch(self, options: Mapping[str, Any]) -> None:
        """Seat everyone again in a new game, starting from the next person."""
        record = self.record
        if self.status.phase is not Phase.OVER:
            raise Refusal(Code.INVALID, "This game is not over yet. Ask for a rematch when it is.")
        people = [seat for seat in record.seats if not seat.bot]
        first = record.seats.index(people[record.round % len(people)])
        record.round += 1
        record.state = self._game.begin(options, record.state, self._random)
        record.clock.key = None
        for seat in record.seats[first:] + record.seats[:first]:
            joined, move = Joined(seat.name, seat.bot is not None), Move(seat.number, self._random)
            list(self._game.apply(record.state, joined, move))
        self._step(())  # a new round is shown whole, so the joining needs no telling

    def call_roll(
        self, roll: Roll, at: float | None = None, present: dict[str, Roll] | None = None
    ) -> None:
        """Note who has come and gone, as of ``at``. With everyone gone the clock rests."""
        record, at = self.record, self._now if at is None else at
        before, record.present = self._attendance(), present or {}
        is_attended = bool(roll.accounts or roll.guests)
        is_waking = is_attended and record.clock.resting_since is not None
        for seat in record.seats:
            if seat.account_id and seat.account_id in roll.accounts:
                seat.away_since = None
                self._follow_name(seat, roll.accounts[seat.account_id])
            # After a restart everyone is on their way back, and gets the whole grace to arrive.
            elif seat.account_id is not None and (seat.away_since is None or is_waking):
                seat.away_since = at
        (record.clock.resume if is_attended else record.clock.rest)(at)
        if self._attendance() != before:
            self._step(())
        for seat in [s for s in record.seats if s.guest and s.guest not in roll.guests]:
            self.unseat(seat)

    def settle(self) -> None:
        """Make the moves that are due: a computer player's, or the server's for a slow one."""
        for _ in range(_MOST_STEPS_AT_ONCE):
            if (due := self.due_at) is None or due > self._now:
                return
            seat = self.awaited
            if not (seat and seat.bot and self._play_for(seat, seat.bot)):
                self.record.clock.key = None
                self.act(seat.number if seat else NOBODY, TimedOut())
        raise RuntimeError(f"The rules of {self._game.name} time out without end")

    def _attendance(self) -> object:
        record = self.record
        seats = [(seat.name, seat.away_since) for seat in record.seats]
        return seats, record.clock.resting_since, record.present

    def _follow_name(self, seat: Seat, name: str) -> None:
        if self._game.follows_names and seat.name != name:
            seat.name = name
            if self._game.rename:
                self._game.rename(self.record.state, seat.number, name, self._random)

    def _play_for(self, seat: Seat, level: str) -> bool:
        game = self._game
        if game.think is None:
            return False
        try:
            view = game.view(self.record.state, seat.number)
            self.act(seat.number, game.think(view, level, self._random))
        except Exception:
            log.exception("A computer player of %s failed, and loses its move", game.name)
            self.record = records.decode(game, self._saved)
            return False
        return True

    def _deadline(self) -> float | None:
        return self.record.clock.deadline(self.status.wait, self.awaited, self._patience)

    def _step(self, happening: Iterable[Event]) -> None:
        events, record, before = list(happening), self.record, self.status.phase
        self.status = self._game.status(record.state)
        record.clock.follow(self.status.wait, self._now)
        record.step, record.at = record.step + 1, self._now
        if events:
            record.told_at = self._now
        self._saved = records.encode(self._game, record)
        in_play = bool(events) and Phase.PLAYING in {before, self.status.phase}
        self.steps.append(
            Step(record.step, record.round, events, self._saved, self._deadline(), in_play)
        )
