"""Very short runs of the loads that let a crowd in, and that split it between processes."""

import math
import shutil

import pytest

from benchmarks.speed import arrivals, scale
from benchmarks.speed.processes import PLAYHALL, LoadError
from benchmarks.speed.windows import Bench
from deploy.programs import MissingProgram
from tests.harness.programs import missing

BENCH = Bench([PLAYHALL], 1, 0.5, 0.01, None)


@pytest.mark.slow
def test_each_kind_of_viewer_is_let_in_and_seen_off():
    verdicts = arrivals.arrivals(BENCH).verdicts
    assert [verdict.value > 0 for verdict in verdicts] == [True] * 6


@pytest.mark.slow
def test_a_crowd_is_measured_on_one_process_and_on_two():
    try:
        findings = scale.second_process(BENCH)
    except LoadError as error:
        raise (
            missing(str(error)) if isinstance(error.__cause__, MissingProgram) else error
        ) from None
    assert len(findings.runs) == 5
    assert all(math.isfinite(verdict.value) for verdict in findings.verdicts)


def test_a_missing_program_is_named_with_its_package(monkeypatch):
    monkeypatch.setattr(shutil, "which", lambda *_, **__: None)
    with pytest.raises(LoadError, match=r"needs PostgreSQL and Redis.*apt-get install postgresql"):
        scale.second_process(BENCH)
