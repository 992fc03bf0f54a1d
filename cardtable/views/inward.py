"""From the view that an actor wants back to the true table. What it could not see stays."""

from collections.abc import Mapping
from dataclasses import replace

from cardtable.rules.difference import in_order
from cardtable.rules.model import Attribute, Card, Guid, Metadata, Slot, Table
from cardtable.views import outward
from cardtable.views.sight import Sight
from cardtable.views.viewpoint import Alias
from playhall.copy_on_write import common_start, revised
from playhall.slices import give_way, sliced


class Focus:
    """The part of an actor's view that an update is about. It is chosen by that view alone.

    ``lists`` are those that the update gives, with none for a slot that it deletes. ``view`` leaves
    out the cards at the bottom of a slot that the update neither names nor moves. The rest are
    ``cards``.
    """

    def __init__(
        self, sight: Sight, cards: set[Guid], slots: set[Guid], lists: Mapping[Guid, list[Guid]]
    ) -> None:
        """``cards`` and ``slots`` are the Guids that the update names, which may not exist."""
        table, actor, viewpoint = self._sight = sight
        self._alike: dict[Guid, int] = {}
        for guid, given in lists.items():
            now = list(sight.shown_in(guid)) if guid in table.slots else []
            alike = self._alike[guid] = common_start(now, given)
            cards = cards.union(now[alike:], given[alike:])
        aliases = viewpoint.aliases.items() if cards else ()
        self._true_guids = {alias.guid: guid for guid, alias in aliases if alias.guid in cards}
        shown: dict[Guid, list[Card]] = {guid: [] for guid in slots}
        for guid, slot in table.places(set(self._true_guids.values())).items():
            card = outward.card_of(table.cards[guid], viewpoint.aliases[guid])
            shown.setdefault(slot, []).append(card)
        for slot, backs in viewpoint.backs.items() if len(cards) > len(self._true_guids) else ():
            if named := [outward.back_of(back) for back in backs if back.guid in cards]:
                shown[slot] = named
        self.cards = cards
        self.view = Table(
            Metadata(table.metadata.name, viewpoint.version),
            {c.guid: c for slot in in_order(table.slots, shown) for c in shown[slot.guid]},
            {
                slot.guid: outward.slot_of(
                    table, actor, slot, tuple(card.guid for card in shown[slot.guid])
                )
                for slot in in_order(table.slots, shown)
            },
            outward.actors_of(table, actor, table.actors),
        )

    def carry_back(self, wanted: Table) -> Table:
        """Make on the true table the changes from ``view``, which must be allowed ones."""
        (truth, actor, viewpoint), view = self._sight, self.view
        deleted = {self._true_guids[shown] for shown in view.cards.keys() - wanted.cards}
        cards = {}
        for shown, card in sliced(wanted.cards.items()):
            if shown not in view.cards:
                cards[shown] = card
            elif card != view.cards[shown]:
                guid = self._true_guids[shown]
                cards[guid] = _card(truth.cards[guid], card, viewpoint.aliases[guid])
        slots = {
            guid: self._slot(slot, deleted)
            for guid, slot in wanted.slots.items()
            if slot != view.slots.get(guid)
            and (guid not in truth.slots or truth.slots[guid].may_read(actor))
        }
        own = {
            guid: replace(each, hand=truth.actors[guid].hand)
            for guid, each in wanted.actors.items()
            if guid == actor and each != view.actors[guid]
        }
        return Table(
            replace(truth.metadata, name=wanted.metadata.name),
            revised(truth.cards, cards, deleted),
            revised(truth.slots, slots, view.slots.keys() - wanted.slots),
            revised(truth.actors, own),
        )

    def _slot(self, wanted: Slot, deleted: set[Guid]) -> Slot:
        give_way()
        old = self._sight.table.slots.get(wanted.guid) or Slot()
        unseen = {guid: entry for guid, entry in old.actors.items() if guid not in self.view.actors}
        bottom = old.cards[: self._alike.get(wanted.guid)]
        if deleted:
            bottom = tuple(guid for guid in bottom if guid not in deleted)
        listed = [self._true_guids.get(shown, shown) for shown in wanted.cards]
        in_bottom = set(listed).intersection(bottom)
        order = bottom + tuple(guid for guid in listed if guid not in in_bottom)
        return replace(wanted, cards=order, actors={**wanted.actors, **unseen})


def _card(true: Card, wanted: Card, alias: Alias) -> Card:
    if alias.attributes is None:
        return replace(true, geometry=wanted.geometry)
    true_guids = {shown: guid for guid, shown in alias.attributes.items()}
    attributes = [
        Attribute(true_guids.get(shown, shown), attribute.name, attribute.value)
        for shown, attribute in wanted.attributes.items()
    ]
    return replace(wanted, guid=true.guid, attributes={a.guid: a for a in attributes})
