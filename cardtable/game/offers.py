"""Passing cards to a hand that one may not write to."""

from random import Random

from cardtable.game.commands import Answer, MakeOffer
from cardtable.game.seating import ensure_hand
from cardtable.game.sitting import Offer, Sitting
from cardtable.rules import moves
from cardtable.rules.objections import stale
from cardtable.rules.permissions import require_write
from playhall.refusals import Code, Refusal


def make(sitting: Sitting, seat: int, wish: MakeOffer) -> None:
    """Offer cards, in place of any earlier offer to the same player."""
    state, actor = sitting.state, sitting.sitters[seat].actor
    takers = [n for n, sitter in sitting.sitters.items() if sitter.actor == wish.to and n != seat]
    if not takers or not state.actors[wish.to].visible or not wish.cards:
        raise Refusal(Code.INVALID, "Offer one card or more to another seated player.")
    true_guids = {alias.guid: guid for guid, alias in state.viewpoint(actor).aliases.items()}
    places = state.view(actor).places()
    for shown in wish.cards:
        if shown not in places:
            raise stale(shown)
        require_write(state.slots[places[shown]], actor)
    sitting.offers_made += 1
    cards = {true_guids[shown]: places[shown] for shown in wish.cards}
    others = [offer for offer in sitting.offers if (offer.giver, offer.taker) != (seat, takers[0])]
    sitting.offers = [*others, Offer(sitting.offers_made, seat, takers[0], cards)]


def answer(sitting: Sitting, seat: int, wish: Answer, random: Random) -> None:
    """Take the cards, or end the offer."""
    for offer in sitting.offers:
        may_answer = seat == offer.taker or (seat == offer.giver and not wish.accepts)
        if offer.id == wish.offer and may_answer:
            break
    else:
        raise Refusal(Code.NOT_FOUND, "You have no such offer. It may have lapsed.")
    sitting.offers.remove(offer)
    if wish.accepts:
        state, actor = sitting.state, sitting.sitters[seat].actor
        ensure_hand(state, actor, random)
        taken = moves.take_in_hand(state.table, list(offer.cards), state.hand_of(actor))
        state.become(taken, random, actor)


def drop_lapsed(sitting: Sitting, shuffled: str | None) -> None:
    """End the offers that their givers could not make now."""
    places, slots, sitters = sitting.state.table.places(), sitting.state.slots, sitting.sitters
    sitting.offers = [
        offer
        for offer in sitting.offers
        if {offer.giver, offer.taker} <= sitters.keys()
        and all(
            places.get(card) == slot != shuffled
            and slots[slot].may_write(sitters[offer.giver].actor)
            for card, slot in offer.cards.items()
        )
    ]
