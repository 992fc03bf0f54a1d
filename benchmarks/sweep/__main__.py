"""``make sweep``: every case at a tenth of its limits and at its limits. Prints the heaviest."""

import asyncio
import re

import click

from benchmarks.drill.findings import Findings
from benchmarks.sweep.cost import Cost
from benchmarks.sweep.events import sweep as events
from benchmarks.sweep.routes import sweep as routes

_PARTS = {"routes": routes.sweep, "events": events.sweep}
_MOST_HOLD = 0.010
_MOST_GROWTH = 20  # for ten times the input, with room for noise. Its square would give 100
_LEAST_CPU, _LEAST_MEMORY = 0.01, 5e6


@click.command(context_settings={"show_default": True})
@click.argument("parts", nargs=-1, type=click.Choice(list(_PARTS)))
@click.option("--only", default="", help="A pattern for the names of the cases.")
@click.option("--over", default=5.0, help="List the cases that hold the loop for longer, in ms.")
def main(parts: tuple[str, ...], only: str, over: float) -> None:
    """Fails for what has no case, for a wrong answer, and for a cost that outgrows the input."""
    findings = Findings()
    for part in parts or _PARTS:
        usual, large = (
            asyncio.run(_PARTS[part](findings, scale, re.compile(only).search))
            for scale in (0.1, 1)
        )
        _report({name: (usual[name], large[name]) for name in large if name in usual}, over)
        for name in usual.keys() & large.keys():
            cpu = large[name].cpu / max(usual[name].cpu, _LEAST_CPU)
            memory = large[name].memory / max(usual[name].memory, _LEAST_MEMORY)
            findings.check(f"{name} takes {cpu:.0f} times the CPU", cpu <= _MOST_GROWTH)
            findings.check(f"{name} takes {memory:.0f} times the memory", memory <= _MOST_GROWTH)
    if findings.failed:
        raise click.ClickException("\n".join(check.text for check in findings.failed))


def _report(costs: dict[str, tuple[Cost, Cost]], over: float) -> None:
    click.echo("| Case | Hold, ms | On first use | CPU, ms | Memory, MB | Long holds were in |")
    click.echo("|---" * 6 + "|")
    for name, (usual, large) in sorted(costs.items(), key=lambda item: -item[1][1].hold):
        if max(large.first_hold, large.hold) * 1000 > over:
            click.echo(_row(name, usual, large))
    within = sum(large.hold <= _MOST_HOLD for _, large in costs.values())
    click.echo(f"\n{within} of {len(costs)} hold it for {_MOST_HOLD * 1000:.0f} ms at most.\n")


def _row(name: str, usual: Cost, large: Cost) -> str:
    cells = (
        f"{usual.hold * 1000:.1f} to {large.hold * 1000:.1f}",
        f"{large.first_hold * 1000:.1f}",
        f"{usual.cpu * 1000:.0f} to {large.cpu * 1000:.0f}",
        f"{usual.memory / 1e6:.0f} to {large.memory / 1e6:.0f}",
        large.places,
    )
    return f"| {name} | {' | '.join(cells)} |"


if __name__ == "__main__":
    main()
