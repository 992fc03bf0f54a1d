"""An export that keeps the secrets of the actors who have not agreed to it."""

from collections import defaultdict
from collections.abc import Collection
from dataclasses import replace
from random import Random

from cardtable.rules.guids import new_guid
from cardtable.rules.model import Actor, Card, Guid, Statistics, Table
from cardtable.views.outward import from_outside
from playhall.slices import sliced


def without_secrets(
    table: Table, absent: Collection[Guid], agreed: Collection[Guid], random: Random
) -> Table:
    """Shuffle the cards that none of ``agreed`` sees among the places of those with the same back.

    Merely leaving a hand out would show it, as the cards that the deck lacks.
    """
    places = table.places()
    cards = dict(table.cards)
    replacements: dict[Guid, Guid] = {}
    for back, unseen in _unseen_by_back(table, agreed).items():
        if all(table.slots[places[guid]].actors.keys() & absent for guid in unseen):
            # There are no other cards to mix them with.
            mixed = [Card(new_guid(random), backface=back) for _ in sliced(unseen)]
            for guid in unseen:
                del cards[guid]
        else:
            mixed = [table.cards[guid] for guid in random.sample(unseen, len(unseen))]
        for guid, card in sliced(zip(unseen, mixed, strict=True)):
            replacements[guid] = card.guid
            cards[card.guid] = replace(card, geometry=table.cards[guid].geometry)
    slots = {
        guid: replace(slot, cards=tuple(replacements.get(card, card) for card in slot.cards))
        for guid, slot in sliced(table.slots.items())
    }
    actors = {**table.actors, **{guid: _public_part(table.actors[guid]) for guid in absent}}
    return replace(table, cards=cards, slots=slots, actors=actors)


def _unseen_by_back(table: Table, viewers: Collection[Guid]) -> dict[str, list[Guid]]:
    unseen: dict[str, list[Guid]] = defaultdict(list)
    for slot in table.slots.values():
        is_read = any(slot.may_read(viewer) for viewer in (None, *viewers))
        for guid in slot.cards:
            if not (is_read and table.cards[guid].geometry.front_facing):
                unseen[table.cards[guid].backface].append(guid)
    return unseen


def _public_part(actor: Actor) -> Actor:
    if actor.visible:
        return replace(from_outside(actor), hand=actor.hand)
    return replace(actor, name="", profile_picture="", statistics=Statistics())
