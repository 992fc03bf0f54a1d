"""Adds Hangman to a hall."""

from functools import partial

from hangman import binary, bots, routes, views
from hangman.client import find_handlers
from hangman.namespace import HangmanNamespace
from hangman.rules import commands, game
from playhall.hall import Hall
from playhall.rooms.pages import add_single_page
from playhall.turns.model import TurnGame
from playhall.turns.runner import Runner

HANGMAN = TurnGame(
    name=routes.GAME,
    state=game.Game,
    begin=game.begin,
    apply=commands.apply,
    status=game.status,
    view=views.view,
    think=bots.think,
)


def register(hall: Hall) -> None:
    """Called for each package in ``PLAYHALL_GAMES``."""
    runner, handlers = Runner(hall, HANGMAN), find_handlers()
    HangmanNamespace(hall, runner, handlers)
    serve = partial(binary.serve, hall, runner, handlers)
    hall.app.add_url_rule("/hangman/ws", "hangman_ws", serve, websocket=True)
    hall.api.register_blueprint(routes.blueprint)
    add_single_page(hall, routes.GAME, "Hangman")
