"""Physics engines: each makes the next colours from the present ones, as whole arrays."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from playhall.slices import sliced

Plane = NDArray[np.uint16]

SHORTEST_INTERVAL = 20
_PIXELS_PER_MILLISECOND = 2000
# Larger temporaries go back to the system when freed, and fetching them again outweighs the sums.
_BAND_PIXELS = 60_000
_BAND_WORDS = _BAND_PIXELS // 4


@dataclass(frozen=True)
class Physics:
    """``interval`` is in milliseconds."""

    engine: str = "normal"
    interval: int = 5000
    probability: float = 1.0


@dataclass(frozen=True)
class TickInput:
    """What an engine may use besides the colours themselves."""

    colors: int
    probability: float
    seed: int


def shortest_interval(pixels: int) -> int:
    """The fastest that a board of this size may tick."""
    return max(SHORTEST_INTERVAL, pixels // _PIXELS_PER_MILLISECOND)


def _normal(plane: Plane, _tick: TickInput) -> Plane:
    return plane


def _decay(plane: Plane, _tick: TickInput) -> Plane:
    result = np.empty_like(plane)
    for band in _bands(plane):
        np.subtract(plane[band], plane[band] > 0, out=result[band])
    return result


def _rainbow(plane: Plane, tick: TickInput) -> Plane:
    height, width = plane.shape
    kind = _wide_enough(2 * tick.colors)
    # Row y of this view is the same line of numbers, read from its y-th on.
    diagonals = sliding_window_view(
        (np.arange(height + width - 1) % tick.colors).astype(kind), width
    )
    result = np.empty_like(plane)
    for band in _bands(plane):
        shifted = plane[band] + diagonals[band]
        # Below `colors` the subtraction wraps round to a large number, so this is the remainder.
        np.minimum(shifted, shifted - kind(tick.colors), out=result[band], casting="unsafe")
    return result


def _wind(plane: Plane, tick: TickInput) -> Plane:
    result = np.empty_like(plane)
    for band in _bands(plane):
        blown = np.roll(plane[band], -1, axis=1).astype(_wide_enough(9 * tick.colors), copy=False)
        blown *= 9
        np.floor_divide(blown, 10, out=result[band], casting="unsafe")
    return result


def _snow(plane: Plane, tick: TickInput) -> Plane:
    bits = np.random.SFC64(tick.seed)
    # Each colour has an equal share of the 16-bit numbers. The few left over are drawn again.
    flakes: Plane = _noise(bits, plane, np.uint16)
    unlucky = []
    for band in _bands(plane):
        flakes[band] //= 2**16 // tick.colors
        if 2**16 % tick.colors:
            unlucky.append(
                np.flatnonzero(flakes[band] >= tick.colors) + band.start * plane.shape[1]
            )
    if unlucky:
        at = np.concatenate(unlucky)
        flakes.ravel()[at] = np.random.Generator(bits).integers(tick.colors, size=len(at))
    if tick.probability < 1:
        # Arithmetic, because choosing at random makes the processor guess wrong half the time.
        chances = _noise(bits, plane, np.uint32)
        for band in _bands(plane):
            flakes[band] -= plane[band]
            flakes[band] *= chances[band] < int(tick.probability * 2**32)
            flakes[band] += plane[band]
    return flakes


def _bands(plane: Plane) -> Iterator[slice]:
    """Its rows, some at a time, giving way to other work if there are many."""
    rows = max(1, _BAND_PIXELS // plane.shape[1])
    return (slice(top, top + rows) for top in sliced(range(0, len(plane), rows), 4))


def _noise(bits: np.random.BitGenerator, like: Plane, kind: type[np.unsignedinteger]) -> Any:
    words = np.empty(like.size * np.dtype(kind).itemsize // 8 + 1, np.uint64)
    for first in sliced(range(0, len(words), _BAND_WORDS), 4):
        words[first : first + _BAND_WORDS] = bits.random_raw(min(_BAND_WORDS, len(words) - first))
    return words.view(kind)[: like.size].reshape(like.shape)


def _wide_enough(limit: int) -> Any:
    """The narrower the numbers, the more of them each instruction works on."""
    return np.uint16 if limit < 2**16 else np.uint32


ENGINES: dict[str, Callable[[Plane, TickInput], Plane]] = {
    "normal": _normal,
    "decay": _decay,
    "rainbow": _rainbow,
    "wind": _wind,
    "snow": _snow,
}
