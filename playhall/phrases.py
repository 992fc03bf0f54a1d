"""Text for people, which remembers how it was put together so that it can be translated later."""

from typing import Self


class Phrase(str):
    """Reads as English. ``template`` is its key in the catalogs."""

    __slots__ = ("template", "values")

    template: str
    values: dict[str, object]

    def __new__(cls, template: str, /, **values: object) -> Self:
        """Fill the ``{fields}`` of ``template``."""
        phrase = super().__new__(cls, template.format(**values))
        phrase.template = template
        phrase.values = values
        return phrase

    def __deepcopy__(self, _memo: object) -> Self:
        """Like any string it never changes, and its braces must not be filled a second time."""
        return self
