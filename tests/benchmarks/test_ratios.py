"""The speed benchmark's arithmetic, on made-up figures."""

import math
from dataclasses import fields, replace

import orjson
import pytest

from benchmarks.speed import report
from benchmarks.speed.targets import Findings, Target, Verdict, against_better_peer, ratio
from benchmarks.speed.windows import Figures

NOTHING = Figures(*(0.0 for _ in fields(Figures)))
CEILING = Target(1.1, 0.7)
FLOOR = Target(50, is_floor=True)


def test_a_ratio_is_the_median_of_each_rounds_own():
    assert ratio([1, 8, 9], [2, 2, 9]) == 1


def test_each_figure_has_its_own_better_peer():
    runs = {
        "playhall": [replace(NOTHING, cpu=0.3, p99_ms=60)],
        "socketio": [replace(NOTHING, cpu=0.6, p99_ms=50)],
        "colyseus": [replace(NOTHING, cpu=0.4, p99_ms=80)],
    }
    [cpu], [p99] = (against_better_peer("", runs, name, CEILING) for name in ("cpu", "p99_ms"))
    assert (cpu.value, cpu.note) == (pytest.approx(0.75), "against colyseus")
    assert (p99.value, p99.note) == (pytest.approx(1.2), "against socketio")


def test_there_is_no_ratio_without_a_peer():
    assert against_better_peer("", {"playhall": [NOTHING]}, "cpu", CEILING) == []


@pytest.mark.parametrize(
    ("target", "value", "must", "aim"),
    [
        (CEILING, 0.7, True, True),
        (CEILING, 1.1, True, False),
        (CEILING, 1.11, False, False),
        (CEILING, math.nan, None, None),
        (FLOOR, 50, True, None),
        (FLOOR, 49, False, None),
    ],
)
def test_a_bound_is_met_up_to_and_including_itself(target, value, must, aim):
    verdict = Verdict("", value, target)
    assert (verdict.meets(target.must), verdict.meets(target.aim)) == (must, aim)


@pytest.mark.parametrize("strain", [{"generator_cpu": 0.95}, {"late_ms": 30}])
def test_the_report_gives_the_outcome_and_says_when_the_generator_was_the_limit(strain):
    run = replace(NOTHING, cpu=0.5)
    runs = {"playhall": [run], "colyseus": [replace(run, **strain)]}
    findings = {
        "crowd": Findings(against_better_peer("crowd: CPU", runs, "cpu", CEILING), runs),
        "stadium": Findings(failure="Viewer 3 ended with the wrong board."),
    }
    text = report.markdown({}, findings)
    assert "| 1.1x: met | 0.7x: NOT met |" in text
    assert "the generator was the limit for colyseus" in text
    assert "FAILED, stadium: Viewer 3" in text
    [verdict] = orjson.loads(report.json({}, findings))["loads"]["crowd"]["verdicts"]
    assert (verdict["value"], verdict["must_met"], verdict["aim_met"]) == (1, True, False)
