"""Write a canvas's rules as a small class. docs/sdk.md is the manual."""

from pixelsmash.sdk.game import Game
from pixelsmash.sdk.host import Host
from pixelsmash.sdk.scores import Scores
from pixelsmash.sdk.values import Cell, ChatLine, Click, Pixel, Player
from playhall.phrases import Phrase
from playhall.sdk import Timer
from playhall.slices import give_way

__all__ = [
    "Cell",
    "ChatLine",
    "Click",
    "Game",
    "Host",
    "Phrase",
    "Pixel",
    "Player",
    "Scores",
    "Timer",
    "give_way",
]
