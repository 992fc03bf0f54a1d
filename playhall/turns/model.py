"""All that a game's rules need to know of the runner."""

import copy
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from random import Random
from typing import Any, Generic, NamedTuple, TypeVar, get_type_hints

import msgspec

State = TypeVar("State")
Json = dict[str, Any]


class Phase(StrEnum):
    """Where a game stands. The room of one that is ``GONE`` is deleted."""

    WAITING = "waiting"
    PLAYING = "playing"
    OVER = "over"
    GONE = "gone"


@dataclass
class Seat:
    """Held by an account, by a ``guest``'s connection, or by a ``bot`` of some level.

    ``reviewing_until`` is when its clock may start, for a player who is still looking at an earlier
    round. It is set by a rematch, and is None from the seat's first move.

    One who ``has_missed_turn`` while away ``is_skipped``, with no wait, each time that somebody who
    is here has played since. Otherwise a game in which only absentees can move would never rest.

    ``last_step`` and ``moved_at`` are when it last moved. ``last_said`` is the key of its last line
    that changed the game, and whether that was held back, so that a retry is not heard twice.
    """

    number: int
    name: str
    account_id: int | None = None
    guest: str | None = None
    bot: str | None = None
    away_since: float | None = None
    reviewing_until: float | None = None
    has_missed_turn: bool = False
    is_skipped: bool = False
    last_step: int = 0
    moved_at: float = 0
    last_said: tuple[str, bool] | None = None

    @property
    def is_vacant(self) -> bool:
        """Whether its holder has gone, and the rules failed to end it."""
        return self.account_id is None and self.guest is None and self.bot is None

    def shown(self) -> Json:
        """What anyone may know of it."""
        return {
            "number": self.number,
            "name": self.name,
            "accountId": self.account_id,
            "bot": self.bot is not None,
            "away": self.away_since is not None,
        }


class Presence(NamedTuple):
    """Who is connected to play: accounts, with their names, and guests' connections."""

    accounts: Mapping[int, str]
    guests: frozenset[str]


class Audience(msgspec.Struct, frozen=True):
    """Some seats, or with ``others`` everyone but those, spectators included."""

    seats: tuple[int, ...]
    others: bool

    def __contains__(self, seat: int | None) -> bool:
        """None stands for a spectator."""
        return (seat in self.seats) != self.others


def only(*seats: int) -> Audience:
    """These seats and nobody else."""
    return Audience(seats, others=False)


def all_but(*seats: int) -> Audience:
    """Everyone else."""
    return Audience(seats, others=True)


EVERYONE = all_but()


class Event(msgspec.Struct, frozen=True):
    """Something that happened. It has no default audience, so a secret cannot slip out by one."""

    to: Audience
    name: str
    data: Json = msgspec.field(default_factory=dict)


# Among the events that follow from ``Said``, it keeps the line out of the chat.
HOLD_BACK = Event(only(), "hold-back")


def seats_in(given: int | Iterable[int] | None) -> tuple[int, ...]:
    """One seat, several or none, in order."""
    if given is None:
        return ()
    return (given,) if isinstance(given, int) else tuple(sorted(set(given)))


class Wait(NamedTuple):
    """Who holds the game up, and for how long they may. The clock restarts when ``key`` changes.

    ``seat`` may be a collection of seats, which share one deadline. With no seat and 0 seconds, the
    rules get ``TimedOut`` at once, as a step of its own. ``pace`` scales a computer player's pause.
    """

    key: str
    seat: int | Collection[int] | None
    seconds: float | None
    pace: float = 1

    @property
    def seats(self) -> tuple[int, ...]:
        """All who are awaited."""
        return seats_in(self.seat)


@dataclass(frozen=True)
class Result:
    """How a round ended. Give what the game has; seats that are left out come last.

    Seats are placed by ``winners``, then by ``ranking`` (best first, with a collection for a tie),
    then by ``points`` (most first). A team's members are placed together, by its
    ``team_points`` or else the sum of their points. Without ``winners`` the first place wins,
    unless every side shares it: that is a draw. ``notes`` say what each seat won or lost, such as
    the word that it had to guess.
    """

    points: Mapping[int, int | float] = field(default_factory=dict)
    ranking: Sequence[int | Collection[int]] = field(default=(), kw_only=True)
    winners: Collection[int] | None = field(default=None, kw_only=True)
    teams: Mapping[str, Collection[int]] = field(default_factory=dict, kw_only=True)
    team_points: Mapping[str, int | float] = field(default_factory=dict, kw_only=True)
    notes: Mapping[int, str] = field(default_factory=dict, kw_only=True)

    def points_of(self, side: Collection[int]) -> int | float | None:
        """Those of a team's members together, or of one seat. None if it was given none."""
        for team, points in self.team_points.items():
            if any(seat in side for seat in self.teams[team]):
                return points
        own = [self.points[seat] for seat in side if seat in self.points]
        return sum(own) if own else None


class Standing(msgspec.Struct, frozen=True, rename="camel", omit_defaults=True):
    """One seat's row in a result. Those who tie share a ``place``, from 1."""

    seat: int
    name: str
    account_id: int | None
    bot: bool
    place: int
    points: int | float | None
    team: str | None
    team_points: int | float | None = None


class Outcome(msgspec.Struct, frozen=True):
    """A ``Result`` worked out when its round ended. With no winner and no draw, all lost."""

    winners: list[int]
    draw: bool
    standings: list[Standing]


class Report(NamedTuple):
    """How the latest game ended, in a room that has no ``status``. Each has a higher ``number``.

    ``mode`` is that of a host inside the server. With none, a program has judged it.
    """

    number: int
    outcome: Outcome
    mode: str | None


