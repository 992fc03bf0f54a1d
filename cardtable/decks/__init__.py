"""The decks that a table can start with, drawn as SVG."""

from collections.abc import Callable, Mapping
from types import MappingProxyType

from cardtable.decks.cardstock import Face
from cardtable.decks.french import standard52, standard54
from cardtable.decks.spanish import spanish40

__all__ = ["PRESETS", "Face"]

PRESETS: Mapping[str, Callable[[], list[Face]]] = MappingProxyType(
    {"standard52": standard52, "standard54": standard54, "spanish40": spanish40}
)
