"""The log's entries for a change, which tell only what a spectator could see."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace

from cardtable.rules.difference import Difference, in_order
from cardtable.rules.model import Actor, Card, Guid, Slot, Table
from cardtable.state import GameState
from playhall.slices import sliced
from playhall.turns.model import Json

_MOST_FACES = 5
_MOST_ATTRIBUTES = 8
_LONGEST_VALUE = 64


def entries(before: Table, state: GameState) -> Iterator[tuple[str, Json]]:
    """What happened, and its details. Merely sliding a card about is no news."""
    after, changed = state.table, state.since(before)
    slots = {*changed.slots}
    if any(_is_visible(before, guid) != _is_visible(after, guid) for guid in changed.actors):
        slots.update(after.slots)
    for slot in sliced(in_order(after.slots, slots)):
        old = before.slots.get(slot.guid)
        if old is None:
            yield "added-slot", {"slot": summary(slot)}
        elif _access(old, before) != _access(slot, after):
            yield "changed-access", {"slot": summary(slot)}
    yield from _cards(before, after, changed)
    for slot in in_order(before.slots, changed.slots):
        if slot.guid not in after.slots:
            yield "removed-slot", {"slot": summary(slot)}
    yield from _counters(before, in_order(after.actors, changed.actors))


def summary(slot: Slot) -> Json:
    """A slot, as an entry names it."""
    return {"guid": slot.guid, "name": slot.name}


def _is_visible(table: Table, actor: Guid) -> bool:
    return actor in table.actors and table.actors[actor].visible


def _access(slot: Slot, table: Table) -> object:
    return slot.hidden, {g: entry for g, entry in slot.actors.items() if table.actors[g].visible}


def _cards(before: Table, after: Table, changed: Difference) -> Iterator[tuple[str, Json]]:
    sources, targets = changed.sources, changed.targets
    slots = {
        g: after.slots.get(g) or before.slots[g] for g in {*sources.values(), *targets.values()}
    }
    groups: dict[tuple[str, Guid, Guid], list[Card | None]] = defaultdict(list)
    for guid in sliced(changed.cards):
        source, target = sources.get(guid, ""), targets.get(guid, "")
        old, new = _public(before, guid, source), _public(after, guid, target)
        if what := _what_befell(source, target, old, new):
            faces = [card for card in (new, old) if card and card.geometry.front_facing]
            groups[what, source, target].append(faces[0] if faces else None)
    for (what, source, target), cards in groups.items():
        shown = [_face(card) for card in [card for card in cards if card][-_MOST_FACES:]]
        if what == "moved":
            where = {"from": summary(slots[source]), "to": summary(slots[target])}
        else:
            where = {"slot": summary(slots[source or target])}
        yield what, {"count": len(cards), "faces": shown, **where}


def _public(table: Table, card: Guid, slot: Guid) -> Card | None:
    return table.cards[card] if slot and not table.slots[slot].hidden else None


def _what_befell(source: Guid, target: Guid, old: Card | None, new: Card | None) -> str | None:
    if source != target:
        return "moved" if source and target else "added" if target else "removed"
    if not old or not new:
        return None
    if old.geometry.front_facing != new.geometry.front_facing:
        return "flipped"
    return "edited" if replace(new, geometry=old.geometry) != old else None


def _face(card: Card) -> Json:
    attributes = list(card.attributes.values())[:_MOST_ATTRIBUTES]
    return {attribute.name: _brief(attribute.value) for attribute in attributes}


def _brief(value: str | int) -> str | int:
    return value[:_LONGEST_VALUE] if isinstance(value, str) else value


def _counters(before: Table, actors: list[Actor]) -> Iterator[tuple[str, Json]]:
    for actor in actors:
        old = before.actors[actor.guid].statistics.public if actor.guid in before.actors else {}
        for key, entry in actor.statistics.public.items():
            is_news = key not in old or old[key].attribute != entry.attribute
            if is_news and actor.visible and entry.visible:
                yield "counted", {"name": entry.name, "value": _brief(entry.attribute.value)}
