"""What a host's callbacks are given."""

from dataclasses import dataclass
from typing import Any

Cell = tuple[int, int]


@dataclass(frozen=True)
class Player:
    """One socket. ``id`` is its account's, or None for a guest."""

    sid: str
    id: int | None = None
    name: str = "?"
    host: bool = False
    program: bool = False
    watching: bool = False

    @property
    def key(self) -> str:
        """The same for every tab and reload of one account. Keep scores and secrets by this."""
        return self.sid if self.id is None else f"#{self.id}"


@dataclass(frozen=True)
class Pixel:
    """What a place on the board holds."""

    color: int = 0
    owner: Player | None = None
    status: Any = ""


@dataclass(frozen=True)
class Click:
    """One pixel that a player wrote, or asked to write."""

    player: Player
    x: int
    y: int
    color: int
    status: Any = ""

    @property
    def cell(self) -> Cell:
        """(x, y)."""
        return self.x, self.y
