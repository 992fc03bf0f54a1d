"""Passing cards to a hand that one may not write to."""

from random import Random

from cardtable.game.commands import Answer, MakeOffer
from cardtable.game.seating import ensure_hand
from cardtable.game.table_state import Offer, TableState
from cardtable.rules import moves
from playhall.refusals import Code, Refusal


def make(game: TableState, seat: int, action: MakeOffer) -> None:
    """Offer cards, in place of any earlier offer to the same player."""
    state, actor = game.state, game.sitters[seat].actor
    takers = [n for n, sitter in game.sitters.items() if sitter.actor == action.to and n != seat]
    if not takers or not state.actors[action.to].visible or not action.cards:
        raise Refusal(Code.INVALID, "Offer one card or more to another seated player.")
    cards = state.sight(actor).movable(action.cards)
    game.offers_made += 1
    others = [offer for offer in game.offers if (offer.giver, offer.taker) != (seat, takers[0])]
    game.offers = [*others, Offer(game.offers_made, seat, takers[0], cards)]


def answer(game: TableState, seat: int, action: Answer, random: Random) -> None:
    """Take the cards, or end the offer."""
    for offer in game.offers:
        may_answer = seat == offer.taker or (seat == offer.giver and not action.accepts)
        if offer.id == action.offer and may_answer:
            break
    else:
        raise Refusal(Code.NOT_FOUND, "You have no such offer. It may have lapsed.")
    game.offers = [other for other in game.offers if other is not offer]
    if action.accepts:
        state, actor = game.state, game.sitters[seat].actor
        ensure_hand(state, actor, random)
        taken = moves.take_in_hand(state.table, list(offer.cards), state.hand_of(actor))
        state.become(taken, random, actor)


def drop_lapsed(game: TableState, shuffled: list[str]) -> None:
    """End the offers that their givers could not make now."""
    places = game.state.table.places({card for offer in game.offers for card in offer.cards})
    slots, sitters = game.state.slots, game.sitters
    game.offers = [
        offer
        for offer in game.offers
        if {offer.giver, offer.taker} <= sitters.keys()
        and all(
            places.get(card) == slot
            and slot not in shuffled
            and slots[slot].may_write(sitters[offer.giver].actor)
            for card, slot in offer.cards.items()
        )
    ]
