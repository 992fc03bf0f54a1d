"""Computer players: a seat's view in, a command out."""

from random import Random

from misterio.bots import easy, hard
from playhall.turns.model import Json

LEVELS = {"easy": easy.think, "hard": hard.think}


def think(view: Json, level: str, random: Random) -> object:
    """The next command of the seat that the game is waiting for."""
    return LEVELS[level](view, random)
