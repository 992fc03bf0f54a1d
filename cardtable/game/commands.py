"""What a seated player or a referee can ask for. Cards are named as in the sender's view."""

from dataclasses import dataclass, field

from cardtable.markup.shapes import Patch
from cardtable.rules.model import Guid
from cardtable.state import GameState
from playhall.turns.model import Json


@dataclass(frozen=True)
class Sit:
    """Who asks for a seat: an account, or a guest with the ``key`` of an earlier seat, or none."""

    account_id: int | None = None
    actor: Guid | None = None
    key: str | None = None


@dataclass(frozen=True)
class Identify:
    """Name the account in a seat that was stored without it."""

    account_id: int


@dataclass(frozen=True)
class Lay:
    """Put an import on the blank table that was made for it."""

    state: GameState


@dataclass(frozen=True)
class Update:
    """Apply a delta."""

    patch: Patch


@dataclass(frozen=True)
class Shuffle:
    """Shuffle a slot."""

    slot: Guid


@dataclass(frozen=True)
class Deal:
    """From the top of a slot to every seated hand, or to one's own alone."""

    slot: Guid
    count: int
    to_all: bool


@dataclass(frozen=True)
class MakeOffer:
    """``to`` is an actor."""

    cards: list[Guid]
    to: Guid


@dataclass(frozen=True)
class Answer:
    """Accept or decline an offer."""

    offer: int
    accepts: bool


@dataclass(frozen=True)
class Agree:
    """Ask for an export as the creator, or answer."""

    agrees: bool
    is_creator: bool


@dataclass(frozen=True)
class RemoveActor:
    """Take an actor whose player has left off the table."""

    actor: Guid


@dataclass(frozen=True)
class Undo:
    """Ask to take back the last move, or answer. The ``excused`` seats have long been away."""

    agrees: bool
    move: int | None
    excused: frozenset[int]


Action = Update | Shuffle | Deal | MakeOffer | Answer | Agree | RemoveActor | Undo


@dataclass(frozen=True)
class Command:
    """``held`` has the true Guids of the cards that other players are dragging."""

    action: Action
    held: frozenset[Guid] = frozenset()


@dataclass(frozen=True)
class Allowed:
    """A player's move that the referee allows. An update must still have the ``effect`` it saw."""

    seat: int
    actor: Guid
    command: Command | None
    effect: list[str] | None


@dataclass(frozen=True)
class DealTo:
    """A referee's deal: to some actors, or with None to every seated one."""

    slot: Guid
    count: int
    to: list[Guid] | None


@dataclass(frozen=True)
class Commit:
    """All that a referee changes in one step. ``kept`` has a new ``placard`` or ``memory``.

    The log names the actor ``by``, or else the player of ``allowed``, or else the referee.
    """

    name: str
    now: float
    revision: int | None = None
    change: Update | Shuffle | DealTo | None = None
    shuffled: list[Guid] = field(default_factory=list)
    kept: Json = field(default_factory=dict)
    by: Guid | None = None
    allowed: Allowed | None = None
