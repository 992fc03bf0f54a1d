"""Runs each case on a real server, under a cap on its memory and its time."""

import asyncio
from collections.abc import Callable
from contextlib import ExitStack

from benchmarks.drill import servers
from benchmarks.drill.clients import Refused, new_account, rest
from benchmarks.drill.findings import DrillError, Findings
from benchmarks.speed.neighbours.job import Step, User
from benchmarks.speed.processes import PLAYHALL, Server
from benchmarks.speed.windows import Bench
from benchmarks.sweep.cost import Cost
from benchmarks.sweep.events.case import Case
from benchmarks.sweep.events.cases import CASES, uncovered

# With no rates, a step is never refused for its speed.
_SETTINGS = {
    "games": "pixelsmash,hangman,misterio,cardtable,chat,examples.tictactoe,benchmarks.sweep",
    "rate_limits": "off",
}
_LOOK_SECONDS, _MOST_LOOKS = 0.2, 25
_IDLE_CPU = 0.01


async def sweep(
    findings: Findings, scale: float, is_wanted: Callable[[str], object]
) -> dict[str, Cost]:
    """``findings`` fails for an event with no case, and for a case that goes wrong."""
    costs = {}
    async with servers.alone(findings, _SETTINGS) as server:
        missing = uncovered(await rest(server.port, "/api/asyncapi.json"), CASES)
        findings.check(f"Every event has a case {missing or ''}", not missing)
    for case in [case for case in CASES if is_wanted(case.name)]:
        async with servers.alone(findings, _SETTINGS) as server:  # since a cap is for its life
            server.cap()
            try:
                costs[case.name] = await _run(server, scale, case)
            except (Refused, DrillError, OSError) as error:
                findings.check(f"{case.name} works: {error!r}", False)
    return costs


async def _run(server: servers.Server, scale: float, case: Case) -> Cost:
    bench, own = Bench([PLAYHALL], 1, 1, scale, None), Server(None, PLAYHALL, server.port)
    with ExitStack() as stack:
        user = User(bench, own, stack, await new_account(server.port))
        step = await case.prepare(user)
        first, second = await _measure(server, step), await _measure(server, step)
    return second._replace(first_hold=first.hold, memory=max(first.memory, second.memory))


async def _measure(server: servers.Server, step: Step) -> Cost:
    """It lasts until what the step set going, such as frames and saves, has died down."""
    server.reset_peak()
    memory, readings = server.memory(), [await rest(server.port, "/sweep/reading")]
    await step()
    readings.append(await rest(server.port, "/sweep/reading"))
    for _ in range(_MOST_LOOKS):
        await asyncio.sleep(_LOOK_SECONDS)
        readings.append(await rest(server.port, "/sweep/reading"))
        if readings[-1]["cpu"] - readings[-2]["cpu"] < _IDLE_CPU:
            break
    longest = max(readings[1:], key=lambda reading: reading["hold"])
    cpu, growth = readings[-1]["cpu"] - readings[0]["cpu"], server.memory(peak=True) - memory
    return Cost(longest["hold"], longest["hold"], cpu, max(0, growth), longest["places"])
