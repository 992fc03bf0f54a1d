"""Actors and hands, as people come and go."""

from collections.abc import Callable, Mapping
from copy import deepcopy
from dataclasses import replace
from functools import partial
from random import Random
from typing import TypeVar

from cardtable.game.commands import Sit
from cardtable.game.table_state import SeatedPlayer, TableState
from cardtable.rules import moves
from cardtable.rules.guids import new_guid
from cardtable.rules.integrity import sweep
from cardtable.rules.model import Actor, ActorEntry, Guid, Permission, Slot, Statistics
from cardtable.state import GameState
from playhall.copy_on_write import revised
from playhall.refusals import Code, Refusal

TAKEN = "TAKEN"
Item = TypeVar("Item")


def sit(game: TableState, seat: int, name: str, action: Sit, random: Random) -> None:
    """Give a seat the actor that it claims, or the one kept for its person, or a new one."""
    state, holder = game.state, action.account_id or action.key
    kept = next((g for g, left in game.reserved.items() if holder and left.holder == holder), None)
    if kept and action.actor in {None, kept}:
        sitter = game.reserved.pop(kept)
    elif action.actor is None:
        actor = Actor(new_guid(random), name)
        state.become(replace(state.table, actors={**state.actors, actor.guid: actor}), random)
        sitter = SeatedPlayer(name, actor.guid, is_imported=False)
    elif action.actor not in state.actors:
        raise Refusal(Code.NOT_FOUND, "No actor has the Guid {guid}.", guid=action.actor)
    elif action.actor not in game.free_actors():
        raise Refusal(TAKEN, "Somebody has that place. Choose another, or take a new seat.")
    else:
        sitter = SeatedPlayer(name, action.actor, is_imported=True)
    sitter.holder = sitter.holder or action.account_id or new_guid(random)
    game.sitters[seat] = sitter
    rename(game, seat, name, random)
    ensure_hand(state, sitter.actor, random)


def ensure_hand(state: GameState, actor: Guid, random: Random) -> None:
    """Give an actor a hand, if it has none."""
    if actor not in state.hands:
        name = state.actors[actor].name if state.actors[actor].visible else ""
        hand = Slot(new_guid(random), name, hidden=True, actors=_owned_by(actor))
        state.become(
            replace(state.table, slots=revised(state.slots, {hand.guid: hand})), random, actor
        )


def leave(game: TableState, seat: int, random: Random) -> None:
    """Free an imported actor. Any other gives up its hand, and is kept if it has more than that."""
    sitter, state = game.sitters.pop(seat), game.state
    table, actor, shuffled = state.table, state.actors[sitter.actor], []
    is_holding = bool(actor.hand and table.slots[actor.hand].cards)
    if game.refereeing and (is_holding or game.refereeing.names(actor.guid)):
        game.reserved[actor.guid] = sitter  # what becomes of its cards is the referee's to say
        return
    if sitter.is_imported:
        return
    if actor.hand:
        hand = table.slots[actor.hand]
        hand = replace(hand, actors=_without(hand.actors, actor.guid))
        table = replace(table, slots={**table.slots, hand.guid: hand})
        if hand.is_stranded and hand.cards:
            table, shuffled = moves.abandon(table, hand, random), [hand.guid]
        elif hand.is_stranded:
            table = replace(table, slots=_without(table.slots, hand.guid))
    is_listed = any(actor.guid in slot.actors for slot in table.slots.values())
    if is_listed or actor.statistics != Statistics() or actor.profile_picture:
        game.reserved[actor.guid] = sitter
    else:
        table = replace(table, actors=_without(table.actors, actor.guid))
    state.become(table, random, actor.guid, shuffled)


def remove_actor(game: TableState, seat: int, actor: Guid, random: Random) -> None:
    """End a reserved actor. The slots that it alone could change pass to the seat, unseen."""
    state, heir = game.state, game.sitters[seat].actor
    if actor not in game.reserved:
        raise Refusal(Code.NOT_FOUND, "Only an actor whose player has left can be removed.")
    game.record(seat, "removed-actor", name=game.reserved.pop(actor).name)
    table = sweep(state.table, replace(state.table, actors=_without(state.actors, actor)))
    slots, cards = dict(table.slots), dict(table.cards)
    for guid, slot in table.slots.items():
        if actor in state.slots[guid].actors and (slot.is_stranded or not slot.actors):
            slots[guid] = replace(slot, actors={**slot.actors, **_owned_by(heir)})
            for card in () if slot.may_read(heir) else slot.cards:
                down = replace(cards[card].geometry, front_facing=False)
                cards[card] = replace(cards[card], geometry=down)
    state.become(replace(table, slots=slots, cards=cards), random, actor)


def rename(game: TableState, seat: int, name: str, random: Random) -> None:
    """Follow an account's new name, wherever the old one was put on the table for it."""
    sitter, state = game.sitters[seat], game.state
    old, sitter.name = sitter.name, name
    if not sitter.is_imported and state.actors[sitter.actor].name == old:
        _rename_actor(state, sitter.actor, lambda each: name if each == old else each, random)


def replace_names(game: TableState, replaced: Callable[[str], str], random: Random) -> None:
    """See ``TurnGame``. An actor or a hand that its player named goes back to the player's name."""
    sitters = [*game.sitters.values(), *game.reserved.values()]

    def or_else(own: str | None, name: str) -> str:
        return name if not name or replaced(name) == name else own or replaced(name)

    for sitter in sitters:
        sitter.name = replaced(sitter.name)
        if not sitter.is_imported and sitter.actor in game.state.actors:
            _rename_actor(game.state, sitter.actor, partial(or_else, sitter.name), random)
    names = {sitter.holder: sitter.name for sitter in sitters}
    hands = {guid: game.state.slots[guid].name for guid in game.state.hands.values()}
    game.log = deepcopy(game.log)  # earlier states share its entries
    for entry in game.log:
        if "accountId" in entry:
            entry["by"] = or_else(names.get(entry["accountId"]), entry["by"])
        for slot in map(entry.get, ("slot", "from", "to")):
            if isinstance(slot, dict) and slot["guid"] in hands:
                slot["name"] = or_else(hands[slot["guid"]], slot["name"])


def _rename_actor(state: GameState, guid: Guid, new: Callable[[str], str], random: Random) -> None:
    actor, slots = state.actors[guid], dict(state.slots)
    if hand := slots.get(state.hands.get(guid, "")):
        slots[hand.guid] = replace(hand, name=new(hand.name))
    actors = {**state.actors, guid: replace(actor, name=new(actor.name))}
    if (table := replace(state.table, slots=slots, actors=actors)) != state.table:
        state.become(table, random, guid)


def _owned_by(actor: Guid) -> dict[Guid, ActorEntry]:
    return {actor: ActorEntry(actor, Permission.READ_WRITE, owner=True)}


def _without(items: Mapping[Guid, Item], guid: Guid) -> dict[Guid, Item]:
    return {key: item for key, item in items.items() if key != guid}
