"""What must not cost more than its size: a long game's replay and steps, and a list of rooms."""

import asyncio
import random
import sqlite3
import string
import time
from contextlib import ExitStack, closing
from typing import NamedTuple

import orjson

from benchmarks.drill.clients import fetch, new_account, rest
from benchmarks.speed.processes import PLAYHALL, LoadError, Server
from benchmarks.speed.targets import Findings, Target, Verdict, ratio
from benchmarks.speed.windows import Bench

IN_PROPORTION = Target(1.5, 1.1)
# Four players who never wait would be over a connection's limit.
QUICK_PLAY = {"PLAYHALL_LIMIT_EVENTS_PER_SECOND": "100000"}
LONG_GAME_TURNS = 400
LISTED_ROOMS = 24
MOST_WORDS = 5000

_SHORT_GAME_TURNS = 40
_LISTINGS_A_SECOND = 20


class _Sizes(NamedTuple):
    sent: float
    stored: float
    microseconds: float


def growth(bench: Bench) -> Findings:
    """Bytes for each turn, and CPU for each listing."""
    lengths = bench.scaled(_SHORT_GAME_TURNS), bench.scaled(LONG_GAME_TURNS)
    with ExitStack() as stack:
        server = bench.serve(stack, PLAYHALL, **QUICK_PLAY)
        short, long = (_sizes(bench, stack, server, turns) for turns in lengths)
    verdicts = [
        Verdict(
            f"growth: {what} for each turn, at {lengths[1]} turns",
            late / early,
            IN_PROPORTION,
            f"{late:,.0f} against {early:,.0f} at {lengths[0]} turns",
        )
        for what, early, late in zip(
            ("a replay's bytes", "stored bytes", "a replay's µs"), short, long, strict=True
        )
    ]
    return Findings(verdicts if bench.borrowed else [*verdicts, _listing(bench)])


def play_misterio(bench: Bench, stack: ExitStack, server: Server, turns: int) -> str:
    """The id of a room whose four guests have played this many turns, and then finished."""
    return str(bench.generate(stack, server, "misterio", turns).order("finishedRoom"))


async def read_replay(port: int, room_id: str) -> int:
    """Fetch it all as the page does, and give its size."""
    have, count, size, last = 0, 1, 0, b""
    while have < count:
        path = f"/api/rooms/{room_id}/replay/changes?start={have}"
        page = orjson.loads(last := (await fetch(port, "GET", path)).accepted())
        have, count, size = have + len(page["steps"]), page["count"], size + len(last)
    if b'"envelope"' not in last:
        raise LoadError("A replay does not end with its game's solution.")
    return size


async def make_word_rooms(port: int, rooms: int, words: int) -> None:
    """Open rooms of Hangman, each with a list of its own, or with no words none."""
    uuid, dice = await new_account(port), random.Random(words)
    for number in range(rooms):
        own = ["".join(dice.choices(string.ascii_lowercase, k=20)) for _ in range(words)]
        options = {"name": f"Room {number}", "playerCount": 2} | ({"words": own} if own else {})
        await rest(port, "/hangman/game/", options, uuid)


def _sizes(bench: Bench, stack: ExitStack, server: Server, turns: int) -> _Sizes:
    room_id = play_misterio(bench, stack, server, turns)
    sent, stored = asyncio.run(read_replay(server.port, room_id)), float("nan")
    if server.folder:
        query = "SELECT sum(length(record) + length(events)) FROM steps WHERE room_id = ?"
        with closing(sqlite3.connect(server.folder / "playhall.sqlite3")) as db:
            [(stored,)] = db.execute(query, [room_id])
    began = time.perf_counter()  # of a second reading, when the worker has started
    asyncio.run(read_replay(server.port, room_id))
    return _Sizes(sent / turns, stored / turns, (time.perf_counter() - began) * 1e6 / turns)


def _listing(bench: Bench) -> Verdict:
    words, count = bench.scaled(MOST_WORDS), round(bench.seconds * _LISTINGS_A_SECOND)
    with ExitStack() as stack:
        costs: dict[Server, list[float]] = {}
        for own in (words, 0):
            server = bench.serve(stack, PLAYHALL)
            asyncio.run(make_word_rooms(server.port, LISTED_ROOMS, own))
            asyncio.run(_list(server, count))
            costs[server] = []
        for _ in range(bench.runs):
            for server, seconds in costs.items():
                seconds.append(asyncio.run(_list(server, count)))
    large, plain = costs.values()
    note = f"{min(large) * 1000:.2f} ms against {min(plain) * 1000:.2f} ms with none"
    measure = f"growth: a listing's CPU, with {LISTED_ROOMS} lists of {words:,} words"
    return Verdict(measure, ratio(large, plain), IN_PROPORTION, note)


async def _list(server: Server, count: int) -> float:
    before = server.usage().total
    for _ in range(count):
        if len((await rest(server.port, "/api/rooms?game=hangman"))["rooms"]) != LISTED_ROOMS:
            raise LoadError("A listing has the wrong number of rooms.")
    return (server.usage().total - before) / count
