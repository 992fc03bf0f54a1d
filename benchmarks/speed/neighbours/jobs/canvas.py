"""A crowd, and a full board of a million pixels."""

import asyncio
import itertools
from functools import partial

from benchmarks.drill import actions
from benchmarks.speed.loads import CROWD, LARGE_BOARD
from benchmarks.speed.neighbours.job import Job, Step, User

_PAINTING_SECONDS = 2


async def _crowd(user: User) -> Step:
    crowd = CROWD.scaled(user.bench).connect(user.bench, user.stack, user.server).generator

    async def paint() -> None:
        crowd.order("start")
        crowd.order("open")
        await asyncio.sleep(min(_PAINTING_SECONDS, user.bench.seconds))
        crowd.order("close")
        crowd.order("finish")

    return paint


async def _large_board(suffix: str | None, user: User) -> Step:
    """Each step follows a write, so that no cache can answer, and the board is saved as well."""
    shape = LARGE_BOARD | {"height": user.scaled(LARGE_BOARD["height"])}
    canvas = user.bench.generate(user.stack, user.server, "large", shape).order("id")
    painter = await user.connect("/", gameId=canvas, sync="delta")
    colors = itertools.cycle(range(shape["colors"]))

    async def step() -> None:
        await painter.call("set-pixel", {"x": 0, "y": 0, "state": {"color": next(colors)}})
        if suffix:
            await user.request("GET", f"/game/{canvas}{suffix}")
        else:
            (await actions.watch_canvas(user.port, canvas)).close()

    return step


JOBS = [
    Job("a crowd paints", _crowd),
    Job("joining a large board", partial(_large_board, None)),
    Job("a large board's PNG", partial(_large_board, ".png")),
    Job("a large board's timelapse", partial(_large_board, "/timelapse.gif"), by_default=False),
]
