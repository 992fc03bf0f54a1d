"""Gives a game with turns its runner, its routes, its sockets and its page."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import Any

from marshmallow import fields, pre_load

from playhall.accounts.tables import Account
from playhall.hall import Hall
from playhall.kit.client import WireProtocol
from playhall.kit.commands import Commands, Kinds
from playhall.kit.creating import creates_room, current_creator
from playhall.kit.namespace import add_namespace
from playhall.kit.pages import add_assets, page_routes
from playhall.kit.served import ServedGame, served_games
from playhall.kit.standard import standard_protocol
from playhall.kit.transports import GameNamespace, serve_codec
from playhall.limits import NEVER
from playhall.refusals import Code, Refusal
from playhall.rooms.games import GameInfo, Setup
from playhall.rooms.model import Room
from playhall.rooms.naming import NAME_IN_USE
from playhall.schemas import (
    ROOM_NAME_LENGTH,
    Choice,
    Flag,
    Schema,
    Text,
    WholeNumber,
    load,
    read_json,
)
from playhall.turns.bots import levels_of, usual_level
from playhall.turns.lineups import Lineups, NewRoom
from playhall.turns.lobbies import TurnLobbies
from playhall.turns.model import Json, State, TurnGame
from playhall.turns.runner import Runner
from playhall.web.api import Blueprint

_MOST_BOTS = 16
_OPTIONS_DEPTH = 16


class MadeRoomSchema(Schema):
    """Connect to the game's namespace with this as ``roomId``."""

    id = fields.String(required=True)


class _NewRoomSchema(Schema):
    @pre_load
    def _add_typed_options(self, given: object, **_: object) -> object:
        """A form's values are all text, so it may give options as JSON in ``$options``."""
        if not isinstance(given, Mapping) or "$options" not in given:
            return given
        typed = read_json(str(given["$options"]), _OPTIONS_DEPTH)
        return {**typed, **given} if isinstance(typed, dict) else typed


def add_turn_game(
    hall: Hall,
    game: TurnGame[State],
    title: str,
    commands: Kinds | WireProtocol,
    *,
    options: Mapping[str, fields.Field[Any]] | None = None,
    assets: Path | None = None,
    relays: Kinds | None = None,
    routes: Blueprint | None = None,
    sample_options: Sequence[Json] = (),
    work_seconds: int = NEVER,
    read_options: Callable[[Json], NewRoom] | None = None,
    modes: Mapping[str, str] | None = None,
    seat_wish: Callable[[Account], object] | None = None,
    most_seated: Callable[[State], int] | None = None,
    lobbies: type[TurnLobbies[State]] = TurnLobbies,
) -> Runner[State]:
    """Serve ``game``. Each of ``commands`` is an event, which the rules get as its dataclass.

    ``options`` are a new room's fields, which ``begin`` gets. ``assets`` is a folder that holds
    ``templates/<name>/`` and ``static/<name>/``. ``relays`` are events for ``game.relay``.
    A game may bring a whole protocol in place of ``commands``, and ``routes`` in place of the one
    that makes rooms. ``sample_options`` are what ``playhall check`` then gives to ``begin``.
    ``work_seconds`` is how long an idle room is kept once ``game.is_work``.

    The rest are for rooms that the server makes and fills. ``read_options`` checks the body of the
    game's own route, and ``modes`` has the title of each value of its ``mode``. See ``Lineups``
    for ``seat_wish`` and ``most_seated``. ``lobbies`` says which rooms "Play now" uses.
    """
    if relays and game.relay is None:
        raise TypeError(f"{game.name}: relays needs a TurnGame with a relay function.")
    name, runner, most_bytes = game.name, hall.turns.add(game), hall.settings.limits.command_bytes
    own, relayed = None, Commands(relays or {}, most_bytes)
    if isinstance(commands, WireProtocol):
        protocol = commands
    else:
        protocol = standard_protocol(game, own := Commands(commands, most_bytes), relayed)
    served = ServedGame(game, title, own, relayed, options or {}, sample_options)
    served_games(hall)[name] = served
    add_namespace(hall, GameNamespace(hall, runner, protocol, title))
    if codec := protocol.codec:
        serve = partial(serve_codec, hall, runner, protocol, codec)
        hall.app.add_url_rule(codec.path, f"{name}_ws", serve, websocket=True)
    form = _RoomForm(game, served.options)
    lineups = Lineups(runner, seat_wish, most_seated, own.plain if own else tuple)

    def read(given: Json) -> NewRoom:
        wanted = (read_options or form.read)({**given, "name": name})
        if read_options or not routes:
            return wanted
        # What its own route would give to ``begin`` is not known, so a sample stands in for it.
        return wanted._replace(options=next(iter(sample_options), {}) | wanted.options)

    def set_up(given: Json) -> Setup:
        try:
            return lineups.set_up(read(given))
        except KeyError as error:
            if read_options or not routes:
                raise
            raise Refusal(
                Code.INVALID, "This game's rooms are made only on its own page."
            ) from error

    must_choose = any(field.required for field in served.options.values())
    has_usual_room = read_options or not (must_choose or (routes and not sample_options))
    hall.add_game(
        GameInfo(
            name,
            title,
            endpoint=f"{name}_pages.app",
            room_path=f"/{name}/{{id}}",
            work_seconds=work_seconds,
            seat_holder=runner.seat_holder,
            set_up=set_up,
            modes=modes or {},
            has_seat=lineups.has_seat,
            hold_seat=lineups.hold_seat,
            lobbies=lobbies(lineups, read) if has_usual_room else None,
        )
    )
    hall.add_routes(routes or _rooms_route(runner, form))
    if assets:
        add_assets(hall, name, assets)
    hall.app.register_blueprint(page_routes(hall, served))
    return runner


class _RoomForm:
    """A game's options, with the fields that every game's route has."""

    def __init__(self, game: TurnGame[Any], options: Mapping[str, fields.Field[Any]]) -> None:
        self._usual = usual = usual_level(game)
        most_bots = game.players[1] if game.players and not callable(game.players) else _MOST_BOTS
        self._shared: dict[str, fields.Field[Any]] = {
            "name": Text(ROOM_NAME_LENGTH, required=True),
            "private": Flag(load_default=False),
            "bots": WholeNumber(0, most_bots if usual else 0, as_text=True, load_default=0),
        }
        if usual and "botLevel" not in options:
            self._shared["botLevel"] = Choice(levels_of(game), load_default=usual)
        self.schema: type[Schema] = type(
            f"New{game.name.title()}Schema", (_NewRoomSchema,), {**options, **self._shared}
        )

    def split(self, loaded: Json) -> NewRoom:
        level: Any = loaded["botLevel"] if "botLevel" in self._shared else self._usual
        own = {key: value for key, value in loaded.items() if key not in self._shared}
        return NewRoom(own, [level] * loaded["bots"], level)

    def read(self, given: Json) -> NewRoom:
        return self.split(load(self.schema(), given))


def _rooms_route(runner: Runner[State], form: _RoomForm) -> Blueprint:
    blueprint = Blueprint(runner.game.name, __name__, url_prefix=f"/{runner.game.name}")

    @blueprint.post("/rooms")
    @blueprint.refuses(NAME_IN_USE)
    @creates_room(blueprint)
    @blueprint.body(form.schema)
    @blueprint.answer(201, MadeRoomSchema)
    def create(given: Json) -> Room:
        """Make a room."""
        creator, origin = current_creator()
        own, bots, *_ = form.split(given)
        return runner.create(
            given["name"], own, creator=creator, private=given["private"], bots=bots, origin=origin
        )

    return blueprint
