"""What one seat may know of a table. Its referee knows all."""

from cardtable.game.refereeing import placard_for
from cardtable.game.table_state import TableState
from cardtable.game.table_view import TableView
from cardtable.rules.model import Guid
from playhall.turns.model import HOST, Json


def view(game: TableState, seat: int | None) -> Json:
    """Its ``table`` is made into XML for each connection, and is never sent as it is."""
    state, sitter = game.state, game.sitters.get(-1 if seat is None else seat)
    actor, last = sitter.actor if sitter else None, game.last_move
    table = TableView(state, actor, is_referees=seat == HOST)
    seen = {g for g, each in state.actors.items() if each.visible or g == actor or seat == HOST}

    def if_visible(guid: Guid) -> Guid | None:
        return guid if guid in seen else None

    return {
        "table": table,
        "actor": actor,
        "holder": sitter.holder if sitter else None,
        "actors": {number: if_visible(other.actor) for number, other in game.sitters.items()},
        "hands": {guid: hand for guid, hand in state.hands.items() if if_visible(guid)},
        "free": [guid for guid in game.free_actors() if if_visible(guid)],
        "reserved": [{"actor": guid, "name": left.name} for guid, left in game.reserved.items()],
        "offers": [
            {"id": offer.id, "from": offer.giver, "to": offer.taker, "count": len(offer.cards)}
            | ({"cards": list(offer.cards)} if seat == HOST else {})
            for offer in game.offers
            if seat in {offer.giver, offer.taker, HOST}
        ],
        "export": None
        if game.agreed is None
        else {"agreed": game.agreed, "ready": not game.yet_to_agree(None)},
        "log": game.log,
        "undo": last
        and {"move": last.number, "seat": last.seat, "asker": last.asker, "awaited": last.awaited},
        **_refereeing(game, seat, actor),
    }


def _refereeing(game: TableState, seat: int | None, actor: Guid | None) -> Json:
    if (kept := game.refereeing) is None:
        return {"referee": None, "placard": None}
    if seat == HOST:
        referee = {"mode": kept.mode, "bots": kept.bots, "revision": kept.revision}
        referee |= {"dealsAtOnce": True} if kept.deals_at_once else {}
        erased = [{"id": p.id, "alias": p.alias, "actors": list(p.actors)} for p in kept.forgotten]
        return {"referee": referee, "placard": kept.placard, "erased": erased}
    placard = placard_for(kept.placard, actor, game.state.viewpoint(actor))
    return {"referee": {"mode": kept.mode}, "placard": placard}
