"""Which slot is each actor's hand. A slot that another reads is one only by its holder's choice."""

from dataclasses import replace

from cardtable.rules.difference import in_order
from cardtable.rules.model import Actor, Guid, Slot, Table
from playhall.copy_on_write import changed_keys, revised


def assign_hands(before: Table, after: Table, by: Guid | None = None) -> Table:
    """Give every actor's ``hand`` a value after a change. ``by`` is None for a trusted one."""
    hands = {guid: _hand(actor, before, after, by) for guid, actor in after.actors.items()}
    changed = {g: replace(a, hand=hands[g]) for g, a in after.actors.items() if a.hand != hands[g]}
    return replace(after, actors=revised(after.actors, changed)) if changed else after


def _hand(actor: Actor, before: Table, after: Table, by: Guid | None) -> Guid:
    if _can_be_hand(after.slots.get(actor.hand or ""), actor.guid):
        return actor.hand or ""
    if actor.hand is None:
        return next((g for g, slot in after.slots.items() if _is_private(slot, actor.guid)), "")
    if actor.guid not in before.actors or by not in {None, actor.guid}:
        return ""
    changed = in_order(after.slots, set(changed_keys(before.slots, after.slots)[0]))
    private = (slot.guid for slot in changed if _is_private(slot, actor.guid))
    # A slot that the actor already had serves some other purpose.
    return next((g for g in private if not _is_private(before.slots.get(g), actor.guid)), "")


def _can_be_hand(slot: Slot | None, actor: Guid) -> bool:
    return slot is not None and slot.hidden and slot.is_owned_by(actor) and slot.may_write(actor)


def _is_private(slot: Slot | None, actor: Guid) -> bool:
    return slot is not None and len(slot.actors) == 1 and _can_be_hand(slot, actor)
