"""What a trial set out to do, and what came of it."""

from collections import Counter
from dataclasses import dataclass

from pixelsmash.loadtest.viewer import Tally

_BUSY_SHARE = 0.85
_TOLERABLE_DELAY = 0.025


@dataclass(frozen=True)
class Plan:
    """``writers`` of the ``viewers`` each write ``rate`` pixels a second on a square board."""

    viewers: int
    writers: int
    rate: int
    seconds: int
    side: int

    @property
    def writes(self) -> int:
        """How many there are in all."""
        return self.writers * self.rate * self.seconds


@dataclass(frozen=True)
class Report:
    """``latencies`` are p50 and p99 in milliseconds, or empty if no write arrived.

    ``cpu_share`` and ``delay`` are the generator's own: its part of a core, and the p99 of how
    many seconds late it wrote.
    """

    plan: Plan
    tally: Tally
    accepted: int
    right_boards: int
    latencies: list[int]
    frames_per_second: float
    bytes_per_second: float
    cpu_share: float
    delay: float

    @property
    def faults(self) -> list[str]:
        """Why the trial failed, if it did. Slowness alone is for the operator to judge."""
        tally = self.tally
        counts = {
            "viewers that did not connect": self.plan.viewers - tally.connected,
            "viewers dropped": tally.dropped.total(),
            "writes refused": tally.refused_writes.total(),
            "writes unanswered": tally.sent - self.accepted - tally.refused_writes.total(),
            "wrong boards": tally.connected - tally.dropped.total() - self.right_boards,
        }
        return [f"{what}: {count:,}" for what, count in counts.items() if count]

    @property
    def was_generator_the_limit(self) -> bool:
        """If so, the server may be quicker than the figures say."""
        has_run_out_of_files = "EMFILE" in self.tally.refused
        return self.cpu_share > _BUSY_SHARE or self.delay > _TOLERABLE_DELAY or has_run_out_of_files

    def lines(self) -> list[str]:
        """The summary."""
        tally = self.tally
        latency = "p50 {:,} ms, p99 {:,} ms".format(*self.latencies) if self.latencies else "none"
        effort = f"{self.cpu_share:.0%} of a core, writing up to {self.delay * 1000:.0f} ms late"
        rows = {
            "Connected": f"{tally.connected:,} of {self.plan.viewers:,}",
            "Refused": _by_code(tally.refused),
            "Dropped": _by_code(tally.dropped),
            "Writes": f"{self.accepted:,} accepted of {tally.sent:,}",
            "Writes refused": _by_code(tally.refused_writes),
            "Latency": latency,
            "Frames": f"{self.frames_per_second:.1f} a second for each viewer",
            "Received": f"{size(tally.bytes_read)}; {size(self.bytes_per_second)} a second",
            "Right board": f"{self.right_boards:,} of {tally.connected:,} viewers",
            "Generator": (
                f"WAS THE LIMIT ({effort}). The server may be quicker than this."
                if self.was_generator_the_limit
                else f"kept up ({effort})"
            ),
        }
        return [f"{name:<16}{value}" for name, value in rows.items()]


def size(count: float) -> str:
    """A number of bytes, for reading."""
    return f"{count / 1e6:,.1f} MB" if count >= 1e6 else f"{count / 1e3:.1f} kB"


def _by_code(counts: Counter[str]) -> str:
    return ", ".join(f"{code} {count:,}" for code, count in counts.most_common()) or "none"
