"""A record as it would be loaded again, with what the rules make of it."""

import math
from collections.abc import Iterable
from contextlib import suppress
from typing import Any, Generic

import msgspec
import orjson

from playhall.turns.differences import unencodable
from playhall.turns.model import (
    Event,
    Json,
    Outcome,
    Phase,
    Result,
    State,
    Status,
    TurnGame,
    seats_in,
)
from playhall.turns.outcomes import outcome_of
from playhall.turns.record import Record, RulesError

_EVENTS = msgspec.json.Decoder(list[Event])


class Snapshot(Generic[State]):
    """Nothing changes its record. A view is built and encoded once, to be checked and sent."""

    def __init__(self, game: TurnGame[State], record: Record[State]) -> None:
        """Build nothing until it is asked for."""
        self.record = record
        self._game = game
        self._status: Status | None = None
        self._views: dict[int | None, Json] = {}
        self._encoded: dict[int | None, bytes] = {}

    @property
    def status(self) -> Status:
        """The phase, and who is awaited."""
        self._status = self._status or status_of(self._game, self.record)
        return self._status

    @property
    def outcome(self) -> Outcome | None:
        """It is not stored if the round ended before its game had a ``Result``."""
        return outcome_at(self.record, self.status)

    @property
    def player_range(self) -> tuple[int, int] | None:
        """See ``TurnGame.player_range``."""
        return self._game.player_range(self.record.state)

    def view(self, seat: int | None) -> Json:
        """What a seat may see. It is shared, so do not change it."""
        if seat not in self._views:
            self._views[seat] = self._build_view(seat)
        return self._views[seat]

    def view_json(self, seat: int | None) -> bytes:
        """The same, encoded."""
        if seat not in self._encoded:
            view = self.view(seat)
            is_public = seat is not None and view is self._views.get(None)
            self._encoded[seat] = self.view_json(None) if is_public else _sendable("view", view)
        return self._encoded[seat]

    def moves(self, seat: int | None) -> list[object] | None:
        """A seat's legal commands, if the game lists them. It has none unless it is awaited."""
        if self._game.moves is None:
            return None
        is_seated = any(other.number == seat for other in self.record.seats)
        if seat is None or not is_seated or seat not in self.status.awaited:
            return []
        return list(self._game.moves(self.record.state, seat))

    def check_views(self) -> None:
        """Raise ``RulesError`` unless every seat, and a spectator, can be shown this."""
        for seat in (None, *(seat.number for seat in self.record.seats)):
            try:
                (self.view if self._game.copy else self.view_json)(seat)
            except Exception as error:
                viewer = "a spectator" if seat is None else f"seat {seat}"
                raise RulesError(f"{self._game.name}: no view for {viewer}: {error}") from error

    def _build_view(self, seat: int | None) -> Json:
        if seat is None:
            return self._game.view(self.record.state, None)
        if any(other.number == seat for other in self.record.seats):
            return self._seats_view(seat)
        # A seat sees the step that ends it, by when the rules are free to have forgotten it.
        with suppress(Exception):
            return self._seats_view(seat)
        return self.view(None)

    def _seats_view(self, seat: int) -> Json:
        game, state = self._game, self.record.state
        if game.add_secrets:
            return game.add_secrets(state, seat, self.view(None))
        return game.view(state, seat)


def status_of(game: TurnGame[State], record: Record[State]) -> Status:
    """What the rules say, once it is known to be something that the clock can work with."""
    if record.is_abandoned:
        return Status(Phase.OVER)
    if game.status is None:
        return Status(Phase.WAITING)  # which is how a room that anyone may still join is listed
    try:
        status = msgspec.convert(msgspec.to_builtins(_ordered(game.status(record.state))), Status)
    except Exception as error:
        problem = str(error).replace("$[1]", "$.wait").replace("$[2]", "$.result")
        raise RulesError(f"{game.name}: no status: {problem}") from error
    if status.wait and not math.isfinite((status.wait.seconds or 0) + status.wait.pace):
        raise RulesError(f"{game.name}: a Wait's seconds and pace must be finite")
    result = status.result
    if result and not math.isfinite(sum([*result.points.values(), *result.team_points.values()])):
        raise RulesError(f"{game.name}: a Result's points must be finite")
    return status


def outcome_at(record: Record[State], status: Status) -> Outcome | None:
    """A round's first outcome stands, whoever leaves afterwards."""
    if status.result is None:
        return None
    return record.outcome or outcome_of(status.result, [*record.departed, *record.seats])


def _ordered(status: Status) -> Status:
    """With each collection as a sorted tuple, so that equal ones compare as equal."""
    phase, wait, result = status
    if wait and wait.seat is not None and not isinstance(wait.seat, int):
        wait = wait._replace(seat=wait.seats)
    if result is None or phase != Phase.OVER:
        return Status(phase, wait)
    _check_team_names(result)
    ordered = Result(
        dict(result.points),
        ranking=[seats_in(tied) for tied in result.ranking],
        winners=None if result.winners is None else seats_in(result.winners),
        teams={team: seats_in(members) for team, members in result.teams.items()},
        team_points=dict(result.team_points),
        notes=dict(result.notes),
    )
    return Status(phase, wait, ordered)


def _check_team_names(result: Result) -> None:
    named: list[object] = [*result.points, *result.ranking, *seats_in(result.winners)]
    if teams := [name for name in named if isinstance(name, str) and name in result.teams]:
        raise ValueError(
            f"A Result's points, ranking and winners take seats, and {teams[0]!r} is a team. "
            "Give its members' seats, or its score in team_points."
        )
    if unknown := [team for team in result.team_points if team not in result.teams]:
        raise ValueError(f"A Result's team_points has {unknown[0]!r}, which is not in its teams.")


def as_sent(events: Iterable[Event]) -> list[Event]:
    """Copies in plain JSON, which are the same here, in another process and in a replay."""
    try:
        return _EVENTS.decode(_sendable("events", events))
    except msgspec.ValidationError as error:
        raise RulesError(f"These are not events: {error}") from error


def _sendable(name: str, value: object) -> bytes:
    try:
        return _encode(value)
    except TypeError as error:
        raise RulesError(f"{name}{unencodable(value, _encode)} is not JSON: {error}") from error


def _encode(value: Any) -> bytes:
    return orjson.dumps(value, _plain, orjson.OPT_NON_STR_KEYS)


def _plain(value: Any) -> object:
    """A large part of a view can wait until it is asked for, by having ``for_json``."""
    return value.for_json() if hasattr(value, "for_json") else msgspec.structs.asdict(value)
