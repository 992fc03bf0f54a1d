"""What an XML update makes of the true table."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace

from cardtable.markup import format as markup
from cardtable.markup.document import fault
from cardtable.markup.shapes import Patch, guid_of
from cardtable.rules import permissions
from cardtable.rules.errors import ItemRefusal, stale
from cardtable.rules.guids import was_issued
from cardtable.rules.integrity import require_whole, sweep
from cardtable.rules.model import Geometry, Guid, Table
from cardtable.views.inward import Focus
from cardtable.views.sight import Sight
from playhall.slices import sliced


def trusted(table: Table, patch: Patch) -> Table:
    """Apply a patch that uses the true Guids, and may do anything that leaves the table whole."""
    with _located(patch):
        return _merged(table, patch)


def by_actor(sight: Sight, patch: Patch, actor: Guid) -> Table:
    """Apply a patch to the actor's own view, so that no refusal can depend on a secret."""
    truth, focus = sight.table, _focus(sight, patch)
    view, patch = focus.view, _narrowed(patch, focus.cards)
    with _located(patch):
        _require_current(patch, view, truth)
        wanted = _squared(view, _merged(view, patch), patch)
        permissions.require_allowed(truth, view, wanted, actor)
        after = focus.carry_back(wanted)
        permissions.require_reachable(truth, after)
    return after


def _focus(sight: Sight, patch: Patch) -> Focus:
    cards, slots = (
        {guid: each for each in patch.given.get(name, ()) if (guid := guid_of(each))}
        for name in ("cards", "slots")
    )
    lists = {
        guid: [] if slot.is_deleted else [card.given["guid"] for card in slot.given["cards"]]
        for guid, slot in slots.items()
        if slot.is_deleted or "cards" in slot.given
    }
    return Focus(sight, set(cards), set(slots), lists)


def _narrowed(patch: Patch, cards: set[Guid]) -> Patch:
    """With only some cards in its slots' lists."""

    def narrowed(slot: Patch) -> Patch:
        listed = [card for card in slot.given["cards"] if card.given["guid"] in cards]
        return replace(slot, given=slot.given | {"cards": listed})

    slots = [narrowed(s) if "cards" in s.given else s for s in patch.given.get("slots", ())]
    return replace(patch, given=patch.given | {"slots": slots}) if slots else patch


def _merged(table: Table, patch: Patch) -> Table:
    after = sweep(table, markup.merge(table, patch))
    require_whole(after)
    return after


def _require_current(patch: Patch, view: Table, truth: Table) -> None:
    """Otherwise an old Guid, sent with a face, would make a second card."""
    listed = [card for slot in patch.given.get("slots", ()) for card in slot.given.get("cards", ())]
    for card in sliced([*patch.given.get("cards", ()), *listed]):
        guid = guid_of(card) or ""
        if guid in view.cards:
            for attribute in filter(None, map(guid_of, card.given.get("attributes", ()))):
                if attribute not in view.cards[guid].attributes and was_issued(attribute):
                    raise stale(attribute)
        elif guid and (guid in truth.cards or was_issued(guid)):
            raise stale(guid)


def _squared(view: Table, wanted: Table, patch: Patch) -> Table:
    """A card that goes out of update drops its old geometry, by which it would be known again."""
    given = {guid_of(card): card.given.get("geometry") for card in patch.given.get("cards", ())}
    before, cards = view.places(), dict(wanted.cards)
    for guid, slot in sliced(wanted.places().items()):
        if wanted.slots[slot].hidden and before.get(guid, slot) != slot:
            geometry = Geometry(front_facing=cards[guid].geometry.front_facing)
            if asked := given.get(guid):
                geometry = markup.GEOMETRY.merge(geometry, asked, "")
            cards[guid] = replace(cards[guid], geometry=geometry)
    return replace(wanted, cards=cards)


@contextmanager
def _located(patch: Patch) -> Iterator[None]:
    """Give an error the line and the element that it is about."""
    try:
        yield
    except ItemRefusal as error:
        about = [each for each in markup.within(patch) if guid_of(each) == error.about]
        where = about[-1] if about else patch
        raise fault(where.line, where.tag, error.message, error.code) from error
