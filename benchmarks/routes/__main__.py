"""``make routes``: sweeps at a usual size and at ten times that, and prints the heaviest."""

import asyncio
import re

import click

from benchmarks.drill.findings import Findings
from benchmarks.routes.sweep import Cost, name_of, sweep

_MOST_HOLD = 0.010
_MOST_GROWTH = 15  # for ten times the data, with room for noise
_LEAST_CPU = 0.005


@click.command(context_settings={"show_default": True})
@click.option("--only", default="", help="A pattern for the names of the cases.")
@click.option("--size", default=1000, type=click.IntRange(200, 1000), help="The larger size.")
@click.option("--over", default=5.0, help="List the cases that hold the loop for longer, in ms.")
def main(only: str, size: int, over: float) -> None:
    """Fails for a route with no case, a wrong answer, or CPU that outgrows the data."""
    findings = Findings()
    usual, large = (
        asyncio.run(sweep(findings, each, lambda case: bool(re.search(only, name_of(case)))))
        for each in (size // 10, size)
    )
    click.echo("| Request | Hold, ms | On first use | CPU, ms | Memory, MB | Long holds were in |")
    click.echo("|---" * 6 + "|")
    for name in sorted(large, key=lambda name: -large[name].hold):
        if max(large[name].first_hold, large[name].hold) * 1000 > over:
            click.echo(_row(name, usual[name], large[name]))
        growth = large[name].cpu / max(usual[name].cpu, _LEAST_CPU)
        findings.check(f"{name} takes {growth:.0f} times the CPU", growth <= _MOST_GROWTH)
    within = sum(cost.hold <= _MOST_HOLD for cost in large.values())
    click.echo(f"\n{within} of {len(large)} hold the loop for {_MOST_HOLD * 1000:.0f} ms or less.")
    if findings.failed:
        raise click.ClickException("\n".join(check.text for check in findings.failed))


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
