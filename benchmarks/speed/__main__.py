"""Runs the loads and prints the ratios: ``make bench``, or ``python -m benchmarks.speed``.

The server has one core and the load generator another. ``windows`` says how a load is measured,
``loads``, ``sizes`` and ``physics`` what each one is, and ``peers/`` what Playhall is set against.
"""

import os
import platform
import subprocess
import time
from collections.abc import Callable, Collection, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path
from urllib.parse import urlsplit

import click
import orjson

from benchmarks.speed import cards, loads, pages, physics, report, sizes
from benchmarks.speed.arrivals import arrivals
from benchmarks.speed.growth import growth
from benchmarks.speed.neighbours.load import neighbours
from benchmarks.speed.processes import BASELINE, LOOPBACK, PEERS, PLAYHALL, LoadError, Server
from benchmarks.speed.scale import second_process
from benchmarks.speed.targets import Findings
from benchmarks.speed.turns import turns
from benchmarks.speed.windows import Bench

Load = Callable[[Bench], Findings]

_WITH_PEERS: dict[str, Load] = {
    "classroom": loads.classroom,
    "crowd": loads.crowd,
    "stadium": loads.stadium,
}
_TIMED = _WITH_PEERS | {
    "tables": loads.tables,
    "neighbours": neighbours,
    "turns": turns,
    "growth": growth,
    "cards": cards.cards,
    "arrivals": arrivals,
    "scale": second_process,
    "physics": physics.physics,
    "pages": pages.pages,
}
_UNTIMED: dict[str, Load] = {"join": sizes.joining, "idle": sizes.idle, "stall": sizes.stalled}
_LOADS = _TIMED | _UNTIMED
_SERVERS = (PLAYHALL, *PEERS)


def _names(known: Collection[str], _context: object, _option: object, text: str) -> list[str]:
    names = text.split(",")
    if not set(names) <= set(known):
        raise click.BadParameter(f"Choose from {', '.join(known)}, separated by commas.")
    return list(dict.fromkeys(names))


def _loopback_port(_context: object, _option: object, url: str | None) -> int | None:
    if url is None:
        return None
    try:
        parts = urlsplit(url)
        if parts.scheme == "http" and parts.hostname in {LOOPBACK, "localhost"} and parts.port:
            return parts.port
    except ValueError:
        pass
    raise click.BadParameter(f"Give a server on this machine, as http://{LOOPBACK}:PORT.")


@click.command(context_settings={"show_default": True})
@click.option("--only", default=",".join(_LOADS), callback=partial(_names, _LOADS), help="Loads.")
@click.option("--servers", default=",".join(_SERVERS), callback=partial(_names, _SERVERS))
@click.option("--jobs", default="", help="Of the neighbours: names or modules with commas, or all.")
@click.option("--runs", default=5, type=click.IntRange(1, 100), help="Windows for each server.")
@click.option("--seconds", default=5.0, type=click.FloatRange(0.5, 120), help="A window's length.")
@click.option(
    "--scale",
    default=1.0,
    type=click.FloatRange(0.01, 1),
    help="Shrinks the crowds, the games and the stall, for a quick try.",
)
@click.option(
    "--url",
    "port",
    callback=_loopback_port,
    help="Load this running server, the first of --servers, and start none. For the tables, start "
    "it with PLAYHALL_RATE_LIMITS=off.",
)
@click.option("--pid", type=int, help="The process behind --url, for its CPU and memory.")
@click.option(
    "--baseline",
    type=click.Path(exists=True, file_okay=False, resolve_path=True, path_type=Path),
    help="Another checkout of Playhall, to set this one against in the canvases' loads.",
)
@click.option("--out", type=click.Path(path_type=Path), help="Also write OUT.md and OUT.json.")
def main(
    only: list[str],
    servers: list[str],
    jobs: str,
    runs: int,
    seconds: float,
    scale: float,
    port: int | None,
    pid: int | None,
    baseline: Path | None,
    out: Path | None,
) -> None:
    """Measure Playhall's speed. Fails if a server gets a load wrong, not for a missed target."""
    borrowed = Server(pid, servers[0], port, borrowed=True) if port else None
    servers += [BASELINE] if baseline else []
    servers, named = servers[:1] if borrowed else servers, jobs.split(",") if jobs else []
    bench = Bench(servers, runs, seconds, scale, borrowed, baseline, named)
    if len(bench.cores) < 2:
        raise click.ClickException("The benchmark needs two cores.")
    os.sched_setaffinity(0, {bench.generator_core})
    began = time.monotonic()
    findings = _run_all(bench, [n for n in only if PLAYHALL in bench.servers or n in _WITH_PEERS])
    setting = _setting(bench) | {"Took": f"{time.monotonic() - began:.0f} s"}
    text = report.markdown(setting, findings)
    click.echo(text, nl=False)
    if out:
        out.parent.mkdir(parents=True, exist_ok=True)
        out.with_suffix(".md").write_text(text)
        out.with_suffix(".json").write_bytes(report.json(setting, findings))
    if any(found.failure for found in findings.values()):
        raise SystemExit(1)


def _run_all(bench: Bench, names: Sequence[str]) -> dict[str, Findings]:
    findings = {name: _run(bench, name) for name in names if name in _TIMED}
    untimed = [name for name in names if name in _UNTIMED]
    with ThreadPoolExecutor(1 if bench.borrowed else len(_UNTIMED)) as pool:
        return findings | dict(zip(untimed, pool.map(partial(_run, bench), untimed), strict=True))


def _run(bench: Bench, name: str) -> Findings:
    click.echo(f"{name}...", err=True)
    try:
        return _LOADS[name](bench)
    except (LoadError, OSError) as error:
        click.echo(f"  {name} failed: {error}", err=True)
        return Findings(failure=str(error))


def _setting(bench: Bench) -> dict[str, str]:
    processor = Path("/proc/cpuinfo").read_text().partition("model name\t: ")[2].partition("\n")[0]
    node = subprocess.check_output(["node", "--version"], text=True).strip()  # noqa: S607
    peers = orjson.loads(Path(__file__).with_name("package.json").read_bytes())["dependencies"]
    return {
        "Machine": f"{processor or platform.machine()}, {len(bench.cores)} cores",
        "Software": f"Linux {platform.release()}, Python {platform.python_version()}, Node {node}",
        "Peers": ", ".join(f"{name} {version}" for name, version in peers.items()),
        "Windows": f"{bench.runs} of {bench.seconds:g} s, at {bench.scale:.0%} of the clients",
    }


if __name__ == "__main__":
    main()
