"""Turns what the runner shows a connection into messages, whichever encoding they will get."""

from collections.abc import Iterator

from playhall.turns.model import Json
from playhall.turns.sights import Sight

Message = tuple[str, Json]


class Narrator:
    """For one connection in one room. It remembers what it said, so as not to repeat itself."""

    def __init__(self) -> None:
        """Start having said nothing."""
        self._said: dict[str, Json] = {}

    def tell(self, sight: Sight) -> list[Message]:
        """The messages for one step: the game's own first, and then our additions."""
        if sight.whole:
            self._said.clear()
            told = list(_greeting(sight))
        else:
            told = [(event.name, event.data) for event in sight.events]
        standing, time_left = sight.for_all(_additions)
        for name, payload in standing:
            if self._said.get(name) != payload:
                self._said[name] = payload
                told.append((name, payload))
        return [*told, time_left]


def players(sight: Sight) -> list[Json]:
    """As in ``synchronise``."""
    return [{"id": seat.number, "name": seat.name} for seat in sight.seats]


def _greeting(sight: Sight) -> Iterator[Message]:
    view = sight.view
    if sight.seat:
        yield "accepted", {"name": sight.seat.name, "id": sight.seat.number}
    yield "synchronise", view | {"players": players(sight)}
    if view["winnerTeam"]:
        yield "game-complete", view
    if view["word"]:
        yield "word", view


def _additions(sight: Sight) -> tuple[list[Message], Message]:
    """Those that are said when they change, and the one that is said at every step."""
    time_left = "time-left", {"milliseconds": sight.milliseconds_left}
    return [("room", _room(sight)), ("roster", _roster(sight))], time_left


def _room(sight: Sight) -> Json:
    room, view = sight.room, sight.view
    own = {
        name: view[name] for name in ("playerCount", "language", "turnSeconds", "phase", "setter")
    }
    return own | {
        "roomId": room.id,
        "name": room.name,
        "round": sight.round,
        "creator": room.creator_id,
    }


def _roster(sight: Sight) -> Json:
    points = sight.view["points"]
    return {
        "players": [
            seat.shown() | {"id": seat.number, "points": points.get(str(seat.number), 0)}
            for seat in sight.seats
        ]
    }
