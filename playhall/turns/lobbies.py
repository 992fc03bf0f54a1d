"""The waiting rooms of a game with turns, for "Play now"."""

from collections.abc import Callable, Collection
from functools import cached_property, partial
from typing import Generic

import msgspec

from playhall.accounts.tables import Account
from playhall.refusals import Code, Refusal
from playhall.rooms import large_options
from playhall.rooms.lobbies import Lobby
from playhall.rooms.model import Origin, Room
from playhall.turns import seating
from playhall.turns.bots import usual_level
from playhall.turns.lineups import Lineups, NewRoom, is_counting_down
from playhall.turns.match import Match
from playhall.turns.model import Json, Phase, State

# Computer players fill a room up to this: more would keep its one person waiting.
TABLE_WITH_COMPUTERS = 3


class TurnLobbies(Generic[State]):
    """See ``Lobbies``. A game extends it if its route's defaults do not suit strangers.

    ``free_options`` are the stored options in which a room may differ, and surprise nobody.
    """

    mode: str | None = None
    free_options: Collection[str] = ()

    def __init__(self, lineups: Lineups[State], read: Callable[[Json], NewRoom]) -> None:
        """``read`` checks the body of the game's own route."""
        self._lineups = lineups
        self._runner = lineups.runner
        self._read = read
        self._usual: dict[str, NewRoom] = {}

    def options(self, _language: str) -> Json:
        """The body that would ask the game's own route for the usual room."""
        return {}

    def new_state(self, wanted: NewRoom, name: str) -> State:
        """What a room begins with."""
        return self._lineups.new_match(wanted, name).record.state

    @property
    def has_computers(self) -> bool:
        """See ``Lobbies``."""
        return usual_level(self._runner.game) is not None

    def open(self, name: str, by: Account, language: str, origin: Origin) -> Room:
        """See ``Lobbies``."""
        wanted = self._wanted(language)
        state = self.new_state(wanted, name)
        return self._runner.create(name, wanted.options, creator=by, state=state, origin=origin)

    def is_usual(self, room: Room, language: str) -> bool:
        """See ``Lobbies``."""
        wanted = msgspec.json.decode(msgspec.json.encode(self._wanted(language).options))
        usual, _ = large_options.split(wanted)
        return (room.phase == Phase.WAITING or self._is_drop_in) and all(
            room.options.get(name) == value
            for name, value in usual.items()
            if name not in self.free_options
        )

    def look(self, room: Room) -> Lobby | None:
        """See ``Lobbies``."""
        return self.lobby_of(self._runner.match_of(room))

    def lobby_of(self, match: Match[State]) -> Lobby | None:
        """As ``look``."""
        phase, seats = match.status.phase, match.record.seats
        if phase is not Phase.WAITING and not (phase is Phase.PLAYING and self._is_drop_in):
            return None
        accounts = frozenset(seat.account_id for seat in seats if seat.account_id)
        is_waiting = phase is Phase.WAITING and match.game.status is not None
        return Lobby(accounts, len(seats), *self._range(match), is_waiting)

    def start(self, room: Room, *, with_computers: bool) -> None:
        """See ``Lobbies``. Rules may refuse some numbers of players, so each is tried."""
        with self._runner.changing(room) as match:
            if match.status.phase is not Phase.WAITING:
                return
            (fewest, most), taken = self._range(match), len(match.record.seats)
            sizes = [min(TABLE_WITH_COMPUTERS, most), *range(most + 1)] if with_computers else []
            for size in [size for size in sizes if size >= max(fewest, taken)] or [taken]:
                if match.attempt("a start", partial(self._start_with, match, size), (Refusal,)):
                    return
            raise _cannot_start()

    def _wanted(self, language: str) -> NewRoom:
        if language not in self._usual:
            self._usual[language] = self._read(self.options(language))
        return self._usual[language]

    def _range(self, match: Match[State]) -> tuple[int, int]:
        return match.game.player_range(match.record.state) or self._usual_range

    @cached_property
    def _usual_range(self) -> tuple[int, int]:
        return self._lineups.range_of(self._sample())

    @cached_property
    def _is_drop_in(self) -> bool:
        """Whether the game has no waiting room, and people join it in play."""
        return self._sample().status.phase is Phase.PLAYING

    def _sample(self) -> Match[State]:
        return self._lineups.new_match(self._wanted("en"), self._runner.game.name)

    def _start_with(self, match: Match[State], size: int) -> None:
        level = usual_level(match.game)
        while level and len(match.record.seats) < size and match.status.phase is Phase.WAITING:
            seating.seat_bot(match, level)
        self._lineups.start(match)
        if match.status.phase is Phase.WAITING and not is_counting_down(match):
            raise _cannot_start()


def _cannot_start() -> Refusal:
    return Refusal(Code.INVALID, "This game starts by its own rules.")
