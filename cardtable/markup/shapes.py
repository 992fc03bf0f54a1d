"""The kinds of element. Each reads a patch, merges it into a value, and writes a difference.

A whole value is its difference from nothing, so views, deltas and exports have one writer.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Protocol

from cardtable.markup.document import Element, fault, fault_in, line_of, tag_of
from cardtable.markup.scalars import GUID, TRUTH, Codec
from cardtable.rules.guids import derive_guid
from cardtable.rules.model import Guid
from playhall.phrases import Phrase
from playhall.refusals import Refusal

_NIL = "{http://www.w3.org/2001/XMLSchema-instance}nil"


@dataclass(slots=True)
class Patch:
    """What an element says: ``given`` has only the fields that it mentions."""

    tag: str
    line: int
    given: dict[str, Any] = field(default_factory=dict)
    is_deleted: bool = False

    def fault(self, problem: Phrase) -> Refusal:
        """A refusal at this element."""
        return fault(self.line, self.tag, problem)


class Shape(Protocol):
    """``seed`` is the path to a value, from which missing Guids are derived."""

    @property
    def tags(self) -> Sequence[str]:
        """The names that it goes by."""

    def read(self, element: Element) -> Any:
        """A patch, or a refusal."""

    def merge(self, old: Any, patch: Any, seed: str) -> Any:
        """The value after a patch."""

    def write(self, old: Any, new: Any) -> str:
        """The markup that turns ``old`` into ``new``. With None for ``old``, all of it."""


class Scalar:
    """One value. An ``optional`` one is left out of a whole item while it is empty."""

    def __init__(self, tag: str, codec: Codec, *, optional: bool = False) -> None:
        """Read and write ``tag`` with ``codec``."""
        self.tags = (tag,)
        self._codec = codec
        self._optional = optional

    def read(self, element: Element) -> Any:
        """See ``Shape``."""
        _refuse_nil(element)
        try:
            return self._codec.read(element)
        except ValueError as error:
            raise fault_in(element, error.args[0]) from error

    def merge(self, old: Any, patch: Any, seed: str) -> Any:
        """See ``Shape``."""
        return patch

    def write(self, old: Any, new: Any) -> str:
        """See ``Shape``."""
        if new is None or (old is None and self._optional and not new):
            return ""
        return element_of(self.tags[0], self._codec.write(new))


GUID_FIELD = Scalar("Guid", GUID)
_IS_DELETED = Scalar("IsDeleted", TRUTH)


class Record:
    """A dataclass. To make a new one, a patch must give all the fields of one set in ``needs``."""

    def __init__(
        self,
        tag: str,
        kind: type,
        fields: Mapping[str, Shape],
        needs: Sequence[set[str]] = (),
        *,
        is_open: bool = False,
    ) -> None:
        """An open record passes over the elements that it does not know."""
        self.tags = (tag,)
        self.blank = kind()
        self.needs = needs
        self._fields = fields
        self._names = {tag: name for name, shape in fields.items() for tag in shape.tags}
        self._is_open = is_open

    def read(self, element: Element) -> Patch:
        """See ``Shape``."""
        patch = Patch(self.tags[0], line_of(element))
        for tag, child in children_of(element):
            if name := self._names.get(tag):
                if name in patch.given:
                    raise fault_in(child, Phrase("Give this only once."))
                patch.given[name] = self._fields[name].read(child)
            elif tag == "IsDeleted" and "guid" in self._fields:
                patch.is_deleted = _IS_DELETED.read(child)
            elif not self._is_open:
                raise misplaced(child, list(self._names))
        return patch

    def merge(self, old: Any, patch: Patch, seed: str) -> Any:
        """See ``Shape``."""
        changes = {
            name: self._fields[name].merge(getattr(old, name), given, f"{seed}/{name}")
            for name, given in patch.given.items()
        }
        return replace(old, **changes)

    def write(self, old: Any, new: Any) -> str:
        """See ``Shape``."""
        if old is None:
            parts = [shape.write(None, getattr(new, name)) for name, shape in self._fields.items()]
            return element_of(self.tags[0], "".join(parts))
        parts = []
        for name, shape in self._fields.items():
            before, after = getattr(old, name), getattr(new, name)
            if name == "guid" or (before is not after and before != after):
                parts.append(shape.write(before, after))
        return element_of(self.tags[0], "".join(parts))

    def wanting(self, patch: Patch) -> str:
        """The elements that a patch lacks to make a new one, if any."""
        if not self.needs or any(needed <= patch.given.keys() for needed in self.needs):
            return ""
        return ", ".join(self._fields[name].tags[0] for name in sorted(self.needs[0]))

    def tombstone(self, old: Any) -> str:
        """The markup that removes an item."""
        return element_of(self.tags[0], f"<Guid>{old.guid}</Guid><IsDeleted>true</IsDeleted>")


class Typed:
    """An attribute, which is one of several records by the type of its value."""

    def __init__(self, records: Mapping[type, Record]) -> None:
        """All of ``records`` make the same dataclass."""
        self._by_type = records
        self._by_tag = {record.tags[0]: record for record in records.values()}
        self.tags = tuple(self._by_tag)
        self.blank = self._by_tag[self.tags[0]].blank

    def read(self, element: Element) -> Patch:
        """See ``Shape``."""
        return self._by_tag[tag_of(element)].read(element)

    def merge(self, old: Any, patch: Patch, seed: str) -> Any:
        """See ``Shape``."""
        if patch.is_deleted:
            raise patch.fault(Phrase("Delete the whole StatisticsEntry instead."))
        if not old.guid and (wanting := self.wanting(patch)):
            raise patch.fault(Phrase("A new one needs: {elements}.", elements=wanting))
        merged = self._by_tag[patch.tag].merge(old, patch, seed)
        return merged if merged.guid else replace(merged, guid=derive_guid(seed))

    def write(self, old: Any, new: Any) -> str:
        """Always whole, since its type may have changed."""
        return self._by_type[type(new.value)].write(None, new)

    def wanting(self, patch: Patch) -> str:
        """See ``Record``."""
        return self._by_tag[patch.tag].wanting(patch)

    def tombstone(self, old: Any) -> str:
        """See ``Record``."""
        return self._by_type[type(old.value)].tombstone(old)


def children_of(element: Element) -> Iterator[tuple[str, Element]]:
    """The elements in one that may hold nothing else, with their names."""
    _refuse_nil(element)
    if any(text and text.strip() for text in (element.text, *(child.tail for child in element))):
        raise fault_in(element, Phrase("This must hold elements, and no text."))
    return ((tag_of(child), child) for child in element)


def misplaced(element: Element, expected: Sequence[str]) -> Refusal:
    """For an element that does not belong where it is."""
    return fault_in(element, Phrase("Use one of: {names}.", names=", ".join(expected)))


def element_of(tag: str, markup: str) -> str:
    """``markup`` inside an element."""
    return f"<{tag}>{markup}</{tag}>" if markup else f"<{tag}/>"


def guid_of(patch: Patch) -> Guid | None:
    """The Guid that an item gives, if any."""
    return patch.given.get("guid")


def _refuse_nil(element: Element) -> None:
    if element.get(_NIL, "false").strip().lower() not in {"false", "0"}:
        problem = Phrase(
            "xsi:nil is refused: a property is never removed. Leave it out to keep it."
        )
        raise fault_in(element, problem)
