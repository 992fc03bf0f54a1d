"""What a move costs the server at a card table of the largest size, against a small one."""

import asyncio
import statistics
from collections.abc import Awaitable, Callable
from contextlib import ExitStack, closing
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple
from uuid import UUID

import orjson

from benchmarks.drill.clients import Refused, Socket, fetch, new_account
from benchmarks.drill.findings import DrillError
from benchmarks.speed.processes import PLAYHALL, LoadError, Server
from benchmarks.speed.targets import Findings, Target, Verdict, ratio
from benchmarks.speed.windows import Bench
from cardtable.decks import PRESETS, Face
from cardtable.limits import Limits
from cardtable.markup import format as markup
from cardtable.rules.model import Attribute, Card, Geometry, Slot, Table

PILE = str(UUID(int=1))
LARGE, SMALL = (Limits.cards_per_table, 8), (200, 2)  # cards and seats
# Four times the seats are told of a draw, and each seat is issued every card of a shuffle.
A_DRAW, WITH_WHOLE_LISTS = Target(4, 2), Target(8)
A_SHUFFLE = Target(1.5, 1)
STORED = Target(2, 1.5)

_DRAWS, _SHUFFLED_GUIDS = 30, 18_000  # in each window, at 5 seconds


def table_xml(cards: int, *, is_face_up: bool = False) -> bytes:
    """Copies of the standard deck's cards in one open pile, with pictures that fit the limit."""
    faces = PRESETS["standard52"]()
    deck = [_card(number, faces[number % len(faces)], is_face_up) for number in range(cards)]
    pile = Slot(PILE, "Draw", cards=tuple(card.guid for card in deck))
    return markup.write(Table(cards={c.guid: c for c in deck}, slots={PILE: pile})).encode()


def _card(number: int, face: Face, is_face_up: bool) -> Card:
    attributes = [
        Attribute(str(UUID(int=(number + 1) << 32 | place)), *pair)
        for place, pair in enumerate(face.attributes.items(), 1)
    ]
    front, back = (f"<svg><desc>{side:.<250}</desc></svg>" for side in (number, "back"))
    guid, geometry = str(UUID(int=(number + 1) << 32)), Geometry(front_facing=is_face_up)
    return Card(guid, front, back, {each.guid: each for each in attributes}, geometry)


async def seated(
    stack: ExitStack, port: int, uuid: str, xml: bytes, seats: int, **query: str
) -> tuple[str, list[Socket]]:
    """A new table's id and its players. The first is its creator, and the rest are guests."""
    made = await fetch(port, "POST", "/cardtable/tables", xml, uuid)
    table_id, players = orjson.loads(made.accepted())["id"], []
    for auth in [{"uuid": uuid}, *[None] * (seats - 1)]:
        player = await Socket.connect(port, "/cardtable", auth, tableId=table_id, **query)
        players.append(stack.enter_context(closing(player)))
        await player.call("sit")
    return table_id, players


class _Cost(NamedTuple):
    """Of one move."""

    seconds: float
    stored: float


@dataclass
class _Sitting:
    server: Server
    cards: int
    players: list[Socket]

    async def draw(self) -> None:
        player = self.players[0]
        await player.call("draw", {"slot": PILE})
        if (await player.latest("delta")).count("<Frontface>") != 1:
            raise LoadError("A draw did not show its player one face.")
        self.cards -= 1

    async def shuffle(self) -> None:
        await self.players[0].call("shuffle", {"slot": PILE})
        if self.players[0].events["delta"].count(b"<IsDeleted>") != self.cards:
            raise LoadError("A shuffle did not issue every card afresh.")

    async def cost(self, move: Callable[[], Awaitable[None]], times: int) -> _Cost:
        cpu, stored = _cpu_seconds(self.server), _bytes_written(self.server)
        for _ in range(times):
            await move()
        cpu, stored = _cpu_seconds(self.server) - cpu, _bytes_written(self.server) - stored
        return _Cost(cpu / times, stored / times)


def _cpu_seconds(server: Server) -> float:
    """From the scheduler, since the usual count is in hundredths of a second."""
    tasks = Path(f"/proc/{server.pid}/task").glob("*/schedstat")
    return sum(int(task.read_text().split()[0]) for task in tasks) / 1e9


def _bytes_written(server: Server) -> int:
    """To files, SQLite's log and its copying back included. What is sent is not counted."""
    return int(Path(f"/proc/{server.pid}/io").read_text().partition("wchar:")[2].split()[0])


def cards(bench: Bench) -> Findings:
    """The two tables take turns on one server."""
    with ExitStack() as stack:
        server = bench.serve(stack, PLAYHALL, PLAYHALL_RATE_LIMITS="off")
        if not server.pid:
            raise LoadError("Give the server's --pid.")
        try:
            return Findings(asyncio.run(_measure(bench, server)))
        except (Refused, DrillError) as error:
            raise LoadError(repr(error)) from error


async def _measure(bench: Bench, server: Server) -> list[Verdict]:
    draws = max(1, min(round(_DRAWS * bench.seconds / 5), SMALL[0] // 2 // bench.runs))
    sizes = {"large": (max(SMALL[0], bench.scaled(LARGE[0])), LARGE[1]), "small": SMALL}
    uuid, sittings = await new_account(server.port), {}
    with ExitStack() as stack:
        for name, (count, seats) in sizes.items():
            for lists in ("spliced", "whole"):
                query = {"lists": lists} if lists == "spliced" else {}
                _, players = await seated(
                    stack, server.port, uuid, table_xml(count), seats, **query
                )
                sittings[name, lists] = _Sitting(server, count, players)
        drawn: dict[tuple[str, str], list[_Cost]] = {key: [] for key in sittings}
        shuffled: dict[str, list[float]] = {name: [] for name in sizes}
        for _ in range(bench.runs):
            for key, sitting in sittings.items():
                drawn[key].append(await sitting.cost(sitting.draw, draws))
        for _ in range(bench.runs):
            for name, each in shuffled.items():
                sitting = sittings[name, "spliced"]
                guids = sitting.cards * (len(sitting.players) + 1)
                times = max(1, round(_SHUFFLED_GUIDS * bench.scale * bench.seconds / 5 / guids))
                each.append((await sitting.cost(sitting.shuffle, times)).seconds / guids)

    def verdict(measure: str, lists: str, figure: int, target: Target, unit: str) -> Verdict:
        large, small = ([cost[figure] for cost in drawn[name, lists]] for name in sizes)
        return _verdict(measure, large, small, target, unit)

    return [
        verdict("a draw's CPU", "spliced", 0, A_DRAW, "ms"),
        verdict("a draw's CPU, with whole lists", "whole", 0, WITH_WHOLE_LISTS, "ms"),
        verdict("bytes written for a draw", "spliced", 1, STORED, "kB"),
        _verdict(
            "a shuffle's CPU, by card and viewer",
            shuffled["large"],
            shuffled["small"],
            A_SHUFFLE,
            "µs",
        ),
    ]


def _verdict(
    measure: str, large: list[float], small: list[float], target: Target, unit: str
) -> Verdict:
    factor = {"ms": 1e3, "µs": 1e6, "kB": 1e-3}[unit]
    ours, base = (statistics.median(each) * factor for each in (large, small))
    note = f"{ours:.1f} {unit} at the large table, {base:.1f} at the small"
    return Verdict(f"cards: {measure}", ratio(large, small), target, note)
