"""Every event of a card table that has the most cards, from its players and from its referee."""

import asyncio
import re

import orjson

from benchmarks.drill.clients import Json, Socket
from benchmarks.speed.cards import LARGE, PILE, seated, table_xml
from benchmarks.speed.neighbours.job import Step, User
from benchmarks.sweep.events.case import Case, attempt, encoded
from playhall.limits import MIB

_OFFERED = 500
_CARD = re.compile(r"<Card>\s*<Guid>([^<]*)")


async def _cards_of(user: User, table_id: str) -> list[str]:
    """As many as one offer takes, by the Guids that the user now knows."""
    view = await user.request("GET", f"/cardtable/tables/{table_id}/state.xml")
    return _CARD.findall(view.decode())[:_OFFERED]


async def _players(user: User) -> Step:
    count = user.scaled(LARGE[0])
    xml = table_xml(count, is_face_up=True)
    table_id, players = await seated(user.stack, user.port, user.uuid, xml, LARGE[1])
    giver, taker, *_ = players
    to = (await taker.call("sit"))["actor"]

    async def take_back() -> None:
        for player in players:  # the first is enough for a move that showed nothing
            await attempt(player, "undo")

    async def step() -> None:
        await giver.call("shuffle", {"slot": PILE})
        for event, each in ("draw", count), ("deal", count // len(players)):
            await giver.call(event, {"slot": PILE, "count": each})
            await take_back()
        cards = await _cards_of(user, table_id)
        await giver.call("drag", {"card": cards[0], "x": 1, "y": 1})
        await giver.call("drop")
        for answer in ("decline", "accept"):
            await giver.call("offer", {"cards": cards, "to": to})
            await taker.call("sit")  # its answer comes after the offer
            [offer] = (await taker.latest("table"))["offers"]
            await taker.call(answer, {"offer": offer["id"]})
        await take_back()
        await giver.call("agree-export")
        await attempt(giver, "remove-actor", {"actor": to})

    return step


def _placard(actor: str, cards: list[str], prompts: int) -> Json:
    text = {"en": "é" * 64, "es": "é" * 64}
    buttons = [{"id": f"{number}", "label": text} for number in range(24)]
    prompt = {"actor": actor, "text": text, "cards": cards, "buttons": buttons}
    return {"title": text, "prompts": [prompt] * prompts}


async def _referee(user: User) -> Step:
    documents = [table_xml(user.scaled(LARGE[0]), is_face_up=each) for each in (False, True)]
    made = orjson.loads(await user.request("POST", "/cardtable/tables?refereed=1", documents[1]))
    player = await user.connect("/cardtable", tableId=made["id"])
    actor = (await player.call("sit"))["actor"]
    auth = {"hostToken": made["hostToken"]}
    referee = await Socket.connect(user.port, "/cardtable", auth, tableId=made["id"])
    user.stack.callback(referee.close)
    cards = _CARD.findall(await referee.latest("state"))[:_OFFERED]
    placard = encoded(_placard(actor, cards, user.scaled(64)))
    brief = _placard(actor, cards, 1)
    memory = encoded([[]] * user.scaled(MIB // 3 - 1))

    async def allow() -> None:
        request = await referee.latest("request")
        await referee.call("verdict", {"id": request["id"], "ok": True})

    async def step() -> None:
        await referee.call("update", documents[0].decode())
        await referee.call("placard", placard)
        await referee.call("remember", memory)
        await referee.call("recall")
        await referee.call("commit", {"update": documents[1].decode(), "placard": brief})
        [card, *_] = await _cards_of(user, made["id"])
        for event, payload in ("play", {"card": card}), ("press", {"button": "0"}):
            referee.events.pop("request", None)
            await asyncio.gather(player.call(event, payload), allow())

    return step


_MOVES = ("sit", "shuffle", "draw", "deal", "undo", "offer", "accept", "decline", "remove-actor")
_REFEREES = ("update", "placard", "remember", "recall", "commit", "verdict", "play", "press")

CASES = [
    Case(
        "players at 2000 cards", _players, "/cardtable", (*_MOVES, "drag", "drop", "agree-export")
    ),
    Case("a referee of 2000 cards", _referee, "/cardtable", _REFEREES),
]
