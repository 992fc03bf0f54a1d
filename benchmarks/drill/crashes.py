"""``kill -9`` under load, alone and as one of two servers."""

import asyncio
import random

from benchmarks.drill import servers
from benchmarks.drill.findings import Findings
from benchmarks.drill.players import Canvas
from benchmarks.drill.troupe import SETTINGS, Troupe, gathered

LAST_SECOND = 1.0
_ROUNDS = 50
# Longer than the time between two saves, so that a kill may fall anywhere between them.
_LONGEST_PLAY = 1.2


async def alone(findings: Findings, *, short: bool) -> None:
    """Kill the only server, start it again, and see what it has."""
    rounds, ages = 1 if short else _ROUNDS, []
    async with servers.alone(findings, SETTINGS) as server, gathered([server]) as troupe:
        for _ in range(rounds):
            async with troupe.playing():
                await asyncio.sleep(random.uniform(0, _LONGEST_PLAY))
                server.kill()
            await server.start()
            ages.append(await age_of_loss(troupe, server.killed_at))
        ages.append(await age_of_loss(troupe, server.killed_at, everything=True))
    findings.note(f"{rounds} kills")
    troupe.report(findings, canvases_may_lose=True)
    findings.note(f"The oldest acknowledged write that a canvas lost was {max(ages):.2f} s old")
    findings.promise("A canvas loses at most its last second", max(ages) <= LAST_SECOND, timed=True)


async def age_of_loss(troupe: Troupe, moment: float, *, everything: bool = False) -> float:
    """Audit, and give how old the oldest pixel newly found missing was at ``moment``."""
    known = {p: len(p.lost) for p in troupe.players if isinstance(p, Canvas)}
    await troupe.audit(everything=everything)
    return max((moment - at for p, count in known.items() for at in p.lost[count:]), default=0)


async def in_cluster(findings: Findings, *, short: bool) -> None:
    """Kill each of two servers in turn. Play must go on at the other before it is back."""
    rounds = 1 if short else _ROUNDS
    async with servers.cluster(findings, SETTINGS) as cluster, gathered(cluster.servers) as troupe:
        for number in range(rounds):
            victim = cluster.servers[number % 2]
            async with troupe.playing():
                await asyncio.sleep(random.uniform(0, _LONGEST_PLAY))
                victim.kill()
                await troupe.progress()
            await victim.start()
            await troupe.audit()
        await audit_from_storage(troupe, cluster.servers)
    findings.note(f"{rounds} kills, then both servers at once")
    troupe.report(findings)


async def audit_from_storage(troupe: Troupe, running: list[servers.Server]) -> None:
    """Kill every server first, so that nothing is found only because it was in memory."""
    for server in running:
        server.kill()
    await asyncio.gather(*(server.start() for server in running))
    await troupe.audit(everything=True)
