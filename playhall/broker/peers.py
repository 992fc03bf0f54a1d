"""What the broker and its front doors pass each other."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from playhall.accounts.register import Account


@dataclass(frozen=True, slots=True)
class Delivery:
    """One is shared by all who get it, so a door may keep its own encoding in ``encoded``."""

    destination: str
    body: bytes
    encoded: dict[str, Any] = field(default_factory=dict)


@dataclass(eq=False, slots=True)
class Peer:
    """One connection, through any door.

    ``deliver`` gets a subscription's id and a delivery. It is called from any thread and must not
    wait.
    """

    account: Account | None
    address: str
    language: str
    deliver: Callable[[str, Delivery], None]
