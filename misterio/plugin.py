"""Adds Misterio to a hall."""

from functools import partial

from misterio import bots, plain, routes, views
from misterio.actions import new_message
from misterio.namespace import MisterioNamespace
from misterio.rules import game, play
from playhall.hall import Hall
from playhall.rooms.pages import add_single_page
from playhall.turns.model import TurnGame
from playhall.turns.runner import Runner

MISTERIO = TurnGame(
    name=routes.GAME,
    state=game.Game,
    begin=game.begin,
    apply=play.apply,
    status=game.status,
    view=views.view,
    add_secrets=views.add_secrets,
    think=bots.think,
    follows_names=False,
)


def register(hall: Hall) -> None:
    """Called for each package in ``PLAYHALL_GAMES``."""
    runner = Runner(hall, MISTERIO)
    MisterioNamespace(hall, runner)
    hall.app.add_url_rule("/ws", "misterio_ws", partial(plain.serve, hall, runner), websocket=True)
    hall.talk.echoes[routes.GAME] = lambda room, line, _id: runner.relay(room.id, new_message(line))
    hall.api.register_blueprint(routes.blueprint)
    add_single_page(hall, routes.GAME, "Misterio")
