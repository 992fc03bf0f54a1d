"""Adds Misterio to a hall."""

from misterio import actions, bots, routes, schemas, views
from misterio.bots.resampling import resample
from misterio.rules import game, moves, play, seating
from playhall.hall import Hall
from playhall.kit import NewRoom, add_turn_game
from playhall.rooms import LinePosted
from playhall.schemas import load
from playhall.turns.model import Json, TurnGame

MISTERIO = TurnGame(
    name=routes.GAME,
    state=game.Game,
    begin=game.begin,
    apply=play.apply,
    status=game.status,
    view=views.view,
    add_secrets=views.add_secrets,
    log="log",
    moves=moves.moves,
    resample=resample,
    think=bots.think,
    think_levels=tuple(bots.LEVELS),
    follows_names=False,
    replace_names=seating.replace_names,
)
SAMPLE_OPTIONS = (
    {"turn_seconds": 120, "question_seconds": 30},
    {"turn_seconds": 0, "question_seconds": 0},
)


def register(hall: Hall) -> None:
    """Called for each package in ``PLAYHALL_GAMES``."""
    runner = add_turn_game(
        hall,
        MISTERIO,
        "Misterio",
        actions.PROTOCOL,
        routes=routes.blueprint,
        sample_options=SAMPLE_OPTIONS,
        read_options=_read_options,
    )

    def repeat(posted: LinePosted) -> None:
        if posted.room.game == MISTERIO.name:
            line = posted.line
            runner.relay(posted.room.id, actions.new_message(line), hall.chat.blockers(line))

    hall.events.listen(LinePosted, repeat)


def _read_options(given: Json) -> NewRoom:
    lobby = load(schemas.NewLobbySchema(), {**given, "lobby_name": given["name"]})
    return NewRoom({name: lobby[name] for name in SAMPLE_OPTIONS[0]}, lobby["bots"])
