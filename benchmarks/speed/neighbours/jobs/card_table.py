"""A card table with as many cards as it may have."""

from functools import partial

import orjson

from benchmarks.drill.clients import Socket
from benchmarks.speed.cards import LARGE, PILE, seated, table_xml
from benchmarks.speed.neighbours.job import Job, Step, User
from cardtable.limits import Limits


async def _table(
    user: User, seats: int = LARGE[1], *, is_face_up: bool = False
) -> tuple[str, list[Socket]]:
    xml = table_xml(user.scaled(LARGE[0]), is_face_up=is_face_up)
    return await seated(user.stack, user.port, user.uuid, xml, seats)


async def _shuffle(user: User, seats: int = LARGE[1], *, is_face_up: bool = False) -> Step:
    _, players = await _table(user, seats, is_face_up=is_face_up)
    return partial(players[0].call, "shuffle", {"slot": PILE})


async def _deal_and_undo(user: User) -> Step:
    _, players = await _table(user)
    count = max(1, user.scaled(LARGE[0]) // len(players))

    async def step() -> None:
        await players[0].call("deal", {"slot": PILE, "count": count})
        for player in players:
            await player.call("undo")

    return step


async def _draw(user: User) -> Step:
    _, (player, *others) = await _table(user)

    async def step() -> None:
        await player.call("draw", {"slot": PILE})
        for each in (player, *others):
            await each.call("undo")

    return step


async def _import(user: User) -> Step:
    xml = table_xml(user.scaled(LARGE[0]), is_face_up=True)
    return partial(user.request, "POST", "/cardtable/tables", xml)


async def _export(user: User) -> Step:
    """Nobody is connected, so each request loads the table."""
    table_id, (player,) = await _table(user, 1, is_face_up=True)
    player.close()
    return partial(user.request, "GET", f"/cardtable/tables/{table_id}/export.xml")


async def _join(user: User) -> Step:
    table_id, _ = await _table(user, is_face_up=True)

    async def step() -> None:
        guest = await Socket.connect(user.port, "/cardtable", tableId=table_id)
        await guest.call("sit")
        guest.close()

    return step


async def _update(user: User) -> Step:
    """Every card is sent again, and turned over, by the table's referee."""
    count = user.scaled(LARGE[0])
    documents = [table_xml(count, is_face_up=each) for each in (False, True)]
    made = orjson.loads(await user.request("POST", "/cardtable/tables?refereed=1", documents[0]))
    await (await user.connect("/cardtable", tableId=made["id"])).call("sit")
    auth = {"hostToken": made["hostToken"]}
    referee = await Socket.connect(user.port, "/cardtable", auth, tableId=made["id"])
    user.stack.callback(referee.close)

    async def step() -> None:
        documents.reverse()
        await referee.call("update", documents[0].decode())

    return step


JOBS = [
    Job("shuffling 2000 cards", _shuffle),
    Job("importing 2000 cards", _import),
    Job(
        "shuffling 2000 cards face up, at 32 seats",
        partial(_shuffle, seats=Limits.actors_per_table, is_face_up=True),
        by_default=False,
    ),
    Job("dealing 2000 cards and taking that back", _deal_and_undo, by_default=False),
    Job("drawing from 2000 cards", _draw, by_default=False),
    Job("exporting 2000 cards", _export, by_default=False),
    Job("sitting down at 2000 cards", _join, by_default=False),
    Job("a referee turns 2000 cards", _update, by_default=False),
]
