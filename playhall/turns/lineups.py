"""Matches that the server fills and starts, for people who have yet to connect."""

import itertools
from collections.abc import Callable, Iterable, Sequence
from contextlib import nullcontext
from dataclasses import dataclass
from functools import partial
from typing import Any, Generic, NamedTuple

from playhall.accounts.tables import Account
from playhall.names import first_unlike
from playhall.refusals import Code, Refusal
from playhall.rooms.games import Setup
from playhall.rooms.model import Draft, Room, Rows, Use
from playhall.schemas import NAME_LENGTH
from playhall.slices import give_way_in_background
from playhall.turns import seating, steps, store, traces
from playhall.turns.bots import usual_level
from playhall.turns.match import Match
from playhall.turns.model import NOBODY, Json, Phase, Started, State
from playhall.turns.runner import Runner

_MOST_TRIED = 32


class NewRoom(NamedTuple):
    """A request for a room, checked: what ``begin`` gets, and each computer player's level.

    ``level`` is that of any more computer players, if it is not the usual one. ``begin`` takes a
    room's name, and stands in for the game's own. ``mode`` is the one of its ``modes`` that is
    played, which gives a game with no ``status`` an end.
    """

    options: Json
    bots: Sequence[str] = ()
    level: str | None = None
    begin: Callable[[str], Any] | None = None
    mode: str | None = None


@dataclass(frozen=True)
class Lineups(Generic[State]):
    """``wish`` gives an account's ``Joined.wish``.

    ``most_seated`` gives the most people to put in one room, where its rules would take more.
    ``plain_commands`` gives the game's commands that need no payload, of which one may start it.
    """

    runner: Runner[State]
    wish: Callable[[Account], object] | None = None
    most_seated: Callable[[State], int] | None = None
    plain_commands: Callable[[], Iterable[object]] = tuple

    def set_up(self, wanted: NewRoom) -> Setup:
        """Each room has the computer players that are wanted, and those that it needs to start."""
        game = self.runner.game
        level = wanted.level or usual_level(game)
        fewest, most = self.range_of(self.new_match(wanted, game.name))
        if len(wanted.bots) >= most:
            raise Refusal(Code.INVALID, "Leave a seat for a person.")
        has_end = game.status is not None or wanted.mode is not None

        def draft(name: str, players: Sequence[Account], by: Account) -> Draft:
            match = self.new_match(wanted, name)
            with match.as_one_step() if game.status is None else nullcontext():
                for account in players:
                    self._seat(match, account)
            more = [level] * (fewest - len(players) - len(wanted.bots)) if level else []
            for each in (*wanted.bots, *more):
                seating.seat_bot(match, each)
            self.start(match)
            match.record.clock.expected = [s.number for s in match.record.seats if not s.bot]
            match.touch()
            return draft_of(match, name, wanted.options)._replace(
                creator_id=None if has_end else by.id
            )

        return Setup(1 if level else fewest, most - len(wanted.bots), draft, wanted.mode, has_end)

    def has_seat(self, room: Room) -> bool:
        """Whether the rules would take one more person now."""
        return self._takes(self.runner.match_of(room), Account(-1, "Latecomer"))

    def hold_seat(self, room: Room, account: Account) -> bool:
        """Seat a member who has yet to connect, if the rules allow. Says whether it has a seat."""
        with self.runner.changing(room) as match:
            is_seated = any(seat.account_id == account.id for seat in match.record.seats)
            return is_seated or self._takes(match, account)

    def new_match(self, wanted: NewRoom, name: str) -> Match[State]:
        """One that is in no room yet."""
        runner = self.runner
        if wanted.begin:
            return runner.new_match(wanted.begin(name))
        return runner.new_match(runner.game.begin(wanted.options, None, runner.random))

    def _takes(self, match: Match[State], account: Account) -> bool:
        record = match.record
        is_full = self.most_seated and len(record.seats) >= self.most_seated(record.state)
        if is_full or match.status.phase is Phase.OVER:
            return False
        return _allows(match, partial(self._seat, match, account))

    def _seat(self, match: Match[State], account: Account) -> None:
        """Where seats keep their names, the rules may insist that those differ."""
        give_way_in_background()
        name = account.name
        if not match.game.follows_names:
            numbered = (f"{name[: NAME_LENGTH - 4]} {n}" for n in itertools.count(2))
            taken = [seat.name for seat in match.record.seats]
            name = first_unlike(itertools.chain([name], numbered), taken) or name
        wish = self.wish(account) if self.wish else None
        seating.sit(match, name, wish, account_id=account.id, away_since=match.now)

    def range_of(self, match: Match[State]) -> tuple[int, int]:
        """The fewest and the most players. It may fill the match to find out."""
        state = match.record.state
        if self.most_seated:
            return (match.game.player_range(state) or (1,))[0], self.most_seated(state)
        return match.game.player_range(state) or self._find_range(match)

    def _find_range(self, match: Match[State]) -> tuple[int, int]:
        """Rules that keep the count are asked by trial: seat people until they say no."""
        fewest = None
        self._seat(match, Account(1, "Player 1"))
        for count in range(1, _MOST_TRIED + 1):
            fewest = fewest or (count if self._would_start(match) else None)
            another = Account(count + 1, f"Player {count + 1}")
            if count == _MOST_TRIED or not _allows(match, partial(self._seat, match, another)):
                break
        # A game that its players must start among themselves is taken to need company.
        return fewest or min(count, 1 if match.game.status is None else 2), count

    def _would_start(self, match: Match[State]) -> bool:
        trial = Match(match.game, match.look().saved, match.timeouts, match.random, match.time)
        self.start(trial)
        return trial.status.phase is not Phase.WAITING or is_counting_down(trial)

    def start(self, match: Match[State]) -> None:
        """Rules that keep the count get ``Started``, or else whichever command starts them."""
        if match.status.phase is not Phase.WAITING or match.game.status is None:
            return
        if match.game.players:
            seating.start(match)
            return
        seats = tuple(seat.number for seat in match.record.seats)
        tries = [(NOBODY, Started(seats)), *((seats[0], each) for each in self.plain_commands())]
        for seat, command in tries:
            if _allows(match, partial(_start_by, match, seat, command)):
                return


def draft_of(match: Match[Any], name: str, options: Json) -> Draft:
    """A room for a new match, with its seats' accounts as its members."""
    in_play = [step for step in match.steps if step.in_play and match.game.keeps_replays]
    rows: Rows = {
        store.MatchRow: [{"record": match.look().saved.decode()}],
        steps.StepRow: list(steps.rows_of(in_play)),
        traces.TraceRow: [trace._asdict() for trace in traces.of_seats(match.record)],
    }
    awaited = match.awaited if match.status.phase is Phase.PLAYING else []
    return Draft(
        name,
        options,
        match.status.phase,
        Use.PLAYED,
        rows=rows,
        members=[seat.account_id for seat in match.record.seats if seat.account_id],
        to_move=[seat.account_id for seat in awaited if seat.account_id],
    )


def _start_by(match: Match[State], seat: int, command: object) -> None:
    match.step(match.ask_rules(seat, command))
    if match.status.phase is not Phase.PLAYING:
        raise Refusal(Code.INVALID, "This game starts by its own rules.")


def is_counting_down(match: Match[State]) -> bool:
    """Whether the rules wait for nothing but time."""
    wait = match.status.wait
    return wait is not None and not wait.seats and wait.seconds is not None


def _allows(match: Match[State], change: Callable[[], None]) -> bool:
    return match.attempt("a trial", change, (Exception,))
