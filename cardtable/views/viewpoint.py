"""The Guids by which one viewer knows the cards, and when they are changed for new ones."""

from collections import Counter, defaultdict
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from random import Random
from typing import NamedTuple

from cardtable.rules.difference import Difference
from cardtable.rules.guids import issue_guid
from cardtable.rules.model import Card, Guid, Table
from playhall.copy_on_write import revised
from playhall.slices import give_way, sliced


class Alias(NamedTuple):
    """A card's Guid for one viewer, and while its face is seen, those of its attributes."""

    guid: Guid
    attributes: dict[Guid, Guid] | None = None


class Back(NamedTuple):
    """Stands for some card in a slot that the viewer cannot read, and for none in particular."""

    guid: Guid
    backface: str


@dataclass(frozen=True)
class Viewpoint:
    """``aliases`` is by a card's true Guid, and ``backs`` by its slot's."""

    version: int = 0
    aliases: Mapping[Guid, Alias] = field(default_factory=dict)
    backs: Mapping[Guid, tuple[Back, ...]] = field(default_factory=dict)


class Change(NamedTuple):
    """One step of the true table. ``by`` is None for a trusted one.

    If it ``is_secret``, so are the true Guids of the cards that it adds.
    """

    before: Table
    after: Table
    changed: Difference
    random: Random
    by: Guid | None = None
    shuffled: Collection[Guid] = ()
    is_secret: bool = False


def follow(old: Viewpoint | None, viewer: Guid | None, change: Change) -> Viewpoint:
    """The viewpoint after a change, with the version that it had. None is a new viewer's."""
    after, changed = change.after, change.changed
    afresh = _seen_afresh(viewer, change) if old else dict.fromkeys(after.slots)
    old = old or Viewpoint()
    places = {**changed.targets, **{g: slot for slot in afresh for g in after.slots[slot].cards}}
    aliases: dict[Guid, Alias] = {}
    lost = [guid for guid in changed.sources if guid not in places]
    hidden = {g for g in {*places.values(), *afresh} if not after.slots[g].may_read(viewer)}
    for guid, slot in places.items():
        give_way()
        known = None if slot in change.shuffled else old.aliases.get(guid)
        if slot in hidden:
            lost.append(guid)
        elif (alias := _alias(after.cards[guid], known, viewer, change)) != known:
            aliases[guid] = alias
    backs = {
        slot: _backs((), {}, {g: after.cards[g].backface for g in after.slots[slot].cards}, change)
        for slot in sliced(afresh, 32)
        if slot in hidden
    }
    then = _backfaces(change.before, changed.sources, old.backs)
    now = _backfaces(after, changed.targets, old.backs)
    for slot in dict.fromkeys([*then, *now]):
        if slot in after.slots and slot not in afresh and then[slot] != now[slot]:
            backs[slot] = _backs(old.backs[slot], then[slot], now[slot], change)
    opened = (g for g in changed.slots if g not in after.slots or after.slots[g].may_read(viewer))
    return Viewpoint(
        old.version,
        revised(old.aliases, aliases, [guid for guid in lost if guid in old.aliases]),
        revised(old.backs, backs, [guid for guid in opened if guid in old.backs]),
    )


def _seen_afresh(viewer: Guid | None, change: Change) -> dict[Guid, None]:
    """The slots that are new or shuffled, or that the viewer has begun or ceased to read."""
    before, after = change.before.slots, change.after.slots
    turned = (
        guid
        for guid in change.changed.slots
        if guid in after
        and (guid not in before or before[guid].may_read(viewer) != after[guid].may_read(viewer))
    )
    return dict.fromkeys([*turned, *change.shuffled])


def _alias(card: Card, known: Alias | None, viewer: Guid | None, change: Change) -> Alias:
    is_seen, random = card.geometry.front_facing, change.random
    # Whoever wrote a card, or sees it from its first moment, learns nothing from its true Guid.
    is_own = viewer is not None and viewer == change.by
    if card.guid not in change.before.cards and (is_seen or is_own) and not change.is_secret:
        return Alias(card.guid, {guid: guid for guid in card.attributes} if is_seen else None)
    if not is_seen:
        return known if known and known.attributes is None else Alias(issue_guid(random))
    if known and known.attributes is not None:
        return Alias(known.guid, {g: known.attributes.get(g, g) for g in card.attributes})
    attributes = {guid: issue_guid(random) for guid in sliced(list(card.attributes))}
    return Alias(known.guid if known else issue_guid(random), attributes)


def _backs(
    shown: tuple[Back, ...], then: Mapping[Guid, str], now: Mapping[Guid, str], change: Change
) -> tuple[Back, ...]:
    """``then`` and ``now`` have the backface of each of a slot's cards that has changed."""
    leaving = Counter(back for guid, back in then.items() if now.get(guid) != back)
    left, top, staying = leaving.total(), len(shown), []
    while left and top:  # whichever card left, the newest like it goes
        top -= 1
        if leaving[shown[top].backface]:
            leaving[shown[top].backface] -= 1
            left -= 1
        else:
            staying.append(shown[top])
    coming = sorted(back for guid, back in now.items() if then.get(guid) != back)
    issued = (Back(issue_guid(change.random), back) for back in sliced(coming))
    return (*shown[:top], *reversed(staying), *issued)


def _backfaces(
    table: Table, places: Mapping[Guid, Guid], slots: Collection[Guid]
) -> defaultdict[Guid, dict[Guid, str]]:
    """Of those of some cards that lie in ``slots``, by slot."""
    found: defaultdict[Guid, dict[Guid, str]] = defaultdict(dict)
    for guid, slot in places.items():
        if slot in slots:
            found[slot][guid] = table.cards[guid].backface
    return found
