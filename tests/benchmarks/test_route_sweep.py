"""The sweep of HTTP routes: it has every route, and its requests are still legal."""

import asyncio

import pytest

from benchmarks.drill.findings import Findings
from benchmarks.routes.cases import cases
from benchmarks.routes.sweep import name_of, sweep


def test_every_route_has_a_case_in_benchmarks_routes(memory):
    routes = {rule.endpoint for rule in memory.app.url_map.iter_rules() if not rule.websocket}
    assert routes - {case.endpoint for case in cases(1)} == set()


@pytest.mark.slow
def test_a_real_server_answers_each_case_as_it_says(in_thread):
    findings = Findings()
    costs = in_thread(asyncio.run, sweep(findings, 50, lambda _: True))
    assert [check.text for check in findings.failed] == []
    assert list(costs) == [name_of(case) for case in cases(50)]
