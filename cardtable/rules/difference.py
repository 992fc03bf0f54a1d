"""What differs between two tables, found without a step of Python for what they share."""

from collections.abc import Collection, Iterable, Mapping
from typing import NamedTuple, TypeVar

from cardtable.rules.model import Guid, Table
from playhall.copy_on_write import changed_keys, common_start
from playhall.slices import sliced

Item = TypeVar("Item")


class Difference(NamedTuple):
    """``sources`` and ``targets`` have the slot, before and after, of each card that has changed,
    come, gone or left its slot. They are in the order that the cards lie in, which tells no secret.

    ``slots`` and ``actors`` have changed, come or gone. ``alike`` has, for each of those slots that
    both tables have, how many cards at its bottom are the same.
    """

    sources: Mapping[Guid, Guid]
    targets: Mapping[Guid, Guid]
    slots: Collection[Guid]
    actors: Collection[Guid]
    alike: Mapping[Guid, int]

    @property
    def cards(self) -> Mapping[Guid, Guid]:
        """All of ``sources`` and ``targets``."""
        return {**self.sources, **self.targets}


def difference(before: Table, after: Table) -> Difference:
    """Of two sound tables."""
    cards, slots = set(differing(before.cards, after.cards)), differing(before.slots, after.slots)
    alike = {}
    for guid in sliced(slots):
        old, new = (t.slots[guid].cards if guid in t.slots else () for t in (before, after))
        same = common_start(old, new)
        cards |= set(old[same:]).symmetric_difference(new[same:])
        if guid in before.slots and guid in after.slots:
            alike[guid] = same
    sources, targets = (_located(each, cards, slots, alike) for each in (before, after))
    return Difference(sources, targets, slots, differing(before.actors, after.actors), alike)


def differing(old: Mapping[Guid, Item], new: Mapping[Guid, Item]) -> dict[Guid, None]:
    """The keys of the items that have changed, come or gone."""
    put, dropped = changed_keys(old, new)
    return dict.fromkeys([*(guid for guid in sliced(put) if old.get(guid) != new[guid]), *dropped])


def in_order(items: Mapping[Guid, Item], wanted: Collection[Guid]) -> list[Item]:
    """Those of some keys that a mapping has, in its own order."""
    keys: Iterable[Guid] = items if len(wanted) > 1 else wanted
    return [items[guid] for guid in filter(wanted.__contains__, keys) if guid in items]


def _located(
    table: Table, cards: set[Guid], slots: Collection[Guid], alike: Mapping[Guid, int]
) -> dict[Guid, Guid]:
    """Most moves are of cards at the tops of the slots that they change."""
    found = {
        card: slot.guid
        for slot in in_order(table.slots, slots)
        for card in filter(cards.__contains__, slot.cards[alike.get(slot.guid, 0) :])
    }
    is_complete = len(found) == sum(map(table.cards.__contains__, cards))
    return found if is_complete else table.places(cards)
