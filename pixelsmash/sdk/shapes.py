"""The cells of rectangles, rings and text."""

import functools
import unicodedata

from pixelsmash.sdk.values import Cell

LETTER_WIDTH, LETTER_HEIGHT = 3, 5

_LETTERS = "ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789+-!?.: "
_SHEET = """
.#. ##. .## ##. ### ### .## #.# ### ..# #.# #.. #.# ##. .#. ##. .#. ##. .## ### #.# #.#
#.# #.# #.. #.# #.. #.. #.. #.# .#. ..# #.# #.. ### #.# #.# #.# #.# #.# #.. .#. #.# #.#
### ##. #.. #.# ##. ##. #.# ### .#. ..# ##. #.. ### #.# #.# ##. #.# ##. .#. .#. #.# #.#
#.# #.# #.. #.# #.. #.. #.# #.# .#. #.# #.# #.. #.# #.# #.# #.. ##. #.# ..# .#. #.# #.#
#.# ##. .## ##. ### #.. .## #.# ### .#. #.# ### #.# #.# .#. #.. .## #.# ##. .#. ### .#.

#.# #.# #.# ### ### .#. ### ### #.# ### ### ### ### ### ... ... .#. ##. ... ... ...
#.# #.# #.# ..# #.# ##. ..# ..# #.# #.. #.. ..# #.# #.# .#. ... .#. ..# ... .#. ...
### .#. .#. .#. #.# .#. ### .## ### ### ### .#. ### ### ### ### .#. .#. ... ... ...
### #.# .#. #.. #.# .#. #.. ..# ..# ..# #.# .#. #.# ..# .#. ... ... ... ... .#. ...
#.# #.# .#. ### ### ### ### ### ..# ### ### .#. ### ### ... ... .#. .#. .#. ... ...
"""
_GLYPHS = [
    glyph
    for band in _SHEET.strip().split("\n\n")
    for glyph in zip(*(row.split() for row in band.splitlines()), strict=True)
]
_FONT = dict(zip(_LETTERS, _GLYPHS, strict=True))


def rectangle(x: int, y: int, width: int, height: int) -> list[Cell]:
    """From the top left corner, row by row."""
    return [(column, row) for row in range(y, y + height) for column in range(x, x + width)]


def ring(x: int, y: int, radius: int = 1) -> list[Cell]:
    """The cells whose distance from (x, y) rounds to ``radius``. At 1, its eight neighbours."""
    return [(x + dx, y + dy) for dx, dy in _ring_offsets(radius)]


@functools.lru_cache(maxsize=16)
def _ring_offsets(radius: int) -> tuple[Cell, ...]:
    square = rectangle(-radius, -radius, 2 * radius + 1, 2 * radius + 1)
    return tuple((dx, dy) for dx, dy in square if round((dx * dx + dy * dy) ** 0.5) == radius)


def text(x: int, y: int, words: str) -> list[Cell]:
    """Capitals of 3x5 with a gap of 1. Accents are dropped, and what is unknown shows as "?"."""
    letters = [
        c for c in unicodedata.normalize("NFD", words.upper()) if not unicodedata.combining(c)
    ]
    return [
        (x + place * (LETTER_WIDTH + 1) + dx, y + dy)
        for place, letter in enumerate(letters)
        for dy, row in enumerate(_FONT.get(letter, _FONT["?"]))
        for dx, mark in enumerate(row)
        if mark == "#"
    ]
