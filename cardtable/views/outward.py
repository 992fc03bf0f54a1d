"""From the true table to a view, which is built from allowed fields alone."""

from collections.abc import Collection
from dataclasses import replace

from cardtable.rules.difference import in_order
from cardtable.rules.model import (
    Actor,
    Attribute,
    Card,
    Guid,
    Metadata,
    Slot,
    Statistics,
    Table,
)
from cardtable.views.viewpoint import Alias, Back, Viewpoint
from playhall.slices import give_way


def view_of(table: Table, viewer: Guid | None, viewpoint: Viewpoint) -> Table:
    """What an actor sees, or with None a spectator."""
    cards: dict[Guid, Card] = {}
    slots: dict[Guid, Slot] = {}
    for slot in table.slots.values():
        if slot.may_read(viewer):
            shown = [card_of(table.cards[guid], viewpoint.aliases[guid]) for guid in slot.cards]
        else:
            shown = [back_of(back) for back in viewpoint.backs[slot.guid]]
        cards.update((card.guid, card) for card in shown)
        slots[slot.guid] = slot_of(table, viewer, slot, tuple(card.guid for card in shown))
    actors = actors_of(table, viewer, table.actors)
    return Table(Metadata(table.metadata.name, viewpoint.version), cards, slots, actors)


def sees(table: Table, viewer: Guid | None, actor: Guid) -> bool:
    """Whether an actor is in a viewer's view."""
    return actor in table.actors and (table.actors[actor].visible or actor == viewer)


def actors_of(table: Table, viewer: Guid | None, wanted: Collection[Guid]) -> dict[Guid, Actor]:
    """Those of some actors that a viewer sees."""
    return {
        actor.guid: replace(actor, hand=None) if actor.guid == viewer else from_outside(actor)
        for actor in in_order(table.actors, wanted)
        if sees(table, viewer, actor.guid)
    }


def slot_of(table: Table, viewer: Guid | None, slot: Slot, order: tuple[Guid, ...]) -> Slot:
    """``order`` has the viewer's own Guids."""
    give_way()
    entries = {guid: entry for guid, entry in slot.actors.items() if sees(table, viewer, guid)}
    return Slot(slot.guid, slot.name, slot.hidden, order, entries, slot.geometry)


def card_of(card: Card, alias: Alias) -> Card:
    """One in a slot that the viewer may read."""
    give_way()
    if alias.attributes is None:
        return Card(alias.guid, backface=card.backface, geometry=card.geometry)
    attributes = {
        shown: Attribute(shown, card.attributes[guid].name, card.attributes[guid].value)
        for guid, shown in alias.attributes.items()
    }
    return Card(alias.guid, card.frontface, card.backface, attributes, card.geometry)


def back_of(back: Back) -> Card:
    """One in a slot that the viewer may not read."""
    give_way()
    return Card(back.guid, backface=back.backface)


def from_outside(actor: Actor) -> Actor:
    """A visible actor, as the others see it."""
    public = {guid: entry for guid, entry in actor.statistics.public.items() if entry.visible}
    return Actor(actor.guid, actor.name, actor.profile_picture, True, Statistics(public))
