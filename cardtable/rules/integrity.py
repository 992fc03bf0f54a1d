"""What holds for every table: each card lies in exactly one slot, and slots list real actors."""

from dataclasses import replace

from cardtable.rules.errors import ItemRefusal
from cardtable.rules.model import Guid, Table
from playhall.copy_on_write import changed_keys, revised
from playhall.phrases import Phrase
from playhall.refusals import Code


def sweep(before: Table, after: Table) -> Table:
    """Take the cards and actors that a change deleted off the slots' lists."""
    cards = set(changed_keys(before.cards, after.cards)[1])
    actors = before.actors.keys() - after.actors
    if not cards and not actors:
        return after
    slots = {
        guid: replace(
            slot,
            cards=tuple(card for card in slot.cards if card not in cards),
            actors={actor: entry for actor, entry in slot.actors.items() if actor not in actors},
        )
        for guid, slot in after.slots.items()
        if not (cards.isdisjoint(slot.cards) and actors.isdisjoint(slot.actors))
    }
    return replace(after, slots=revised(after.slots, slots))


def require_whole(table: Table) -> None:
    """Refuse a table on which a card is lost, doubled or made up."""
    placed: set[Guid] = set()
    for slot in table.slots.values():
        for guid in slot.cards:
            if guid not in table.cards:
                problem = Phrase("No card has the Guid {guid}.", guid=guid)
                raise ItemRefusal(Code.INVALID, guid, problem)
            if guid in placed:
                problem = Phrase(
                    "The card {guid} would lie in two places. Send both slots' lists.", guid=guid
                )
                raise ItemRefusal(Code.INVALID, guid, problem)
            placed.add(guid)
        for guid in slot.actors.keys() - table.actors:
            problem = Phrase("No actor has the Guid {guid}.", guid=guid)
            raise ItemRefusal(Code.INVALID, guid, problem)
    for guid in table.cards:
        if guid not in placed:
            problem = Phrase("The card {guid} would lie in no slot. List it in one.", guid=guid)
            raise ItemRefusal(Code.INVALID, guid, problem)
