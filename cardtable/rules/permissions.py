"""Whether an actor may turn its view into the table that it wants.

Rights come from the true slots as they were before, so a change cannot grant itself any.
"""

from collections.abc import Mapping
from dataclasses import replace

from cardtable.rules.difference import differing
from cardtable.rules.errors import ItemRefusal
from cardtable.rules.model import Card, Guid, Slot, Table
from playhall.phrases import Phrase
from playhall.refusals import Code
from playhall.slices import sliced


def require_write(slot: Slot, actor: Guid | None, about: Guid | None = None) -> None:
    """Refuse an actor that may not touch a slot's cards. None is trusted."""
    if actor is not None and not slot.may_write(actor):
        problem = Phrase("You may not change the slot {name}.", name=slot.name or slot.guid)
        raise ItemRefusal(Code.FORBIDDEN, about or slot.guid, problem)


def require_allowed(truth: Table, view: Table, wanted: Table, actor: Guid) -> None:
    """Refuse whatever the actor may not do of the difference between ``view`` and ``wanted``."""
    for guid in view.actors.keys() | wanted.actors:
        is_changed = view.actors.get(guid) != wanted.actors.get(guid)
        if is_changed and (guid != actor or guid not in wanted.actors):
            problem = Phrase("You may change your own actor, but add or remove none.")
            raise ItemRefusal(Code.FORBIDDEN, guid, problem)
    if wanted.actors[actor].hand is not None:
        raise ItemRefusal(Code.FORBIDDEN, actor, Phrase("Leave out Hand, which the table keeps."))
    rights = {**wanted.slots, **{guid: truth.slots[guid] for guid in view.slots}}
    for guid, slot in sliced(rights.items()):
        if (old := view.slots.get(guid)) != (new := wanted.slots.get(guid)):
            _require_slot_change(slot, old, new, actor)
    _require_card_changes(rights, view, wanted, actor)


def require_reachable(before: Table, after: Table) -> None:
    """Refuse a change that leaves a slot with nobody who could ever touch it."""
    for guid in differing(before.slots, after.slots):
        is_stranded = guid in after.slots and after.slots[guid].is_stranded
        if is_stranded and not (guid in before.slots and before.slots[guid].is_stranded):
            problem = Phrase("Leave this slot an owner, or somebody who may write to it.")
            raise ItemRefusal(Code.INVALID, guid, problem)


def _require_slot_change(rights: Slot, old: Slot | None, new: Slot | None, actor: Guid) -> None:
    if (old.cards if old else ()) != (new.cards if new else ()):
        require_write(rights, actor)
    if old is None or rights.is_owned_by(actor):
        return
    if new is None:
        needs_owner = bool(rights.actors)
    else:
        needs_owner = (old.hidden, old.actors) != (new.hidden, new.actors)
    if needs_owner:
        problem = Phrase("Only an Owner may remove this slot, or change who may use it.")
        raise ItemRefusal(Code.FORBIDDEN, rights.guid, problem)
    require_write(rights, actor)


def _require_card_changes(
    rights: Mapping[Guid, Slot], view: Table, wanted: Table, actor: Guid
) -> None:
    places = view.places()
    for guid, old in sliced(view.cards.items()):
        new = wanted.cards.get(guid)
        if new is not None and new != old:
            require_write(rights[places[guid]], actor, about=guid)
            if not old.geometry.front_facing and _is_repainted(old, new):
                problem = Phrase("Turn the card face up before you edit it.")
                raise ItemRefusal(Code.FORBIDDEN, guid, problem)


def _is_repainted(old: Card, new: Card) -> bool:
    return replace(new, geometry=old.geometry) != old
