"""A referee's events. Each is one ``Commit``, so what it changes is stored together."""

from functools import partial
from typing import Any

from cardtable import schemas
from cardtable.client import TableClient
from cardtable.game import commands
from cardtable.game.table_state import Refereeing
from cardtable.handlers.reading import XML, read_move, read_update
from cardtable.limits import Limits
from playhall.hosting import REFUSED, Request, VerdictSchema, checked_memory
from playhall.kit import Answer, ClientEvent, or_none
from playhall.refusals import Code, Refusal
from playhall.schemas import read_own_json
from playhall.sdk import FAILED
from playhall.turns.model import Json


def _update(client: TableClient, payload: str) -> Answer:
    return _store(client, change=read_update(payload, client.hall.settings.limits_of(Limits)))


def _shuffle(client: TableClient, given: Json) -> Answer:
    return _store(client, change=commands.Shuffle(**given))


def _deal(client: TableClient, given: Json) -> Answer:
    return _store(client, change=commands.DealTo(**given))


def _placard(client: TableClient, placard: Json | None) -> Answer:
    return _store(client, kept={"placard": placard})


def _remember(client: TableClient, payload: object) -> Answer:
    return _store(client, kept=_kept(client, {"memory": payload}))


def _recall(client: TableClient, _payload: object) -> Answer:
    kept = client.runner.record_of(client.room).state.refereeing or Refereeing()
    return {"memory": read_own_json(kept.memory.encode()), "revision": kept.revision}


def _commit(client: TableClient, given: Json) -> Answer:
    limits = client.hall.settings.limits_of(Limits)
    changes = {name: given[name] for name in ("revision", "shuffled", "by")}
    changes["kept"] = _kept(client, given)
    if given["update"] is not None:
        changes["change"] = read_update(given["update"], limits)
    if given["verdict"] is None:
        return _store(client, **changes)
    if not given["verdict"]["ok"]:
        raise Refusal(Code.INVALID, "A refusal changes nothing. Send it as a verdict of its own.")
    return _judge(client, given["verdict"], **changes)


def _judge(client: TableClient, verdict: Json, **changes: Any) -> Answer:
    answer: Json = {}
    faults: list[Refusal] = []

    def allow(request: Request) -> Refusal | None:
        try:
            answer.update(_store(client, allowed=_allowed(client, request), **changes))
        except Refusal as refusal:
            if "change" not in changes or refusal.code not in {Code.INVALID, Code.NOT_FOUND}:
                raise
            faults.append(refusal)  # its message may quote the referee's update, secrets and all
            return Refusal(REFUSED, "{problem}", problem=FAILED)
        return None

    client.services.requests.judge(client.room.id, client.caller, verdict, allow)
    if faults:
        raise faults[0]
    return answer


def _allowed(client: TableClient, request: Request) -> commands.Allowed:
    """``play`` and ``press`` keep nothing, since all that they do is the referee's."""
    seat, actor, kept = request.shown["seat"], request.shown["actor"], request.kept
    if kept is None:
        return commands.Allowed(seat, actor, None, None)
    limits = client.hall.settings.limits_of(Limits)
    action = read_move(request.shown["event"], kept["payload"], limits)
    return commands.Allowed(seat, actor, client.command(seat, action), kept["effect"])


def _kept(client: TableClient, given: Json) -> Json:
    kept = {"placard": given["placard"]} if "placard" in given else {}
    if "memory" in given:
        kept["memory"] = checked_memory(given["memory"], client.hall.settings.limits).decode()
    return kept


def _store(client: TableClient, **changes: Any) -> Json:
    commit = commands.Commit(client.caller.name, client.hall.policy.game_time().now, **changes)
    kept = client.runner.act_as_host(client.participant, commit).refereeing
    return {"revision": kept and kept.revision}


_storing = partial(ClientEvent, answer={"revision": int})

HANDLERS = {
    "update": _storing("Make any change, with a partial `GameState`.", _update, XML),
    "shuffle": _storing("Shuffle a slot.", _shuffle, schemas.SlotSchema),
    "deal": _storing("Give cards from a slot to `to`, or to all.", _deal, schemas.DealToSchema),
    "placard": _storing(
        "Tell the players of the game, or with no payload take that down.",
        _placard,
        or_none(schemas.TablePlacardSchema),
    ),
    "remember": _storing("Store any JSON.", _remember),
    "recall": ClientEvent("Read what was stored.", _recall, answer={"memory": {}, "revision": int}),
    "verdict": ClientEvent(
        "Allow or refuse a `request`.", _judge, VerdictSchema, answer={"revision?": int}
    ),
    "commit": _storing("Make several changes, or none.", _commit, schemas.CommitSchema),
}
