"""The 21 cards. Inside a match a card is its name."""

from enum import StrEnum
from typing import NamedTuple


class Kind(StrEnum):
    """The envelope holds one card of each kind but the last."""

    MONSTER = "MONSTER"
    VICTIM = "VICTIM"
    ROOM = "ROOM"
    SALEM_WITCH = "SALEM_WITCH"


class Card(NamedTuple):
    """A kind and a name."""

    type: Kind
    name: str


class Guess(NamedTuple):
    """One card of each kind in the envelope: a suspicion, an accusation, or the truth."""

    monster: str
    victim: str
    room: str


WITCH = "Salem Witch"
NAMES = {
    Kind.MONSTER: (
        "Dracula",
        "Frankenstein",
        "Werewolf",
        "Ghost",
        "Mummy",
        "Dr. Jekyll And Mr Hyde",
    ),
    Kind.VICTIM: ("Count", "Countess", "Housekeeper", "Butler", "Maid", "Gardener"),
    Kind.ROOM: (
        "Bedroom",
        "Library",
        "Cellar",
        "Garage",
        "Laboratory",
        "Pantheon",
        "Dining",
        "Living",
    ),
    Kind.SALEM_WITCH: (WITCH,),
}
HIDDEN_KINDS = (Kind.MONSTER, Kind.VICTIM, Kind.ROOM)
DECK = tuple(Card(kind, name) for kind, names in NAMES.items() for name in names)
KIND_OF = {card.name: card.type for card in DECK}
DEALT = len(DECK) - len(HIDDEN_KINDS)


def face(name: str) -> dict[str, str]:
    """A card as it goes on the wire."""
    return {"type": KIND_OF[name], "name": name}
