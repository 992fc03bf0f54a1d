"""Makes each request of a real server, under a cap on its memory and its time."""

from collections.abc import Callable, Mapping
from typing import Any

import orjson

from benchmarks.drill import servers
from benchmarks.drill.clients import LOOPBACK, Json, exchange, rest
from benchmarks.drill.findings import Findings
from benchmarks.sweep.cost import Cost
from benchmarks.sweep.routes.cases import JSON, Case, cases

_LARGEST_SIZE = 1000
_MOST_SECONDS = 300
# Each request is made twice running, which is more than some rates allow.
_SETTINGS = {
    "games": "pixelsmash,hangman,misterio,cardtable,chat,benchmarks.sweep",
    "rate_limits": "off",
}


def name_of(case: Case) -> str:
    """Unique among the cases."""
    return f"{case.endpoint}, {case.label}" if case.label else case.endpoint


async def sweep(
    findings: Findings, scale: float, is_wanted: Callable[[str], object]
) -> dict[str, Cost]:
    """``findings`` fails for a route with no case, and for an unexpected answer."""
    size = round(_LARGEST_SIZE * scale)
    costs, every = {}, cases(size)
    async with servers.alone(findings, _SETTINGS) as server:
        missing = {*await rest(server.port, "/sweep/routes")} - {case.endpoint for case in every}
        findings.check(f"Every route has a case {sorted(missing) or ''}", not missing)
        named = await fill(server.port, size)
        server.cap()
        for case in [case for case in every if is_wanted(name_of(case))]:
            runs = [await _measure(findings, server, case, named) for _ in range(2 - case.once)]
            memory = max(run.memory for run in runs)
            costs[name_of(case)] = min(runs)._replace(first_hold=runs[0].hold, memory=memory)
    return costs


async def fill(port: int, size: int) -> Json:
    """Have a server that runs the plugin call ``stored.fill``."""
    request = f"GET /sweep/fill/{size} HTTP/1.0\r\nHost: {LOOPBACK}\r\n\r\n".encode()
    return dict(orjson.loads((await exchange(port, request, _MOST_SECONDS)).accepted()))


async def _measure(findings: Findings, server: servers.Server, case: Case, named: Json) -> Cost:
    request = _request(server.port, case, named)
    server.reset_peak()
    memory, before = server.memory(), await rest(server.port, "/sweep/reading")
    status, answer = await exchange(server.port, request, _MOST_SECONDS)
    after = await rest(server.port, "/sweep/reading")
    if status == case.status or (not case.status and status < 500):
        named |= {name: orjson.loads(answer)[field] for name, field in case.kept.items()}
    else:
        findings.check(f"{name_of(case)} answers {case.status}: {status} {answer[:200]!r}", False)
        named |= dict.fromkeys(case.kept, "none")
    growth = max(0, server.memory(peak=True) - memory)
    return Cost(after["hold"], after["hold"], after["cpu"] - before["cpu"], growth, after["places"])


def _request(port: int, case: Case, named: Json) -> bytes:
    body = case.body if isinstance(case.body, bytes) else orjson.dumps(_filled(case.body, named))
    headers = {"Host": f"{LOOPBACK}:{port}", "Content-Type": JSON, "Content-Length": str(len(body))}
    headers |= {"Authorization": f"Bearer {named[case.who]}"} if case.who else {}
    lines = [f"{name}: {value}" for name, value in {**headers, **case.headers}.items()]
    return (
        "\r\n".join([f"{case.request.format_map(named)} HTTP/1.0", *lines, "", ""]).encode() + body
    )


def _filled(body: Mapping[str, Any], named: Json) -> Json:
    return {
        field: named[value[1:-1]] if isinstance(value, str) and value.startswith("{") else value
        for field, value in body.items()
    }
