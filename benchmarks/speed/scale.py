"""What a second process adds, and the costs from which docs/scale.md works out a larger crowd.

Both processes share the server's core, and Redis and PostgreSQL the generator's. So this gives
each one's CPU time, and no throughput.
"""

import contextlib
import statistics
import tempfile
import time
from collections.abc import Iterator
from contextlib import ExitStack
from dataclasses import asdict, dataclass, field, replace
from pathlib import Path
from typing import NamedTuple

import redis

from benchmarks.speed.arrivals import AT_ONCE, SHAPE
from benchmarks.speed.loads import CROWD, Canvas
from benchmarks.speed.processes import PLAYHALL, LoadError, Process, Server, Usage
from benchmarks.speed.targets import KB, Findings, Target, Verdict, against
from benchmarks.speed.windows import Bench, Contender, Runs, medians
from deploy.services import Postgres, Redis, ServiceError

# Few enough writes that two processes fit on one core. A full core would hide their cost.
_CROWD = replace(CROWD, rate=1)
_FAST_RATE = 3
_ARRIVALS = 1000
_MOST_ROUNDS, _MOST_SECONDS = 3, 2.5
_LONE, _ONE, _TWO = "lone", "one of a cluster", "two of a cluster"
_SLOW, _FAST = "painters only", "painters only, faster"


class _Reading(NamedTuple):
    """The CPU seconds of each process, and Redis's bytes in and out: in all, or for one unit."""

    first: float
    second: float
    redis: float
    traffic: float

    def since(self, before: "_Reading", units: float) -> "_Reading":
        return _Reading(*((now - then) / units for now, then in zip(self, before, strict=True)))


@dataclass(frozen=True, kw_only=True)
class _Cluster(Server):
    """Two servers, measured as one. ``rates`` has a reading a second for each load's windows."""

    second: Server
    store: redis.Redis = field(compare=False)
    rates: dict[str, list[_Reading]] = field(default_factory=dict, compare=False)

    def usage(self) -> Usage:
        return Usage(*map(sum, zip(super().usage(), self.second.usage(), strict=True)))

    def memory(self) -> float:
        return super().memory() + self.second.memory()

    def move_to(self, core: int) -> None:
        super().move_to(core)
        self.second.move_to(core)

    def read(self) -> _Reading:
        info = self.store.info()
        cpu = (
            Process(pid).usage().total for pid in (self.pid, self.second.pid, info["process_id"])
        )
        return _Reading._make(
            [*cpu, info["total_net_input_bytes"] + info["total_net_output_bytes"]]
        )

    def rate(self, load: str) -> _Reading:
        return _Reading(*map(statistics.median, zip(*self.rates[load], strict=True)))

    @contextlib.contextmanager
    def metering(self, load: str) -> Iterator[None]:
        before, began = self.read(), time.monotonic()
        yield
        self.rates.setdefault(load, []).append(self.read().since(before, time.monotonic() - began))


def second_process(bench: Bench) -> Findings:
    """A crowd on a lone server, on one process of a cluster and on two; then its painters alone."""
    if bench.borrowed:
        raise LoadError("This load starts its own servers.")
    runs, seconds = min(bench.runs, _MOST_ROUNDS), min(bench.seconds, _MOST_SECONDS)
    bench = replace(bench, runs=runs, seconds=seconds)
    crowd = _CROWD.scaled(bench)
    with ExitStack() as stack:
        cluster = _start_cluster(bench, stack)
        arriving = _arrivals(bench, cluster)
        first, second = cluster.port, cluster.second.port

        def connect(load: str, canvas: Canvas, ports: list[int]) -> Contender:
            scenario = asdict(canvas) | {"protocol": PLAYHALL, "ports": ports}
            generator = bench.generate(stack, cluster, "canvas", scenario)
            return Contender(cluster, generator, lambda: cluster.metering(load))

        # The second process has only the middle viewer, who does not paint: it follows the log.
        painters = replace(crowd, clients=crowd.painters + 1, witnesses=3)
        apart = [second if n == crowd.painters // 2 else first for n in range(painters.clients)]
        found = bench.alternate(
            {
                _LONE: crowd.connect(bench, stack, bench.serve(stack, PLAYHALL)),
                _ONE: connect(_ONE, crowd, [first]),
                _TWO: connect(_TWO, crowd, [first, second]),
                _SLOW: connect(_SLOW, painters, apart),
                _FAST: connect(_FAST, replace(painters, rate=_FAST_RATE), apart),
            }
        )
    return Findings([*_added(cluster, found), *_costs(cluster, found, crowd), *arriving], found)


def _start_cluster(bench: Bench, stack: ExitStack) -> _Cluster:
    folder = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="playhall-scale-")))
    try:
        postgres, store = Postgres(folder / "postgres"), Redis(folder / "redis")
        settings = {
            "PLAYHALL_DATABASE_URL": stack.enter_context(postgres).url,
            "PLAYHALL_REDIS_URL": stack.enter_context(store).url,
            "PLAYHALL_LIMIT_ACCOUNTS_PER_MINUTE": str(10 * _ARRIVALS),
        }
    except ServiceError as error:
        raise LoadError(f"This load needs PostgreSQL and Redis. {error}") from error
    first, second = (bench.serve(stack, PLAYHALL, **settings) for _ in range(2))
    client = stack.enter_context(redis.Redis.from_url(store.url, protocol=2))
    return _Cluster(first.pid, first.name, first.port, second=second, store=client)


