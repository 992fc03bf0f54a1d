"""What a player can do."""

from dataclasses import dataclass

from misterio.rules.board import Place
from misterio.rules.cards import Guess, Kind


@dataclass(frozen=True)
class Start:
    """Deal, as the host."""


@dataclass(frozen=True)
class Roll:
    """Roll the die."""


@dataclass(frozen=True)
class Walk:
    """Move the pawn, or leave it where it is."""

    to: Place


@dataclass(frozen=True)
class Suspect:
    """Put a question to the table."""

    guess: Guess


@dataclass(frozen=True)
class Answer:
    """Show a card, or with None say that you have none of the three."""

    card: str | None


@dataclass(frozen=True)
class Accuse:
    """Open the envelope."""

    guess: Guess


@dataclass(frozen=True)
class EndTurn:
    """Pass the die on."""


@dataclass(frozen=True)
class UseWitch:
    """See one of the envelope's cards."""

    kind: Kind


@dataclass(frozen=True)
class Write:
    """Make a mark in the notebook, or with None rub one out."""

    card: str
    column: int | None
    mark: str | None
