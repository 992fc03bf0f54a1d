"""What a crowd's coming and going costs a server.

Each crowd comes to a new canvas on a server that is warm. Its cost is the server's CPU time from
the first connection until the first viewer and the last both know how many are there.
"""

import statistics
from contextlib import ExitStack
from dataclasses import dataclass, field, replace

from benchmarks.speed.loads import CROWD
from benchmarks.speed.processes import PLAYHALL, Generator, Server
from benchmarks.speed.targets import Findings, Target, Verdict, ratio
from benchmarks.speed.windows import Bench

SHAPE = {"width": CROWD.width, "height": CROWD.height, "colors": CROWD.colors}
AT_ONCE = 250

_FEW, _MANY = 400, 4000
_SMALL_CROWDS = 4  # in each round, since one is over too soon to be measured well
_MOST_ROUNDS = 3
_PEER = "socketio"
_GUESTS, _ACCOUNTS, _WHOLE = "guests", "accounts", "guests who are told of everyone"
_GROWTH = Target(11, 10)
_AGAINST_NODE = Target(None, 1)


@dataclass
class _Costs:
    """CPU seconds in each round, by the size of the crowd."""

    server: Server
    generator: Generator
    arriving: dict[int, list[float]] = field(default_factory=dict)
    leaving: dict[int, list[float]] = field(default_factory=dict)

    def measure(self, count: int, crowds: int = 1) -> None:
        arriving, leaving = zip(*(self._come_and_go(count) for _ in range(crowds)), strict=True)
        self.arriving.setdefault(count, []).append(statistics.mean(arriving))
        self.leaving.setdefault(count, []).append(statistics.mean(leaving))

    def _come_and_go(self, count: int) -> tuple[float, float]:
        self.generator.order("renew")
        before = self.server.usage().total
        self.generator.order("arrive", {"count": count, "atOnce": AT_ONCE})
        between = self.server.usage().total
        self.generator.order("leave")
        return between - before, self.server.usage().total - between


def arrivals(bench: Bench) -> Findings:
    """Guests and accounts with a brief roster, as the pages have, and guests with the whole."""
    bench = replace(bench, runs=min(bench.runs, _MOST_ROUNDS))
    few, many = bench.scaled(_FEW), bench.scaled(_MANY)
    with ExitStack() as stack:
        ours = bench.serve(stack, PLAYHALL, PLAYHALL_LIMIT_ACCOUNTS_PER_MINUTE=str(10 * _MANY))

        def kind(server: Server, roster: str | None, accounts: int = 0) -> _Costs:
            load = {"shape": SHAPE, "roster": roster, "accounts": accounts}
            return _Costs(server, bench.generate(stack, server, "arrivals", load))

        kinds = {_PEER: kind(bench.serve(stack, _PEER), None)} if _PEER in bench.servers else {}
        kinds[_GUESTS] = kind(ours, "brief")
        kinds[_ACCOUNTS] = kind(ours, "brief", many)
        kinds[_WHOLE] = kind(ours, "whole")
        for name, costs in kinds.items():  # unmeasured, while Node compiles its hot code
            replace(costs, arriving={}, leaving={}).measure(many if name == _PEER else few)
        for _ in range(bench.runs):
            for costs in kinds.values():
                costs.measure(few, bench.scaled(_SMALL_CROWDS))
                costs.measure(many)
    node = kinds.pop(_PEER, None)
    return Findings(
        [v for name, own in kinds.items() for v in _verdicts(name, own, node, few, many)]
    )


def _verdicts(name: str, own: _Costs, node: _Costs | None, few: int, many: int) -> list[Verdict]:
    def each(seconds: dict[int, list[float]]) -> str:
        return f"{statistics.median(seconds[many]) / many * 1e6:,.0f} µs each"

    def growth(verb: str, seconds: dict[int, list[float]], target: Target) -> Verdict:
        measure, value = f"{verb} {many:,} {name}: CPU", ratio(seconds[many], seconds[few])
        return Verdict(measure, value, target, f"against {few:,}; {each(seconds)}")

    verdicts = [growth("letting in", own.arriving, _GROWTH)]
    if node:
        value = ratio(own.arriving[many], node.arriving[many])
        note = f"against {_PEER}, which has no roster or accounts: {each(node.arriving)}"
        verdicts.append(Verdict(verdicts[0].measure, value, _AGAINST_NODE, note))
    return [*verdicts, growth("seeing off", own.leaving, Target(None))]
