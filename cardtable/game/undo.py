"""Taking back the last move: at once if it showed nothing new, and otherwise by agreement."""

from dataclasses import replace
from random import Random

from cardtable.game.commands import Undo
from cardtable.game.table_state import LastMove, TableState
from cardtable.markup import format as markup
from cardtable.rules.difference import Difference, in_order
from cardtable.rules.errors import STALE
from cardtable.rules.integrity import require_whole, sweep
from cardtable.rules.model import Guid, Slot, Table
from cardtable.state import GameState
from cardtable.views.outward import from_outside
from playhall.copy_on_write import changed_keys, revised
from playhall.refusals import Code, Refusal
from playhall.slices import sliced


def note(game: TableState, seat: int, before: GameState, shuffled: list[Guid]) -> None:
    """Remember a move. A secret one is not the last move, since nobody may know of it."""
    after, changed = game.state, game.state.since(before.table)
    has_shown, number = _has_shown(before, after, changed), after.viewpoint(None).version
    if number != before.viewpoint(None).version:
        reverse, bottoms = _reverse(before.table, after.table, changed)
        game.last_move = LastMove(number, seat, reverse, has_shown, shuffled, bottoms=bottoms)
    elif last := game.last_move:
        last.bottoms = last.bottoms | {
            slot: before.slots[slot].cards[:count]
            for slot, count in last.bottoms.items()
            if isinstance(count, int) and slot in changed.alike and changed.alike[slot] < count
        }
        if has_shown:  # a yes that was given before this does not cover it
            last.has_shown, last.agreed = True, []


def answer(game: TableState, seat: int, action: Undo, random: Random) -> None:
    """Count a seat's wish, and take the move back if nobody else need agree."""
    last = game.last_move
    if last is None:
        raise Refusal(Code.INVALID, "There is no move to take back.")
    if action.move not in {None, last.number}:
        raise Refusal(STALE, "Another move has been made since. Look again.")
    if not action.agrees:
        if last.asker not in {None, seat}:
            game.record(seat, "kept-move")
        last.asker, last.agreed, last.awaited = None, [], []
        return
    last.asker = last.asker if last.asker is not None and last.agreed else seat
    last.agreed = sorted({*last.agreed, seat})
    needed = game.sitters.keys() if last.has_shown else {last.seat}
    last.awaited = sorted(needed - action.excused - {*last.agreed})
    if not last.awaited:
        _take_back(game, last, random)
        game.record(last.asker, "took-back", name=game.sitters[last.seat].name)


def _reverse(
    before: Table, after: Table, changed: Difference
) -> tuple[str, dict[Guid, int | tuple[Guid, ...]]]:
    """With the facing of each card that goes back, since it may yet be turned in secret."""
    moved = {
        guid for guid, slot in changed.targets.items() if changed.sources.get(guid, slot) != slot
    }
    for guid in changed.alike:
        old, new = before.slots[guid], after.slots[guid]
        if (old.hidden, old.actors) != (new.hidden, new.actors):
            moved.update(filter(before.cards.__contains__, new.cards))
    wanted = [*changed.cards, *(after.places(moved.difference(changed.targets)))]
    old_cards, new_cards = (
        {g: t.cards[g] for g in wanted if g in t.cards} for t in (before, after)
    )
    for guid in sliced(moved):
        other_way = not before.cards[guid].geometry.front_facing
        geometry = replace(new_cards[guid].geometry, front_facing=other_way)
        new_cards[guid] = replace(new_cards[guid], geometry=geometry)
    old_slots, new_slots = _tops(before, changed), _tops(after, changed)
    reverse = markup.write(
        replace(before, cards=old_cards, slots=old_slots),
        since=replace(after, cards=new_cards, slots=new_slots),
    )
    alike = changed.alike.items()
    return reverse, {g: n for g, n in alike if n and old_slots[g].cards != new_slots[g].cards}


def _tops(table: Table, changed: Difference) -> dict[Guid, Slot]:
    """The slots that have changed, less the cards at their bottoms that have not."""
    slots = in_order(table.slots, changed.slots)
    return {
        s.guid: replace(s, cards=s.cards[changed.alike.get(s.guid, 0) :]) for s in sliced(slots)
    }


def _take_back(game: TableState, last: LastMove, random: Random) -> None:
    now = game.state.table
    try:
        table = markup.merge(now, markup.read(last.reverse))
        slots = {}
        for guid, bottom in last.bottoms.items():
            cards = now.slots[guid].cards[:bottom] if isinstance(bottom, int) else bottom
            slots[guid] = replace(table.slots[guid], cards=cards + table.slots[guid].cards)
        table = sweep(now, replace(table, slots=revised(table.slots, slots)))
        require_whole(table)
    except Refusal as error:  # whose message could name a secret
        raise Refusal(Code.INVALID, "That move cannot be taken back any more.") from error
    game.state.become(table, random, shuffled=last.shuffled, is_secret=True)
    game.last_move = None


def _has_shown(before: GameState, after: GameState, changed: Difference) -> bool:
    """Whether anybody sees a face, an actor or a statistic that was there, and hidden from them."""
    for viewer, viewpoint in after.viewpoints.items():
        known, aliases = before.viewpoints[viewer].aliases, viewpoint.aliases
        for guid in changed_keys(known, aliases)[0]:
            was_hidden = guid not in known or known[guid].attributes is None
            if aliases[guid].attributes is not None and was_hidden and guid in before.cards:
                return True
    return bool(changed.actors and _secrets(before) & _public(after))


def _secrets(state: GameState) -> set[Guid]:
    statistics = (actor.statistics for actor in state.actors.values())
    entries = {guid for each in statistics for guid in (*each.public, *each.private)}
    return (entries | state.actors.keys()) - _public(state)


def _public(state: GameState) -> set[Guid]:
    actors = [from_outside(actor) for actor in state.actors.values() if actor.visible]
    return {guid for actor in actors for guid in (actor.guid, *actor.statistics.public)}