def _arrivals(bench: Bench, cluster: _Cluster) -> list[Verdict]:
    """A crowd comes to the first process, while the second has one viewer of the same canvas."""
    count, verdicts = bench.scaled(_ARRIVALS), []
    processes = Process(cluster.pid), cluster.second
    for who, accounts in {"a guest": 0, "an account": count}.items():
        load = {"shape": SHAPE, "roster": "brief", "accounts": accounts}
        with ExitStack() as stack:
            scenario = load | {"firstPort": cluster.second.port}
            generator = bench.generate(stack, cluster, "arrivals", scenario)
            generator.order("renew")
            before, sizes = cluster.read(), [each.memory() for each in processes]
            generator.order("arrive", {"count": count, "atOnce": AT_ONCE})
            verdicts.append(_shares(f"{who} arrives", cluster.read().since(before, count)))
            if not accounts:  # the next crowd uses this one's memory again
                own, other = (
                    (p.memory() - size) / count / KB
                    for p, size in zip(processes, sizes, strict=True)
                )
                note = f"and {other:.1f} kB in each other process"
                verdicts.append(_figure("a viewer's memory", own, "kB", note))
            generator.order("leave")
    return verdicts


def _added(cluster: _Cluster, runs: Runs) -> list[Verdict]:
    one, two = cluster.rate(_ONE), cluster.rate(_TWO)
    note = f"{two.first:.2f} and {two.second:.2f} cores, against {one.first:.2f} for one alone"
    return [
        against("scale: CPU of a cluster with one in use", runs, _ONE, _LONE, "cpu", Target(None)),
        _figure("CPU of the busier of two", max(two.first, two.second) / one.first, "x", note),
        against("scale: p99 of two", runs, _TWO, _ONE, "p99_ms", Target(None)),
    ]


def _costs(cluster: _Cluster, runs: Runs, crowd: Canvas) -> list[Verdict]:
    seen, slow = medians(runs[_ONE]), cluster.rate(_SLOW)
    copies = (crowd.clients - crowd.painters) * seen.frames_per_second
    write = cluster.rate(_FAST).since(slow, crowd.painters * (_FAST_RATE - crowd.rate))
    frame = cluster.rate(_ONE).since(slow, copies).first
    sent = f"{seen.bytes_per_second / KB:.1f} kB/s at {seen.writes_per_second:.0f} writes a second"
    return [
        _figure("a frame to a viewer", frame * 1e6, "µs", sent),
        _figure("following a canvas", slow.second, "cores", "with one viewer, at that rate"),
        _shares("a write", write),
    ]


def _shares(what: str, cost: _Reading) -> Verdict:
    note = (
        f"and {cost.second * 1e6:,.0f} µs in each other process; "
        f"Redis {cost.redis * 1e6:,.0f} µs and {cost.traffic:,.0f} bytes"
    )
    return _figure(what, cost.first * 1e6, "µs", note)


def _figure(measure: str, value: float, unit: str, note: str) -> Verdict:
    return Verdict(f"scale: {measure}", value, Target(None, unit=unit), note)
