"""Actors and hands, as people come and go."""

from dataclasses import replace
from random import Random

from cardtable.game.sitting import Sitter, Sitting
from cardtable.rules import moves
from cardtable.rules.guids import new_guid
from cardtable.rules.integrity import sweep
from cardtable.rules.things import Actor, ActorEntry, Geometry, Guid, Permission, Slot
from cardtable.state import GameState
from playhall.refusals import Code, Refusal

TAKEN = "TAKEN"


def sit(sitting: Sitting, seat: int, name: str, claim: Guid | None, random: Random) -> None:
    """Give a seat the actor that it claims, or a new one."""
    state = sitting.state
    if claim is None:
        actor = Actor(new_guid(random), name)
        state.become(replace(state.table, actors={**state.actors, actor.guid: actor}), random)
    elif claim not in state.actors:
        raise Refusal(Code.NOT_FOUND, "No actor has the Guid {guid}.", guid=claim)
    elif claim not in sitting.free_actors():
        raise Refusal(TAKEN, "Somebody holds that actor. Choose another, or sit as yourself.")
    else:
        actor = state.actors[claim]
    sitting.sitters[seat] = Sitter(name, actor.guid, is_imported=claim is not None)
    ensure_hand(state, actor.guid, random)


def ensure_hand(state: GameState, actor: Guid, random: Random) -> None:
    """Give an actor a hand, if it has none."""
    if actor not in state.hands:
        own = {actor: ActorEntry(actor, Permission.READ_WRITE, owner=True)}
        name = state.actors[actor].name if state.actors[actor].visible else ""
        # Where it would lie if it were ever opened to everyone.
        place = Geometry(100 + 100 * (len(state.hands) % 9), 560)
        hand = Slot(new_guid(random), name, hidden=True, actors=own, geometry=place)
        state.hands[actor] = hand.guid
        state.become(replace(state.table, slots={**state.slots, hand.guid: hand}), random, actor)


def leave(sitting: Sitting, seat: int, random: Random) -> None:
    """Free an imported actor. Any other goes, and what it alone could reach is opened, unseen."""
    sitter, state = sitting.sitters.pop(seat), sitting.state
    if sitter.is_imported:
        return
    others = {guid: actor for guid, actor in state.actors.items() if guid != sitter.actor}
    table = sweep(state.table, replace(state.table, actors=others))
    stranded = [
        slot
        for slot in table.slots.values()
        if slot.is_stranded and sitter.actor in state.slots[slot.guid].actors
    ]
    for slot in stranded:
        if slot.cards:
            table = moves.abandon(table, slot, random)
        else:
            table = replace(table, slots={g: s for g, s in table.slots.items() if g != slot.guid})
    state.become(table, random, sitter.actor, shuffled=[slot.guid for slot in stranded])


def rename(sitting: Sitting, seat: int, name: str, random: Random) -> None:
    """Follow an account's new name, wherever the old one was put on the table for it."""
    sitter, state = sitting.sitters[seat], sitting.state
    old, sitter.name = sitter.name, name
    actor, slots = state.actors[sitter.actor], dict(state.slots)
    if sitter.is_imported or actor.name != old:
        return
    if (hand := slots.get(state.hands.get(actor.guid, ""))) and hand.name == old:
        slots[hand.guid] = replace(hand, name=name)
    actors = {**state.actors, actor.guid: replace(actor, name=name)}
    state.become(replace(state.table, slots=slots, actors=actors), random, actor.guid)
