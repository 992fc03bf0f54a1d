"""The same game of tic-tac-toe on the kit and on boardgame.io, each with a persistent store."""

import statistics
import time
from contextlib import ExitStack
from typing import NamedTuple

import click

from benchmarks.speed.processes import BASELINE, PLAYHALL, Generator, Server
from benchmarks.speed.targets import Findings, Target, Verdict, ratio
from benchmarks.speed.windows import Bench

PEER = "boardgameio"
RATE_AGAINST_PEER = Target(None, 2, is_floor=True)
P99_AGAINST_PEER = Target(None)

_GAMES = 100
_STEADY_MOVES_A_SECOND = 300
_WARM_UP_GAMES_EACH = 4
_IDLE_CORES = 0.1
_IDLE_SECONDS = 0.03


class Run(NamedTuple):
    """Moves for each second of the server's CPU and of the clock, flat out, and the two p99s."""

    per_core: float
    per_second: float
    p99_ms: float
    steady_p99_ms: float


class _Played(NamedTuple):
    moves: int
    seconds: float
    p99_ms: float
    cpu: float


def turns(bench: Bench) -> Findings:
    """The servers take turns, on one core."""
    ours = [name for name in bench.servers if name in {PLAYHALL, BASELINE}]
    names, games = [*ours, *([] if bench.borrowed else [PEER])], bench.scaled(_GAMES)
    runs: dict[str, list[Run]] = {name: [] for name in names}
    with ExitStack() as stack:
        sides = {}
        for name in names:
            server = bench.serve(stack, name, PLAYHALL_GAMES="examples.tictactoe,chat")
            load = {"protocol": name, "games": games}
            sides[name] = server, bench.generate(stack, server, "duels", load)
            for _ in range(_WARM_UP_GAMES_EACH):
                _play(*sides[name], None)
        for number in range(bench.runs):
            first = number % len(names)
            for name in names[first:] + names[:first]:
                runs[name].append(run := _run(bench, *sides[name]))
                click.echo(f"  {name}, run {number + 1}: {run.per_core:,.0f} a core", err=True)
    return Findings([each for name in names[1:] for each in verdicts_of(runs, name)])


def verdicts_of(runs: dict[str, list[Run]], other: str) -> list[Verdict]:
    """Playhall's figures over another server's."""

    def verdict(measure: str, figure: str, unit: str, target: Target) -> Verdict:
        ours, theirs = ([getattr(run, figure) for run in runs[name]] for name in (PLAYHALL, other))
        own, others = statistics.median(ours), statistics.median(theirs)
        note = f"{own:,.1f} {unit} against {others:,.1f} for {other}"
        return Verdict(f"turns: {measure}", ratio(ours, theirs), target, note)

    rate = RATE_AGAINST_PEER if other == PEER else Target(None)
    return [
        verdict("moves a second for each core", "per_core", "moves", rate),
        verdict("moves a second, by the clock", "per_second", "moves", rate),
        verdict("p99, flat out", "p99_ms", "ms", P99_AGAINST_PEER),
        verdict("p99, at a steady rate", "steady_p99_ms", "ms", P99_AGAINST_PEER),
    ]


def _run(bench: Bench, server: Server, generator: Generator) -> Run:
    played = [_play(server, generator, None)]
    while sum(each.seconds for each in played) < bench.seconds / 3:
        played.append(_play(server, generator, None))
    moves = sum(each.moves for each in played)
    return Run(
        moves / sum(each.cpu for each in played),
        moves / sum(each.seconds for each in played),
        statistics.median(each.p99_ms for each in played),
        _play(server, generator, _STEADY_MOVES_A_SECOND).p99_ms,
    )


def _play(server: Server, generator: Generator, rate: int | None) -> _Played:
    generator.order("deal")
    before = _cpu_once_idle(server)
    seen = generator.order("play", rate)
    return _Played(**seen, cpu=_cpu_once_idle(server) - before)


def _cpu_once_idle(server: Server) -> float:
    """boardgame.io stores a move after it has shown it."""
    used = server.usage().total
    while True:
        time.sleep(_IDLE_SECONDS)
        before, used = used, server.usage().total
        if not used - before > _IDLE_CORES * _IDLE_SECONDS:  # a borrowed server's may be NaN
            return used
