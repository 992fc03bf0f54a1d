"""A player's events. At a refereed table a move is checked, and then waits for its verdict."""

from dataclasses import asdict
from functools import partial

from cardtable import labels, schemas
from cardtable.client import TableClient
from cardtable.game import commands, play
from cardtable.handlers.reading import XML, read_move
from cardtable.limits import Limits
from cardtable.rules.errors import stale
from playhall.hosting import PressSchema
from playhall.kit import Answer, ClientEvent, Deferred, not_seated
from playhall.refusals import Code, Refusal
from playhall.turns.model import Event, Json, Move, all_but

# Longer than a reload or a tunnel, so that nobody's move is taken back behind their back.
_EXCUSED_SECONDS = 60
_IN_THE_NAME = ("to_all", "accepts")  # of the event, and so not in a request's payload


def _sit(client: TableClient, given: Json) -> Answer:
    account_id = client.participant.session.account_id
    wish = commands.Sit(account_id, **given)
    client.runner.sit(client.participant, wish=wish)
    view = client.runner.update_for(client.participant).view
    return {"actor": view["actor"]} | ({} if account_id else {"key": view["holder"]})


def _move(client: TableClient, payload: object, *, event: str) -> Deferred | None:
    limits = client.hall.settings.limits_of(Limits)
    action = read_move(event, payload, limits)
    if isinstance(action, commands.Update):
        labels.require_allowed(client.hall, client.caller.account, action.patch)
    if not client.is_refereed:
        _act(client, action)
        return None
    seat, game = client.seat, client.runner.record_of(client.room).state
    if seat not in game.sitters:
        raise not_seated()
    # On a copy, so that the referee is asked only about moves that the table would take.
    trial = Move(seat, client.runner.random), client.command(seat, action)
    effect = play.effect_of(limits, game, *trial)
    if isinstance(action, commands.Update):
        return _ask(client, event, effect[0], {"payload": payload, "effect": effect})
    shown = given = {key: value for key, value in asdict(action).items() if key not in _IN_THE_NAME}
    if isinstance(action, commands.MakeOffer):
        aliases = client.presenter.sight.true_guids()
        shown = given | {"cards": [aliases.get(card) for card in action.cards]}
    return _ask(client, event, shown, {"payload": given, "effect": None})


def _update(client: TableClient, payload: object) -> Deferred | None:
    try:
        return _move(client, payload, event="update")
    finally:
        client.drop()


def _require_creator(client: TableClient) -> None:
    if client.creator_id not in {None, client.participant.session.account_id}:
        raise Refusal(Code.FORBIDDEN, "Only the room's creator may do this.")


def _play(client: TableClient, given: Json) -> Deferred:
    shown = given["card"]
    _require_referee(client)
    if (card := client.presenter.sight.true_guids().get(shown)) is None:
        raise stale(shown)
    return _ask(client, "play", {"card": card})


def _press(client: TableClient, pressed: Json) -> Deferred:
    _require_referee(client)
    return _ask(client, "press", pressed)


def _decline(client: TableClient, given: Json) -> None:
    _act(client, commands.Answer(**given, accepts=False))


def _agree(client: TableClient, given: Json) -> None:
    if client.is_refereed:
        raise no_export()
    own = client.participant.session.account_id
    is_creator = own is not None and own == client.creator_id
    _act(client, commands.Agree(given["agree"], is_creator))


def _undo(client: TableClient, wish: Json) -> Answer:
    since = client.hall.policy.game_time().now - _EXCUSED_SECONDS
    if client.is_refereed:
        raise Refusal(Code.FORBIDDEN, "Only the referee can take a move back at this table.")
    seats = client.presenter.seats
    excused = frozenset(s.number for s in seats if s.away_since and s.away_since < since)
    _act(client, commands.Undo(wish["agree"], wish["move"], excused))
    after = client.runner.update_for(client.participant).view["undo"]
    return {"undone": wish["agree"] and not (after and after["awaited"])}


def _drag(client: TableClient, drag: Json) -> None:
    client.hall.policy.require_unpaused()
    seat = client.seat
    (card,) = client.presenter.sight.movable([drag["card"]])
    client.services.holds.take(client.room.id, seat, card)
    data = drag | {"seat": seat, "name": client.caller.name, "card": card}
    client.runner.relay(client.room.id, Event(all_but(seat), "drag", data))


def _drop(client: TableClient, _payload: object) -> None:
    client.drop()


def no_export() -> Refusal:
    """It would show a lone player the computer players' hands, and the order of the deck."""
    return Refusal(Code.FORBIDDEN, "A table with a referee cannot be exported.")


def _act(client: TableClient, action: commands.Action) -> None:
    client.runner.act(client.participant, client.command(client.seat, action))


def _ask(client: TableClient, event: str, payload: object, kept: object = None) -> Deferred:
    shown = {"seat": client.seat, "actor": client.presenter.view["actor"]}
    shown |= {"event": event, "payload": payload}
    return client.services.requests.ask(client.room.id, client.caller, shown, kept)


def _require_referee(client: TableClient) -> None:
    if not client.is_refereed:
        raise Refusal(Code.INVALID, "This table has no referee.")


HANDLERS = {
    "sit": ClientEvent(
        "Take an actor's place.", _sit, schemas.SitSchema, answer={"actor": str, "key?": str}
    ),
    "update": ClientEvent("Change the table, with a partial `GameState`.", _update, XML),
    "shuffle": ClientEvent("Shuffle a slot.", partial(_move, event="shuffle"), schemas.SlotSchema),
    "draw": ClientEvent(
        "Take cards from a slot into your hand.", partial(_move, event="draw"), schemas.TakeSchema
    ),
    "deal": ClientEvent(
        "Give every actor cards from a slot.", partial(_move, event="deal"), schemas.TakeSchema
    ),
    "offer": ClientEvent(
        "Offer cards to another actor.", partial(_move, event="offer"), schemas.OfferSchema
    ),
    "accept": ClientEvent("Accept an offer.", partial(_move, event="accept"), schemas.AnswerSchema),
    "decline": ClientEvent("Decline an offer, or withdraw yours.", _decline, schemas.AnswerSchema),
    "drag": ClientEvent("Show the others where you hold a card.", _drag, schemas.DragSchema),
    "drop": ClientEvent("Let go of the card that you hold.", _drop),
    "agree-export": ClientEvent("Agree to an export, or not.", _agree, schemas.AgreeSchema),
    "remove-actor": ClientEvent(
        "The creator removes an actor.",
        partial(_move, event="remove-actor"),
        schemas.ActorSchema,
        guard=_require_creator,
    ),
    "undo": ClientEvent(
        "Take back the last move, or vote on that.",
        _undo,
        schemas.UndoSchema,
        answer={"undone": bool},
    ),
    "play": ClientEvent("Ask the referee to play a card.", _play, schemas.PlaySchema),
    "press": ClientEvent("Press one of the referee's buttons.", _press, PressSchema),
}
