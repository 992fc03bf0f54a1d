"""Physics engines: each makes the next colours from the present ones, as whole arrays."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

Plane = NDArray[np.uint16]

SHORTEST_INTERVAL = 20
_PIXELS_PER_MILLISECOND = 2000


@dataclass(frozen=True)
class Physics:
    """``interval`` is in milliseconds."""

    engine: str = "normal"
    interval: int = 5000
    probability: float = 1.0


@dataclass(frozen=True)
class Tick:
    """What an engine may use besides the colours themselves."""

    colors: int
    probability: float
    seed: int


def shortest_interval(pixels: int) -> int:
    """The fastest that a board of this size may tick."""
    return max(SHORTEST_INTERVAL, pixels // _PIXELS_PER_MILLISECOND)


def _normal(plane: Plane, _tick: Tick) -> Plane:
    return plane


def _decay(plane: Plane, _tick: Tick) -> Plane:
    return plane - (plane > 0)


def _rainbow(plane: Plane, tick: Tick) -> Plane:
    height, width = plane.shape
    shifted = plane + np.arange(width, dtype=np.uint32)
    shifted += np.arange(height, dtype=np.uint32)[:, np.newaxis]
    return (shifted % tick.colors).astype(np.uint16)


def _wind(plane: Plane, _tick: Tick) -> Plane:
    return (np.roll(plane, -1, axis=1).astype(np.uint32) * 9 // 10).astype(np.uint16)


def _snow(plane: Plane, tick: Tick) -> Plane:
    random = np.random.default_rng(tick.seed)
    flakes = random.integers(tick.colors, size=plane.shape, dtype=np.uint16)
    return np.where(random.random(plane.shape, dtype=np.float32) < tick.probability, flakes, plane)


ENGINES: dict[str, Callable[[Plane, Tick], Plane]] = {
    "normal": _normal,
    "decay": _decay,
    "rainbow": _rainbow,
    "wind": _wind,
    "snow": _snow,
}
