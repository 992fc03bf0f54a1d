"""A table and all that is on it. A change makes a new table, which shares what it left alone."""

from collections.abc import Mapping
from collections.abc import Set as AbstractSet
from dataclasses import dataclass, field
from enum import StrEnum

Guid = str


@dataclass(frozen=True, slots=True, eq=False)
class Attribute:
    """The type of ``value`` is the attribute's."""

    guid: Guid = ""
    name: str = ""
    value: str | int | bool = ""

    def __eq__(self, other: object) -> bool:
        """To Python ``1 == True``, but an ``IntAttribute`` is no ``BoolAttribute``."""
        return isinstance(other, Attribute) and self._key() == other._key()

    def __hash__(self) -> int:
        """Agrees with ``==``."""
        return hash(self._key())

    def _key(self) -> tuple[object, ...]:
        return self.guid, self.name, type(self.value), self.value


@dataclass(frozen=True, slots=True)
class Geometry:
    """Where something lies. A card's position is relative to its slot's."""

    position_x: float = 0
    position_y: float = 0
    rotation: float = 0
    scaling: float = 1
    front_facing: bool = False
    z_index: int = 0


@dataclass(frozen=True, slots=True)
class Card:
    """In a view, one whose face is not seen has no ``frontface`` and no ``attributes``."""

    guid: Guid = ""
    frontface: str = ""
    backface: str = ""
    attributes: Mapping[Guid, Attribute] = field(default_factory=dict)
    geometry: Geometry = Geometry()


class Permission(StrEnum):
    """What a slot allows an actor that it lists."""

    READ = "Read"
    READ_WRITE = "ReadWrite"


@dataclass(frozen=True, slots=True)
class ActorEntry:
    """``guid`` is the actor's."""

    guid: Guid = ""
    permission: Permission = Permission.READ
    owner: bool = False


@dataclass(frozen=True, slots=True)
class Slot:
    """``cards`` runs from the bottom to the top. As an actor, None stands for a spectator."""

    guid: Guid = ""
    name: str = ""
    hidden: bool = False
    cards: tuple[Guid, ...] = ()
    actors: Mapping[Guid, ActorEntry] = field(default_factory=dict)
    geometry: Geometry = Geometry()

    def may_read(self, actor: Guid | None) -> bool:
        """Whether an actor sees more of its cards than their backs."""
        return not self.hidden or actor in self.actors

    def may_write(self, actor: Guid) -> bool:
        """Whether an actor may move, turn, add and take its cards."""
        if entry := self.actors.get(actor):
            return entry.permission is Permission.READ_WRITE
        return not self.hidden and not self.actors

    def is_owned_by(self, actor: Guid) -> bool:
        """Whether an actor may change its permissions."""
        return actor in self.actors and self.actors[actor].owner

    @property
    def is_stranded(self) -> bool:
        """Whether its cards would be out of everyone's reach for ever."""
        if not self.actors:
            return self.hidden
        return not any(self.may_write(actor) or self.is_owned_by(actor) for actor in self.actors)


@dataclass(frozen=True, slots=True)
class Statistic:
    """A counter, a label or a flag beside an actor."""

    guid: Guid = ""
    visible: bool = True
    icon: str = ""
    attribute: Attribute = Attribute()

    @property
    def name(self) -> str:
        """What one that has no Guid yet is matched by."""
        return self.attribute.name


@dataclass(frozen=True, slots=True)
class Statistics:
    """``private`` is for its actor alone."""

    public: Mapping[Guid, Statistic] = field(default_factory=dict)
    private: Mapping[Guid, Statistic] = field(default_factory=dict)


@dataclass(frozen=True, slots=True)
class Actor:
    """A place at the table, whether or not somebody holds it.

    ``hand`` is the slot that it draws into, or "". It is None where a file or a view does not say.
    """

    guid: Guid = ""
    name: str = ""
    profile_picture: str = ""
    visible: bool = True
    statistics: Statistics = field(default_factory=Statistics)
    hand: Guid | None = None


@dataclass(frozen=True, slots=True)
class Metadata:
    """``version`` counts the changes that this table's reader could see."""

    name: str = ""
    version: int = 0


@dataclass(frozen=True, slots=True)
class Table:
    """The truth, or one viewer's view of it."""

    metadata: Metadata = Metadata()
    cards: Mapping[Guid, Card] = field(default_factory=dict)
    slots: Mapping[Guid, Slot] = field(default_factory=dict)
    actors: Mapping[Guid, Actor] = field(default_factory=dict)

    def places(self, cards: AbstractSet[Guid] | None = None) -> dict[Guid, Guid]:
        """The slot of each card, or of some, in the order that they lie."""
        if cards is None:
            return {card: slot.guid for slot in self.slots.values() for card in slot.cards}
        slots = (slot for slot in self.slots.values() if cards and not cards.isdisjoint(slot.cards))
        return {
            card: slot.guid for slot in slots for card in filter(cards.__contains__, slot.cards)
        }
