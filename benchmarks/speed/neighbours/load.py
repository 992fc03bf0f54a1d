"""Runs each job on a new server, with its default limits and a cap on its memory."""

import asyncio
import importlib
import math
import pkgutil
import resource
import statistics
import time
from collections.abc import Sequence
from contextlib import ExitStack
from pathlib import Path
from typing import NamedTuple

import click

from benchmarks.drill.clients import Refused, new_account, rest
from benchmarks.drill.findings import DrillError
from benchmarks.speed.neighbours import jobs, quiet_room
from benchmarks.speed.neighbours.job import Job, Step, User
from benchmarks.speed.processes import BASELINE, PLAYHALL, LoadError, Server
from benchmarks.speed.targets import MB, Findings, Target, Verdict
from benchmarks.speed.windows import Bench

BESIDE_A_HEAVY_USER = Target(3, 1.5)

_GAMES = f"pixelsmash,hangman,misterio,cardtable,chat,{quiet_room.GAME}"
_MEMORY_CAP = 1024 * MB
# Shares of --runs times --seconds. The busy window is one piece, to outlast the limits' bursts.
_WARM_UP, _QUIET, _BUSY = 0.02, 0.12, 0.24
_RETRY_SECONDS = 0.02


class Felt(NamedTuple):
    """The quiet room's milliseconds before a job and beside it, and what the job came to."""

    quiet: list[float]
    busy: list[float]
    steps_per_second: float
    cores: float
    memory_growth: float


def chosen(names: Sequence[str]) -> list[Job]:
    """The jobs of these names or modules, or with no names those that run by default."""
    found = [
        (module.name, job)
        for module in pkgutil.iter_modules(jobs.__path__)
        for job in importlib.import_module(f"{jobs.__name__}.{module.name}").JOBS
    ]
    known = {"all"} | {name for area, job in found for name in (area, job.name)}
    if not known.issuperset(names):
        raise LoadError(f"Choose jobs from: {', '.join(sorted(known))}.")
    return [
        job
        for area, job in found
        if ({"all", area, job.name} & set(names) if names else job.by_default)
    ]


def neighbours(bench: Bench) -> Findings:
    """A row for each job, and the worst of them."""
    verdicts, failures = [], []
    for server in [name for name in bench.servers if name in {PLAYHALL, BASELINE}]:
        felt = {}
        for job in chosen(bench.jobs):
            try:
                felt[job.name] = own = asyncio.run(_measure(bench, server, job))
                line = f"p99 {_p99(own.quiet):.1f} ms, then {_p99(own.busy):.1f} ms"
            except (LoadError, DrillError, Refused, OSError) as error:
                failures.append(line := f"{job.name}, on {server}: {error!r}")
            click.echo(f"  {job.name}: {line}", err=True)
        verdicts += verdicts_of(felt, "neighbours" if server == PLAYHALL else "baseline")
    return Findings(verdicts, failure="; ".join(failures) or None)


def verdicts_of(felt: dict[str, Felt], title: str) -> list[Verdict]:
    """All are set against the median quiet window, so that one bad window flatters no job."""
    if not felt:
        return []
    quiet = statistics.median(_p99(own.quiet) for own in felt.values())
    ratios = {name: _p99(own.busy) / quiet for name, own in felt.items()}
    rows = [
        Verdict(f"{title}: p99, {name}", ratios[name], BESIDE_A_HEAVY_USER, _note(own))
        for name, own in felt.items()
    ]
    worst = max(ratios, key=ratios.__getitem__)
    note = f"{worst}; the quiet p99 is {quiet:.1f} ms"
    return [*rows, Verdict(f"{title}: p99, the worst", ratios[worst], BESIDE_A_HEAVY_USER, note)]


def _note(felt: Felt) -> str:
    return (
        f"longest {max(felt.busy):,.0f} ms; {felt.steps_per_second:,.1f} a second, "
        f"{felt.cores:.2f} cores, {felt.memory_growth / MB:+,.0f} MB"
    )


async def _measure(bench: Bench, name: str, job: Job) -> Felt:
    seconds, games = bench.runs * bench.seconds, ",".join([_GAMES, *job.plugins])
    with ExitStack() as stack:
        server = bench.serve(stack, name, PLAYHALL_GAMES=games, **job.settings)
        if server.pid and not server.borrowed:
            resource.prlimit(server.pid, resource.RLIMIT_DATA, (_MEMORY_CAP, _MEMORY_CAP))
        room = await _open_quiet_rooms(stack, server.port)
        for share in (_WARM_UP, _QUIET):
            room.start()
            await asyncio.sleep(seconds * share)
            quiet = room.stop()

        step = await job.prepare(User(bench, server, stack, await new_account(server.port)))
        memory, cpu, began = _reset_peak(server), server.usage().total, time.monotonic()
        room.start()
        until = time.monotonic() + max(seconds * _BUSY, job.period * bench.scale)
        steps = sum(await asyncio.gather(*(_repeat(step, until) for _ in range(job.at_once))))
        busy, took = room.stop(), time.monotonic() - began
        cores = (server.usage().total - cpu) / took
        return Felt(quiet, busy, steps / took, cores, _peak(server) - memory)


async def _open_quiet_rooms(stack: ExitStack, port: int) -> quiet_room.QuietRooms:
    rooms = {}
    for _ in range(quiet_room.ROOMS):
        uuids = [await new_account(port) for _ in range(2)]
        options = {"name": uuids[0][:8], "seconds": 600, "private": True}
        rooms[(await rest(port, "/tictactoe/rooms", options, uuids[0]))["id"]] = uuids
    return stack.enter_context(quiet_room.playing(port, rooms))


async def _repeat(step: Step, until: float) -> int:
    done = 0
    while True:
        try:
            await step()
            done += 1
        except Refused as refusal:
            if refusal.code != "RATE_LIMITED":
                raise
            await asyncio.sleep(_RETRY_SECONDS)
        if time.monotonic() > until:
            return done


def _reset_peak(server: Server) -> float:
    if server.pid:
        Path(f"/proc/{server.pid}/clear_refs").write_text("5")
    return _peak(server)


def _peak(server: Server) -> float:
    if not server.pid:
        return math.nan
    status = Path(f"/proc/{server.pid}/status").read_text()
    return int(status.partition("VmHWM:")[2].split()[0]) * 1024


def _p99(times: list[float]) -> float:
    return sorted(times)[math.ceil(len(times) * 0.99) - 1]