class Status(NamedTuple):
    """What the runner reads from a state. ``result`` counts once the phase is ``OVER``."""

    phase: Phase
    wait: Wait | None = None
    result: Result | None = None

    @property
    def awaited(self) -> tuple[int, ...]:
        """The seats that the game waits for."""
        return self.wait.seats if self.wait else ()


class Move(NamedTuple):
    """Who sent a command, and the dice for it."""

    seat: int
    random: Random


@dataclass(frozen=True)
class Joined:
    """From the runner: somebody asks for a seat, which the rules may refuse.

    ``wish`` is whatever the game passed to ``Runner.sit``.
    """

    name: str
    is_bot: bool
    wish: object = None


@dataclass(frozen=True)
class Left:
    """From the runner: a seat has ended. The rules must accept it."""


@dataclass(frozen=True)
class Started:
    """From the runner, in a game with ``players``: begin, with ``seats``.

    They are in the order that they sat, from a different person in each round.
    """

    seats: tuple[int, ...] = ()


@dataclass(frozen=True)
class TimedOut:
    """From the runner: a seat's time in the ``Wait`` has run out. The rules must move it on."""


@dataclass(frozen=True)
class Said:
    """From the runner, in a game that ``hears_chat``: a line that nobody has seen yet."""

    text: str


NOBODY = -1
# In place of a seat, for a game that takes a host program: its view, and its commands.
HOST = -2
GAME_FULL, GAME_STARTED = "GAME_FULL", "GAME_STARTED"


def no_secrets(state: State, _seat: int, _random: Random) -> State:
    """The ``resample`` of a game in which every seat knows the whole state."""
    return copy.deepcopy(state)


@dataclass(frozen=True)
class TurnGame(Generic[State]):
    """A game's rules, as plain functions. docs/kit.md describes each field.

    ``state`` is a dataclass that msgspec can store. ``begin`` takes the room's options and, for a
    rematch, the last state. ``apply`` changes a state and gives the events, or refuses; a refused
    change is thrown away. ``view`` is what one seat may see, or with None a spectator.
    """

    name: str
    state: type[State]
    begin: Callable[[Mapping[str, Any], State | None, Random], State]
    apply: Callable[[State, Any, Move], Iterable[Event]]
    # With None there are no turns and no end, and people come and go, as at a card table.
    status: Callable[[State], Status] | None
    view: Callable[[State, int | None], Json]
    # A view and a level in, a computer player's command out.
    think: Callable[[Json, str, Random], object] | None = None
    version: int = 1
    # Takes a stored state of an older version.
    upgrade: Callable[[int, Json], Json] | None = None
    keeps_replays: bool = True
    follows_names: bool = True
    # Is told a seat's new name.
    rename: Callable[[State, int, str, Random], None] | None = None
    # If so, open rooms' names differ.
    joins_by_name: bool = True
    # Makes a seat's view from the spectator's, which it must not change. For large views.
    add_secrets: Callable[[State, int, Json], Json] | None = None
    # Whether a state holds something that people made, which keeps its room.
    is_work: Callable[[State], bool] | None = None
    # The fewest and the most, or where rooms differ a function of the state that gives them.
    players: tuple[int, int] | Callable[[State], tuple[int, int]] | None = None
    # An awaited seat's legal commands.
    moves: Callable[[State, int], Iterable[object]] | None = None
    # A copy of a state, with all that a seat cannot know drawn afresh.
    resample: Callable[[State, int, Random], State] | None = None
    # The levels that ``think`` plays, in place of the kit's own.
    think_levels: Sequence[str] = ("normal",)
    hears_chat: bool = False
    # Takes a message from a seat, and gives events that are not stored. It changes no state.
    relay: Callable[[State, Any, int], Iterable[Event]] | None = None
    # Whether those who are away keep their seats when too few are here for a rematch.
    keeps_away_seats: bool = True
    # Passes each player's name that a state holds through a function, when some must give way.
    replace_names: Callable[[State, Callable[[str], str], Random], None] | None = None
    # A field of the state that the engine leaves alone when an account is erased, and a function
    # that takes the account's id and names out of it. Run again, it must change nothing.
    erases: tuple[str, Callable[[State, int, Collection[str]], None]] | None = None
    # Where a host runs the games, gives the one that has just ended, if any.
    report: Callable[[State], Report | None] | None = None
    # For a large state: a copy that shares every part which the rules never change in place.
    copy: Callable[[State], State] | None = None
    # A list in the state that the view's list of that name begins with, line for line.
    log: str | None = None

    def __post_init__(self) -> None:
        """Refuse at once what could only fail in a room."""
        if self.copy and (self.status or self.keeps_replays or self.hears_chat or self.relay):
            raise ValueError(f"{self.name}: copy goes with no status, replays, chat or relay.")
        if self.log and self.log not in get_type_hints(self.state):
            raise ValueError(f"{self.name}: log must name a field of the state.")
        if self.players and not callable(self.players):
            fewest, most = self.players
            if not 1 <= fewest <= most:
                raise ValueError(f"{self.name}: players is (fewest, most), from 1.")

    def player_range(self, state: State) -> tuple[int, int] | None:
        """The fewest and the most seats of one room, if the kit keeps the count."""
        return self.players(state) if callable(self.players) else self.players


@dataclass(frozen=True)
class MatchFinished:
    """Published once on ``hall.events``, by the process that has committed a round's last step."""

    game: str
    room_id: str
    round: int
    seats: list[Seat]
    outcome: Outcome | None = None
