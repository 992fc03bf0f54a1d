"""Measures contenders in alternating windows.

Each contender connects once and stays connected. All are warmed up together; then they take turns,
each round starting one further along. A window opens once its load has been running for a moment,
and its writes are followed until they are seen, however late. Only the server being measured is on
the server's core. The rest, which do nothing but heartbeats, wait on the generator's;
``bystanders`` is the CPU that they and their generators took there.
"""

import contextlib
import math
import os
import statistics
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, ExitStack
from dataclasses import dataclass, field, fields
from pathlib import Path

import click

from benchmarks.speed.processes import (
    BASELINE,
    PLAYHALL,
    Generator,
    LoadError,
    Process,
    Server,
    generating,
    serving,
)

# Node takes about 6 s of the classroom to compile its hot code, and the board 5 s to fill.
_WARM_UP_SECONDS = 8.0
_LEAD_IN_SECONDS = 0.3
_BUSIEST_GENERATOR = 0.9
_LATEST_WRITE_MS = 10.0


@dataclass(frozen=True)
class Figures:
    """CPU is in cores. Frames and bytes are those of one client. Latencies are ``samples``."""

    cpu: float
    kernel_share: float
    p50_ms: float
    p99_ms: float
    samples: float
    writes_per_second: float
    frames_per_second: float
    bytes_per_second: float
    memory_bytes: float
    generator_cpu: float
    late_ms: float
    bystanders: float

    @property
    def generator_was_the_limit(self) -> bool:
        """Whether it had no time to spare, or sent over 1% of its writes well behind time."""
        return self.generator_cpu + self.bystanders > _BUSIEST_GENERATOR or (
            self.late_ms > _LATEST_WRITE_MS
        )


Runs = dict[str, list[Figures]]


def medians(runs: Sequence[Figures]) -> Figures:
    """Each figure's own median."""
    names = [figure.name for figure in fields(Figures)]
    return Figures(*(statistics.median(getattr(run, name) for run in runs) for name in names))


@dataclass(frozen=True)
class Contender:
    """A server under a load. ``meter`` is entered while each window is open."""

    server: Server
    generator: Generator
    meter: Callable[[], AbstractContextManager[None]] = contextlib.nullcontext


@dataclass(frozen=True)
class Bench:
    """How a run goes. ``scale`` shrinks the crowds; ``borrowed`` stands in for every new server."""

    servers: Sequence[str]
    runs: int
    seconds: float
    scale: float
    borrowed: Server | None
    baseline: Path | None = None
    jobs: Sequence[str] = ()
    cores: Sequence[int] = field(default_factory=lambda: sorted(os.sched_getaffinity(0)))

    @property
    def server_core(self) -> int:
        """Where the server being measured runs, alone."""
        return self.cores[0]

    @property
    def generator_core(self) -> int:
        """Where the load comes from."""
        return self.cores[-1]

    def scaled(self, count: int) -> int:
        """A number of clients or games."""
        return max(2, round(count * self.scale))

    def serve(self, stack: ExitStack, name: str, **settings: str) -> Server:
        """A server that lasts as long as ``stack``."""
        if name == BASELINE:
            return stack.enter_context(serving(PLAYHALL, self.server_core, settings, self.baseline))
        return self.borrowed or stack.enter_context(serving(name, self.server_core, settings))

    def generate(self, stack: ExitStack, server: Server, order: str, load: object) -> Generator:
        """A generator that has set up a scenario, and lasts as long as ``stack``."""
        generator = stack.enter_context(generating(server, self.generator_core))
        began = time.monotonic()
        with _blaming(server.name):
            generator.order(order, load)
        click.echo(f"  {server.name}: set up in {time.monotonic() - began:.0f} s", err=True)
        return generator

    def alternate(self, contenders: Mapping[str, Contender]) -> Runs:
        """Every contender's windows."""
        names, everyone = list(contenders), list(contenders.values())
        runs: Runs = {name: [] for name in names}
        self._warm_up(contenders)
        for number in range(self.runs):
            first = number % len(names)
            for name in names[first:] + names[:first]:
                with _blaming(name):
                    run = self._window(contenders[name], everyone, self.seconds)
                runs[name].append(run)
                line = f"  {name}, run {number + 1}: CPU {run.cpu:.2f}, p99 {run.p99_ms:.1f} ms"
                click.echo(line, err=True)
        return runs

    def _warm_up(self, contenders: Mapping[str, Contender]) -> None:
        loads = {contender.generator: contender.server.name for contender in contenders.values()}
        for generator in loads:
            generator.order("start")
            generator.order("open")
        time.sleep(min(_WARM_UP_SECONDS, 2 * self.seconds))
        for order in ("close", "finish"):
            for generator, name in loads.items():
                with _blaming(name):
                    generator.order(order)

    def _window(self, own: Contender, everyone: Sequence[Contender], seconds: float) -> Figures:
        server, generator = own.server, own.generator
        for other in everyone:
            other.server.move_to(
                self.server_core if other.server == server else self.generator_core
            )
        idle = {p for other in everyone for p in (other.server, other.generator)}
        generator.order("start")
        time.sleep(_LEAD_IN_SECONDS)
        generator.order("open")
        serving, generating = _Meter(server), _Meter(generator)
        waiting = [_Meter(process) for process in idle - {server, generator}]
        with own.meter():
            time.sleep(seconds)
        used = {
            "cpu": serving.cores(),
            "kernel_share": serving.kernel_share(),
            "generator_cpu": generating.cores(),
            "bystanders": sum(meter.cores() for meter in waiting),
        }
        generator.order("close")
        seen = generator.order("finish")
        return Figures(**used, **seen, memory_bytes=server.memory())


class _Meter:
    """A process's use of the CPU from now on."""

    def __init__(self, process: Process) -> None:
        self._process = process
        self._before, self._began = process.usage(), time.monotonic()

    def cores(self) -> float:
        return (self._process.usage().total - self._before.total) / (time.monotonic() - self._began)

    def kernel_share(self) -> float:
        now = self._process.usage()
        user, kernel = now.user - self._before.user, now.kernel - self._before.kernel
        return kernel / (user + kernel) if user + kernel else math.nan


@contextlib.contextmanager
def _blaming(name: str) -> Iterator[None]:
    try:
        yield
    except LoadError as error:
        raise LoadError(f"{name}: {error}") from error
