"""What the figures are held to, and the ratios that are made of them."""

import math
import statistics
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from operator import attrgetter

from benchmarks.speed.processes import PEERS, PLAYHALL
from benchmarks.speed.windows import Figures, Runs, medians

KB, MB = 1_000, 1_000_000


@dataclass(frozen=True)
class Target:
    """A ceiling, or with ``is_floor`` a floor."""

    must: float | None
    aim: float | None = None
    unit: str = "x"
    is_floor: bool = False


CROWD_CPU = {"socketio": Target(0.8, 0.6), "bun": Target(1.5, 1), "colyseus": Target(1.1, 0.7)}
CLASSROOM_CPU = {"socketio": Target(1, 0.6), "colyseus": Target(1.1, 0.7)}
P99_AGAINST_PEER = Target(1.2, 0.8)
NO_WORSE = Target(1.1, 1)
COMPRESSED_BYTES = Target(0.1)
JOINING_COLORS = Target(1, 0.5, "MB")
IDLE_CONNECTION = Target(35, 26, "kB")
STALLED_READER = Target(5, unit="MB")
PHYSICS_SPEED_UP = Target(50, is_floor=True)
BUSY_TABLES = Target(5, 2)


@dataclass(frozen=True)
class Verdict:
    """One row of the table of ratios."""

    measure: str
    value: float
    target: Target
    note: str = ""

    def meets(self, bound: float | None) -> bool | None:
        """None where there is no bound, or no figure."""
        if bound is None or math.isnan(self.value):
            return None
        return self.value >= bound if self.target.is_floor else self.value <= bound


@dataclass(frozen=True)
class Findings:
    """What one load found."""

    verdicts: list[Verdict] = field(default_factory=list)
    runs: Runs = field(default_factory=dict)
    failure: str | None = None


def ratio(ours: Sequence[float], theirs: Sequence[float]) -> float:
    """The median of each round's own ratio, so that a slow spell of the machine cancels out."""
    return statistics.median(a / b for a, b in zip(ours, theirs, strict=True))


def against(measure: str, runs: Runs, ours: str, base: str, figure: str, target: Target) -> Verdict:
    """One contender's ``figure`` over another's."""
    read: Callable[[Figures], float] = attrgetter(figure)
    value = ratio([read(run) for run in runs[ours]], [read(run) for run in runs[base]])
    note = f"against {base}"
    if limited := [name for name in (ours, base) if medians(runs[name]).generator_was_the_limit]:
        note += f"; the generator was the limit for {' and '.join(limited)}"
    return Verdict(measure, value, target, note)


def against_better_peer(measure: str, runs: Runs, figure: str, target: Target) -> list[Verdict]:
    """Against the peer whose median of this figure is lower; nothing unless both sides ran."""
    peers = [name for name in PEERS if name in runs]
    if PLAYHALL not in runs or not peers:
        return []
    better = min(peers, key=lambda name: getattr(medians(runs[name]), figure))
    return [against(measure, runs, PLAYHALL, better, figure, target)]
