"""A view that is built only as far as it is needed: whole for an arrival, or where it differs."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping
from typing import NamedTuple

from cardtable.rules.difference import Difference, differing, in_order
from cardtable.rules.errors import stale
from cardtable.rules.model import Actor, Card, Guid, Metadata, Slot, Table
from cardtable.rules.permissions import require_write
from cardtable.views import outward
from cardtable.views.viewpoint import Viewpoint
from playhall.copy_on_write import changed_keys, common_start
from playhall.slices import sliced


class Sight(NamedTuple):
    """The true table, and how one viewer sees it. It must never be sent."""

    table: Table
    viewer: Guid | None
    viewpoint: Viewpoint

    def view(self) -> Table:
        """All that the viewer sees."""
        return outward.view_of(*self)

    def true_guids(self) -> dict[Guid, Guid]:
        """By the Guids of the view. Backs that stand for no card have none."""
        return {alias.guid: guid for guid, alias in self.viewpoint.aliases.items()}

    def movable(self, shown: Collection[Guid]) -> dict[Guid, Guid]:
        """The slots of some cards of the view, by true Guid, or a refusal of the first that the
        viewer may not move.
        """
        known = self.true_guids()
        places = self.table.places({known[guid] for guid in shown if guid in known})
        for guid in shown:
            slot = places[known[guid]] if guid in known else self._slot_of_back(guid)
            require_write(self.table.slots[slot], self.viewer)
        return {known[guid]: places[known[guid]] for guid in shown}

    def shown_in(self, slot: Guid, start: int = 0, stop: int | None = None) -> tuple[Guid, ...]:
        """Part of a slot's list, as the view has it."""
        aliases, backs = self.viewpoint.aliases, self.viewpoint.backs.get(slot)
        if backs is None:
            return tuple([aliases[guid].guid for guid in self.table.slots[slot].cards[start:stop]])
        return tuple([back.guid for back in backs[start:stop]])

    def _slot_of_back(self, guid: Guid) -> Guid:
        for slot, backs in self.viewpoint.backs.items():
            if any(back.guid == guid for back in backs):
                return slot
        raise stale(guid)


class Excerpts(NamedTuple):
    """Two views, less what they are known to share. They differ just as the whole views do.

    ``kept`` has, for each slot whose list differs, how many cards are left out at its bottom.
    """

    old: Table
    new: Table
    kept: Mapping[Guid, int]


def excerpts(old: Sight, new: Sight, changed: Difference) -> Excerpts:
    """``changed`` is between the two true tables."""
    put, dropped = changed_keys(old.viewpoint.aliases, new.viewpoint.aliases)
    sources, targets, cards = changed.sources, changed.targets, changed.cards
    if any(guid not in cards for guid in (*put, *dropped)):
        wanted = {*cards, *put, *dropped}
        sources, targets = old.table.places(wanted), new.table.places(wanted)
    reissued = _reissued(old, new, sources, targets)
    slots = {*changed.slots, *sources.values(), *targets.values()}
    slots.update(differing(old.viewpoint.backs, new.viewpoint.backs))
    actors = [outward.actors_of(each.table, each.viewer, changed.actors) for each in (old, new)]
    if actors[0].keys() != actors[1].keys():  # a slot lists only the actors that are seen
        slots.update(guid for guid, slot in new.table.slots.items() if slot.actors)
    alike = {slot: _alike(old, new, slot, changed, reissued.get(slot)) for slot in sliced(slots)}
    before, after = (
        _excerpt(old, sources, alike, actors[0]),
        _excerpt(new, targets, alike, actors[1]),
    )
    kept = {
        guid: alike[guid]
        for guid, slot in after.slots.items()
        if alike[guid] and slot.cards != before.slots[guid].cards
    }
    return Excerpts(before, after, kept)


def _reissued(
    old: Sight, new: Sight, sources: Mapping[Guid, Guid], targets: Mapping[Guid, Guid]
) -> dict[Guid, Guid]:
    """For each slot, the lowest card that has stayed in it under another Guid."""
    lowest: dict[Guid, Guid] = {}
    for card, slot in targets.items():
        if slot not in lowest and sources.get(card) == slot:
            was, now = old.viewpoint.aliases.get(card), new.viewpoint.aliases.get(card)
            if (was and was.guid) != (now and now.guid):
                lowest[slot] = card
    return lowest


def _alike(old: Sight, new: Sight, slot: Guid, changed: Difference, reissued: Guid | None) -> int:
    """How many Guids the two views' lists begin alike with."""
    if slot not in old.table.slots or slot not in new.table.slots:
        return 0
    before, after = old.viewpoint.backs.get(slot), new.viewpoint.backs.get(slot)
    if before is not None or after is not None:
        return common_start(before or (), after or ())
    cards = new.table.slots[slot].cards
    alike = changed.alike.get(slot, len(cards))
    return min(alike, cards.index(reissued)) if reissued else alike


def _excerpt(
    sight: Sight, places: Mapping[Guid, Guid], alike: Mapping[Guid, int], actors: dict[Guid, Actor]
) -> Table:
    table, viewer, viewpoint = sight
    by_slot: dict[Guid, list[Guid]] = defaultdict(list)
    for card, place in places.items():
        by_slot[place].append(card)
    cards: dict[Guid, Card] = {}
    slots: dict[Guid, Slot] = {}
    for slot in in_order(table.slots, alike):
        shown: Iterable[Card]
        if (backs := viewpoint.backs.get(slot.guid)) is None:
            aliases = viewpoint.aliases
            shown = (outward.card_of(table.cards[g], aliases[g]) for g in by_slot[slot.guid])
        else:
            shown = map(outward.back_of, backs[alike[slot.guid] :])
        cards.update((card.guid, card) for card in shown)
        order = sight.shown_in(slot.guid, alike[slot.guid])
        slots[slot.guid] = outward.slot_of(table, viewer, slot, order)
    return Table(Metadata(table.metadata.name, viewpoint.version), cards, slots, actors)
