"""A crowd at the door."""

import asyncio

from benchmarks.speed.arrivals import AT_ONCE, SHAPE
from benchmarks.speed.neighbours.job import Job, Step, User

_CROWD = 4000


async def _come_and_go(user: User) -> Step:
    load = {"shape": SHAPE, "roster": "brief", "accounts": 0}
    generator = user.bench.generate(user.stack, user.server, "arrivals", load)
    generator.order("renew")

    def step() -> None:
        generator.order("arrive", {"count": user.scaled(_CROWD), "atOnce": AT_ONCE})
        generator.order("leave")

    return lambda: asyncio.to_thread(step)


# It is many users' load, not one's.
JOBS = [Job("a crowd comes and goes", _come_and_go, by_default=False)]
