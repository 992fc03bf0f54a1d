"""PostgreSQL and Redis, each stopped and each killed in mid-game."""

import asyncio
import time
from collections.abc import Callable

from benchmarks.drill import servers
from benchmarks.drill.crashes import audit_from_storage
from benchmarks.drill.findings import Findings
from benchmarks.drill.troupe import SETTINGS, gathered
from benchmarks.drill.wire import eventually

# Longer than a canvas's lead and a process's heartbeat last.
_AWAY_SECONDS = 7


async def run(findings: Findings, *, short: bool) -> None:
    """The servers are not restarted, and the players keep their connections."""
    async with servers.cluster(findings, SETTINGS) as cluster, gathered(cluster.servers) as troupe:
        postgres, redis = cluster.postgres, cluster.redis
        faults: list[tuple[str, str, Callable[[], object], Callable[[], object]]] = [
            ("PostgreSQL killed", "database", postgres.kill, postgres.start),
            ("Redis killed", "redis", redis.kill, redis.start),
            ("PostgreSQL stopped", "database", postgres.stop, postgres.start),
            ("Redis stopped", "redis", redis.stop, redis.start),
        ]
        for name, check, end, start in faults[:2] if short else faults:
            async with troupe.playing():
                await asyncio.to_thread(end)
                await asyncio.sleep(0.5 if short else _AWAY_SECONDS)
                said = [await server.failing() for server in cluster.servers]
                findings.promise(f"{name}: /healthz names it, in {said}", said == [{check}] * 2)
                await asyncio.to_thread(start)
                back_at = time.monotonic()
                await troupe.progress()
                findings.note(f"{name}: all play again {time.monotonic() - back_at:.2f} s after")
                healthy = [await eventually(server.is_healthy) for server in cluster.servers]
                findings.promise(f"{name}: /healthz recovers", all(healthy))
            await troupe.audit()
        findings.promise("No connection is dropped", not troupe.broken_lines)
        await audit_from_storage(troupe, cluster.servers)
    troupe.report(findings)
