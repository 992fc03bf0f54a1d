"""What a drill measured, and which promises held."""

from dataclasses import dataclass, field
from typing import NamedTuple

from playhall.limits import MIB


class DrillError(Exception):
    """The drill cannot go on. It counts as a broken promise."""


class Promise(NamedTuple):
    """A busy machine can break one that is ``timed``."""

    text: str
    held: bool
    timed: bool


@dataclass
class Findings:
    """Those of one drill."""

    figures: list[str] = field(default_factory=list)
    promises: list[Promise] = field(default_factory=list)

    @property
    def broken(self) -> list[Promise]:
        """The promises that did not hold."""
        return [promise for promise in self.promises if not promise.held]

    def note(self, figure: str) -> None:
        """Add a line of figures."""
        self.figures.append(figure)

    def promise(self, text: str, held: bool, *, timed: bool = False) -> None:
        """Add a verdict."""
        self.promises.append(Promise(text, held, timed))

    def __str__(self) -> str:
        """The figures, then what broke."""
        kept = f"{len(self.promises) - len(self.broken)} of {len(self.promises)} promises held"
        return "\n".join([*self.figures, *(f"BROKEN: {p.text}" for p in self.broken), kept])


def mib(size: float) -> str:
    """Bytes, for reading."""
    return f"{size / MIB:.1f} MiB"
