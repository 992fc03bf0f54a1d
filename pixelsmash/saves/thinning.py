"""Keeps a canvas's history within its budget: half for moments, and half for the journal."""

import bisect
import itertools
import math
from collections.abc import Mapping, Sequence

from pixelsmash.rules.segments import ROW_BYTES
from pixelsmash.saves.parts import JOURNAL, Moment, of_kind, versions

MOST_MOMENTS = 100
_LEAST_MOMENTS = 3  # the present, and both sides of an action
_KEPT_ACTIONS = 20
_ACTION_SECONDS = 7 * 24 * 3600
_MOST_JOINED_BYTES = 2_000_000  # every room's commit waits while the disk takes a large write


def parts_to_drop(
    moments: Sequence[Moment], sizes: Mapping[str, int], now: float, most_bytes: int
) -> list[str]:
    """The versions that no moment needs, once the least valuable moments have gone."""
    kept, saved = list(moments), versions(sizes)
    while len(kept) > MOST_MOMENTS:
        del kept[_least_valuable(kept, now)]
    while True:
        needed, unneeded = _earlier_versions(saved, [moment.position for moment in kept])
        if len(kept) <= _LEAST_MOMENTS or sum(map(sizes.__getitem__, needed)) <= most_bytes:
            return unneeded
        del kept[_least_valuable(kept, now)]


def segments_to_join(sizes: Mapping[str, int], most_bytes: int, pixels: int) -> list[str]:
    """The newest, as far back as they outweigh the next older, or all once they are too large.

    So each write is rewritten only a logarithmic number of times. Large ones are left apart.
    """
    names = sorted(of_kind(JOURNAL, sizes), key=lambda name: int(name.partition("/")[2]))
    if sum(map(sizes.__getitem__, names)) > most_bytes + ROW_BYTES * pixels:
        return names
    start, newer = len(names), 0
    for at in reversed(range(len(names))):
        if newer + sizes[names[at]] > _MOST_JOINED_BYTES:
            break
        if sizes[names[at]] <= newer:
            start = at
        newer += sizes[names[at]]
    return names[start:]


def _least_valuable(moments: Sequence[Moment], now: float) -> int:
    """A picture is worth how long it stood, over its age. So history thins evenly toward the past.

    Both sides of a recent action count as having stood for a long time.
    """
    actions = [at for at, moment in enumerate(moments) if moment.action][-_KEPT_ACTIONS:]
    sides = {*actions, *(at - 1 for at in actions)}

    def value(at: int) -> float:
        until = moments[at + 1].time
        stood = max(0, until - moments[at].time) + (_ACTION_SECONDS if at in sides else 0)
        return stood / (1 + max(0, now - until))

    return min(range(len(moments) - 1), key=value)


def _earlier_versions(
    saved: Mapping[str, list[int]], moments: Sequence[float]
) -> tuple[list[str], list[str]]:
    """Of the versions that have a later one, those that some moment shows, and the rest."""
    needed, unneeded, moments = list[str](), list[str](), [*moments, math.inf]
    for part, positions in saved.items():
        for position, until in itertools.pairwise(positions):
            is_shown = moments[bisect.bisect_left(moments, position)] < until
            (needed if is_shown else unneeded).append(f"{part}@{position}")
    return needed, unneeded
