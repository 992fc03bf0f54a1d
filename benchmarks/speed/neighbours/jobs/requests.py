"""HTTP requests. ``make sweep`` tries every route; these are the heaviest of each kind."""

import asyncio
import contextlib
import itertools
import socket
from functools import partial

import orjson

from benchmarks.drill.clients import LOOPBACK, fetch, new_account, rest
from benchmarks.speed.neighbours.job import Job, Step, User, refused
from benchmarks.sweep.routes.sweep import fill
from benchmarks.sweep.stored import words
from playhall.schemas import MOST_CONTAINERS

_BODY_BYTES = 1_048_576
_PARTY, _FULL_PARTY = 300, 1000
_SLOW_CLIENTS, _SLOW_BYTES, _SLOW_PAUSE = 200, 16 * 1024, 0.05
_MINUTE = 60  # of the rates for rewriting the database, and for seating parties
_MANY_ACCOUNTS = {"PLAYHALL_LIMIT_ACCOUNTS_PER_MINUTE": "2000"}


async def _unknown_fields(user: User) -> Step:
    fields = {f"{number:x}": 0 for number in range(user.scaled(_BODY_BYTES // 10))}
    body = orjson.dumps(fields | {"width": 0})
    return lambda: refused("INVALID", user.request("POST", "/game/", body))


async def _nested_lists(user: User) -> Step:
    body = b"[" + (b"[" * 150 + b"]" * 150 + b",") * user.scaled(MOST_CONTAINERS // 151) + b"0]"
    return lambda: refused("INVALID", user.request("POST", "/game/", body))


async def _get(path: str, user: User) -> Step:
    return partial(user.request, "GET", path)


async def _qr_code(user: User) -> Step:
    return await _get(f"/api/rooms/{(await user.rest('/game/', {}))['id']}/qr.svg", user)


async def _word_list(user: User) -> Step:
    body = orjson.dumps({"name": "Words", "words": words(user.scaled(5000), 40)})
    return partial(user.request, "POST", "/hangman/wordlists/saved", body)


async def _word_file(user: User) -> Step:
    table = "\n".join(f"{word},{word},{word}" for word in words(user.scaled(50_000))).encode()
    return partial(user.request, "POST", "/hangman/wordlists?rows=1&column=all", table)


async def _export(user: User) -> Step:
    listed = words(user.scaled(5000), 40)
    for number in range(user.scaled(20)):
        await user.rest("/hangman/wordlists/saved", {"name": str(number), "words": listed})
    return await _get("/api/accounts/me/export", user)


async def _erasure(user: User) -> Step:
    async def step() -> None:
        uuid = await new_account(user.port)
        (await fetch(user.port, "DELETE", "/api/accounts/me", uuid=uuid)).accepted()

    return step


async def _party(user: User) -> str:
    party = await user.rest("/api/parties", {})
    for _ in range(user.scaled(_FULL_PARTY) - 1):
        uuid = await new_account(user.port)
        await rest(user.port, "/api/parties/join", {"code": party["code"]}, uuid)
    return f"/api/parties/{party['id']}"


async def _party_games(user: User) -> Step:
    path, games = await _party(user), itertools.cycle(("misterio", "hangman"))
    return lambda: user.request("POST", f"{path}/play", {"game": next(games)})


async def _party_reads(user: User) -> Step:
    return await _get(await _party(user), user)


async def _stored(path: str, who: str, user: User) -> Step:
    named = await fill(user.port, max(50, user.scaled(_PARTY)))

    async def step() -> None:
        (await fetch(user.port, "GET", path.format_map(named), uuid=named[who])).accepted()

    return step


async def _erasure_among_much(user: User) -> Step:
    await fill(user.port, max(50, user.scaled(_PARTY)))
    return await _erasure(user)


async def _slow_upload(user: User) -> Step:
    head = f"POST /game/ HTTP/1.0\r\nHost: {LOOPBACK}\r\nContent-Length: {_BODY_BYTES}\r\n\r\n"

    async def step() -> None:
        reader, writer = await asyncio.open_connection(LOOPBACK, user.port)
        with contextlib.closing(writer):
            writer.write(head.encode())
            for _ in range(_BODY_BYTES // _SLOW_BYTES):
                writer.write(b"x" * _SLOW_BYTES)
                await asyncio.sleep(_SLOW_PAUSE)
            await reader.read()

    return step


async def _slow_download(user: User) -> Step:
    request = f"GET /api/openapi.json HTTP/1.0\r\nHost: {LOOPBACK}\r\n\r\n".encode()

    async def step() -> None:
        loop = asyncio.get_running_loop()
        with socket.socket() as client:
            client.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, _SLOW_BYTES)
            client.setblocking(False)
            await loop.sock_connect(client, (LOOPBACK, user.port))
            await loop.sock_sendall(client, request)
            while await loop.sock_recv(client, _SLOW_BYTES):
                await asyncio.sleep(_SLOW_PAUSE)

    return step


_filled = partial(Job, plugins=("benchmarks.sweep",))
_SPREADSHEET = partial(_stored, "/api/parties/{party}/scores.csv", "user")

JOBS = [
    Job("a page on 50 connections", partial(_get, "/"), at_once=50),
    Job("a body of nested lists", _nested_lists, at_once=4),
    Job("saving a word list", _word_list),
    Job("starting a large party's games", _party_games, settings=_MANY_ACCOUNTS, period=_MINUTE),
    Job("erasing accounts", _erasure, period=_MINUTE),
    _filled("ten spreadsheets of scores", _SPREADSHEET, at_once=10),
    _filled("a backup", partial(_stored, "/api/admin/backup", "admin")),
    _filled("erasing on a full server", _erasure_among_much, by_default=False, period=_MINUTE),
    Job("slow uploads", _slow_upload, _SLOW_CLIENTS, by_default=False),
    Job("slow downloads", _slow_download, _SLOW_CLIENTS, by_default=False),
    Job("a body of unknown fields", _unknown_fields, by_default=False),
    Job("the OpenAPI document", partial(_get, "/api/openapi.json"), by_default=False),
    Job("a QR code", _qr_code, at_once=10, by_default=False),
    Job("reading a file of words", _word_file, at_once=2, by_default=False),
    Job("exporting an account", _export, by_default=False),
    Job("reading a large party", _party_reads, 10, by_default=False, settings=_MANY_ACCOUNTS),
]
