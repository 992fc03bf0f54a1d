"""The load of a quiet room beside a heavy user: its arithmetic, and a very short run."""

import pytest

from benchmarks.speed.neighbours import load, quiet_room
from benchmarks.speed.processes import PLAYHALL, LoadError
from benchmarks.speed.windows import Bench


def test_a_stall_is_charged_to_every_move_that_it_put_off():
    assert quiet_room.charged([2, 35, 2, 2, 2, 2, 2], 10) == [2, 35, 27, 19, 11, 3, 2]


def test_a_bad_quiet_window_flatters_no_job():
    windows = {"a": (2, 4), "b": (2, 2), "c": (50, 40)}
    felt = {name: load.Felt([quiet], [busy], 1, 1, 0) for name, (quiet, busy) in windows.items()}
    assert [verdict.value for verdict in load.verdicts_of(felt, "")] == [2, 1, 20, 20]


def test_jobs_are_chosen_by_name_or_by_module():
    assert [job.name for job in load.chosen(["a crowd paints"])] == ["a crowd paints"]
    assert 1 < len(load.chosen(["canvas"])) < len(load.chosen(["all"])) > len(load.chosen([]))
    with pytest.raises(LoadError, match="a crowd paints"):
        load.chosen(["nothing"])


@pytest.mark.slow
def test_a_room_is_timed_beside_a_job_on_a_real_server(in_thread):
    bench = Bench([PLAYHALL], 1, 0.5, 0.01, None, jobs=["a body of unknown fields"])
    findings = in_thread(load.neighbours, bench)
    assert findings.failure is None
    assert [verdict.value > 0 for verdict in findings.verdicts] == [True, True]
