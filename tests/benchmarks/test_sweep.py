"""The sweep: it has every route and event, and its cases are still legal."""

import asyncio

import pytest

from benchmarks.drill.findings import Findings
from benchmarks.sweep.events import sweep as events
from benchmarks.sweep.events.cases import CASES, uncovered
from benchmarks.sweep.routes import sweep as routes
from benchmarks.sweep.routes.cases import cases
from playhall.settings import BUILT_IN_GAMES


def test_every_route_has_a_case_in_benchmarks_sweep(memory):
    served = {rule.endpoint for rule in memory.app.url_map.iter_rules() if not rule.websocket}
    assert served - {case.endpoint for case in cases(1)} == set()


def test_every_event_has_a_case_in_benchmarks_sweep(make_hall):
    memory = make_hall(games=(*BUILT_IN_GAMES, "examples.tictactoe"))
    document = memory.http.get("/api/asyncapi.json").json
    assert uncovered(document, CASES) == []
    assert "/ set-pixel" in uncovered(document, [])


@pytest.mark.slow
def test_a_real_server_answers_each_request_as_its_case_says(in_thread):
    findings = Findings()
    costs = in_thread(asyncio.run, routes.sweep(findings, 0.05, lambda _: True))
    assert [check.text for check in findings.failed] == []
    assert list(costs) == [routes.name_of(case) for case in cases(50)]


@pytest.mark.slow
def test_a_real_server_takes_the_first_case_of_each_channel(in_thread):
    findings, names = Findings(), {case.channel: case.name for case in reversed(CASES)}.values()
    costs = in_thread(asyncio.run, events.sweep(findings, 0.02, set(names).__contains__))
    assert [check.text for check in findings.failed] == []
    assert set(costs) == set(names)
