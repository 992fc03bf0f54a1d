"""What a colour number looks like. static/pixelsmash/palettes.js gives the same answers."""

from collections.abc import Callable, Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray

Rgb = NDArray[np.uint8]

_PAPER = (0xF7, 0xF4, 0xEC)
_INK = (0x24, 0x21, 0x3A)
_FEW_COLORS = 32


def _hsl(
    hue: NDArray[np.float64], saturation: float, lightness: NDArray[np.float64] | float
) -> Rgb:
    """The conversion that CSS defines."""
    reach = saturation * np.minimum(lightness, 1 - lightness)
    channels = []
    for offset in (0, 8, 4):
        k = (offset + hue / 30) % 12
        channels.append(lightness - reach * np.clip(np.minimum(k - 3, 9 - k), -1, 1))
    return np.asarray(np.floor(np.stack(channels, axis=-1) * 255 + 0.5), np.uint8)


def _studio(colors: int) -> Rgb:
    color = np.arange(colors)
    # In a small palette, neighbouring hues differ in lightness too, so they can be told apart.
    lightness = np.where((color % 2 == 0) & (colors <= _FEW_COLORS), 0.46, 0.6)
    table = _hsl((color - 1) / max(colors - 2, 1) * 360, 0.8, lightness)
    table[0], table[-1] = _PAPER, _INK
    return table


def _wheel(colors: int) -> Rgb:
    return _hsl(np.arange(colors) / colors * 360, 1, 0.5)


def _band(colors: int) -> Rgb:
    return _hsl(np.arange(colors) / colors * 50 + 150, 1, 0.5)


# Each gives a row of red, green and blue for every colour of a board.
PALETTES: dict[str, Callable[[int], Rgb]] = {"studio": _studio, "wheel": _wheel, "band": _band}


def color_table(palette: str, colors: int, placard: Mapping[str, Any] | None) -> Rgb:
    """A palette, with the colours that a game's legend gives in place of its own."""
    table = PALETTES[palette](colors)
    for key in placard["legend"] if placard else ():
        if key["color"] < colors:
            table[key["color"]] = tuple(bytes.fromhex(key["rgb"][1:]))
    return table
