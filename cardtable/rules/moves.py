"""What a dealer's hands do. Each takes the true table, and gives another."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import filterfalse
from random import Random

from cardtable.rules.model import Card, Geometry, Guid, Slot, Table
from playhall.copy_on_write import revised
from playhall.refusals import Code, Refusal
from playhall.slices import sliced


def slot_of(table: Table, guid: Guid) -> Slot:
    """The slot with this Guid, or a refusal."""
    if guid not in table.slots:
        raise Refusal(Code.NOT_FOUND, "No slot has the Guid {guid}.", guid=guid)
    return table.slots[guid]


def shuffle(table: Table, slot: Slot, random: Random) -> Table:
    """The places stay and the cards change, so no geometry goes along to mark a card."""
    order = random.sample(slot.cards, len(slot.cards))
    cards = {}
    for place, guid in sliced(zip(slot.cards, order, strict=True)):
        card, geometry = table.cards[guid], table.cards[place].geometry
        if geometry.front_facing != card.geometry.front_facing:
            geometry = replace(geometry, front_facing=card.geometry.front_facing)
        if geometry != card.geometry:
            cards[guid] = replace(card, geometry=geometry)
    slots = revised(table.slots, {slot.guid: replace(slot, cards=tuple(order))})
    return replace(table, cards=revised(table.cards, cards), slots=slots)


def deal(table: Table, slot: Slot, count: int, hands: Sequence[Guid]) -> Table:
    """From the top of a slot to each hand in turn, ``count`` times round."""
    if count < 1:
        raise Refusal(Code.INVALID, "Take at least one card.")
    if (needed := count * len(hands)) > len(slot.cards):
        raise Refusal(
            Code.INVALID,
            "That takes {needed} cards, and the slot has {present}.",
            needed=needed,
            present=len(slot.cards),
        )
    from_the_top = slot.cards[-needed:][::-1]
    shares: dict[Guid, tuple[Guid, ...]] = dict.fromkeys(hands, ())
    for turn, hand in enumerate(hands):
        shares[hand] += from_the_top[turn :: len(hands)]
    return _into_hands(table, {slot.guid: replace(slot, cards=slot.cards[:-needed])}, shares)


def take_in_hand(table: Table, taken: Sequence[Guid], hand: Guid) -> Table:
    """Face up and squared, wherever they lay."""
    moving = set(taken)
    sources = (table.slots[guid] for guid in dict.fromkeys(table.places(moving).values()))
    emptied = {
        slot.guid: replace(slot, cards=tuple(filterfalse(moving.__contains__, slot.cards)))
        for slot in sources
    }
    return _into_hands(table, emptied, {hand: tuple(taken)})


def _into_hands(
    table: Table, slots: dict[Guid, Slot], shares: Mapping[Guid, tuple[Guid, ...]]
) -> Table:
    """``slots`` are those that the cards have left."""
    held, up = dict[Guid, Card](), Geometry(front_facing=True)
    for guid, taken in shares.items():
        hand = slots.get(guid) or table.slots[guid]
        slots[guid] = replace(hand, cards=hand.cards + taken)
        held |= {card: replace(table.cards[card], geometry=up) for card in sliced(taken)}
    return replace(table, cards=revised(table.cards, held), slots=revised(table.slots, slots))


def abandon(table: Table, slot: Slot, random: Random) -> Table:
    """Open a slot to everyone without showing what it held."""
    down = {guid: replace(table.cards[guid], geometry=Geometry()) for guid in sliced(slot.cards)}
    opened = replace(slot, hidden=False, actors={})
    return shuffle(replace(table, cards={**table.cards, **down}), opened, random)
