"""The two kinds of list: items that are matched by Guid, and a slot's bare Guids."""

from collections.abc import Mapping
from dataclasses import replace
from itertools import filterfalse
from typing import Any, NamedTuple

from cardtable.markup.document import Element, line_of
from cardtable.markup.shapes import (
    GUID_FIELD,
    Patch,
    Record,
    Typed,
    children_of,
    element_of,
    guid_of,
    misplaced,
)
from cardtable.rules.guids import derive_guid
from cardtable.rules.model import Guid
from playhall.phrases import Phrase
from playhall.slices import give_way, sliced


class Items:
    """A mapping by Guid. With ``by_name``, an item that has none is matched by its name."""

    def __init__(
        self, tag: str, item: Record | Typed, *, by_name: bool = False, optional: bool = False
    ) -> None:
        """An ``optional`` list is left out of a whole item while it is empty."""
        self.tags = (tag,)
        self._item = item
        self._by_name = by_name
        self._optional = optional

    def read(self, element: Element) -> list[Patch]:
        """See ``Shape``."""
        patches = []
        for tag, child in children_of(element):
            if tag not in self._item.tags:
                raise misplaced(child, self._item.tags)
            patches.append(self._item.read(child))
            give_way()
        return patches

    def merge(self, old: Mapping[Guid, Any], patch: list[Patch], seed: str) -> dict[Guid, Any]:
        """See ``Shape``."""
        items, met = dict(old), set[Guid]()
        named = {item.name: guid for guid, item in old.items()} if self._by_name else {}
        for each in patch:
            give_way()
            guid = guid_of(each) or self._match(each, named, items, seed)
            if guid in met:
                raise each.fault(Phrase("Give this only once."))
            met.add(guid)
            if guid not in items:
                self._require_enough(each, guid)
            if each.is_deleted:
                del items[guid]
            else:
                before = items.get(guid) or replace(self._item.blank, guid=guid)
                items[guid] = self._item.merge(before, each, guid)
        return items

    def write(self, old: Mapping[Guid, Any] | None, new: Mapping[Guid, Any]) -> str:
        """See ``Shape``."""
        if old is None and self._optional and not new:
            return ""
        old = old or {}
        parts = [self._item.tombstone(old[g]) for g in sliced(filterfalse(new.__contains__, old))]
        for guid, item in new.items():
            if (was := old.get(guid)) is not item and (was is None or was != item):
                parts.append(self._item.write(was, item))
                give_way()
        return element_of(self.tags[0], "".join(parts))

    def _match(
        self, patch: Patch, named: dict[str, Guid], items: Mapping[Guid, Any], seed: str
    ) -> Guid:
        attribute: Patch = patch.given.get("attribute", patch)
        if attribute is not patch and (inner := guid_of(attribute)):
            for guid, item in items.items():
                if item.attribute.guid == inner:
                    return guid
        name = attribute.given.get("name")
        if not self._by_name or name is None:
            raise patch.fault(Phrase("This needs a Guid."))
        return named.setdefault(name, derive_guid(f"{seed}/{name}", taken=items))

    def _require_enough(self, patch: Patch, guid: Guid) -> None:
        if patch.is_deleted:
            raise patch.fault(Phrase("The Guid {guid} is unknown.", guid=guid))
        if wanting := self._item.wanting(patch):
            problem = Phrase(
                "The Guid {guid} is unknown, and a new one needs: {elements}.",
                guid=guid,
                elements=wanting,
            )
            raise patch.fault(problem)


class Spliced(NamedTuple):
    """A slot's list as a delta gives it: the ``kept`` cards at its bottom, and then ``cards``."""

    kept: int
    cards: tuple[Guid, ...]


class Guids:
    """An ordered list, which a patch replaces. Each Guid is read as a patch, to keep its line."""

    def __init__(self, tag: str) -> None:
        """Read and write ``tag``."""
        self.tags = (tag,)

    def read(self, element: Element) -> list[Patch]:
        """See ``Shape``."""
        patches = []
        for tag, child in children_of(element):
            if tag != "Guid":
                raise misplaced(child, GUID_FIELD.tags)
            patches.append(Patch(tag, line_of(child), {"guid": GUID_FIELD.read(child)}))
            give_way()
        return patches

    def merge(self, old: object, patch: list[Patch], seed: str) -> tuple[Guid, ...]:
        """See ``Shape``."""
        return tuple(each.given["guid"] for each in patch)

    def write(self, old: object, new: tuple[Guid, ...] | Spliced) -> str:
        """See ``Shape``."""
        kept, cards = new if isinstance(new, Spliced) else (0, new)
        keep = f"<Keep>{kept}</Keep>" if kept else ""
        listed = f"<Guid>{'</Guid><Guid>'.join(cards)}</Guid>" if cards else ""
        return element_of(self.tags[0], keep + listed)
