"""The load of a first and a second visit, in a very short run."""

import pytest

from benchmarks.speed import pages
from benchmarks.speed.processes import PLAYHALL
from benchmarks.speed.windows import Bench
from tests.harness.programs import require_program
from tests.harness.servers import ROOT


@pytest.mark.slow
def test_a_canvas_is_visited_twice_and_the_second_time_takes_few_requests(in_thread):
    require_program("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
    bench = Bench([PLAYHALL], 1, 0.5, 0.01, None, baseline=ROOT)
    *_, size, _, requests = in_thread(pages.pages, bench).verdicts

    assert size.value == pytest.approx(1, abs=0.05)  # against itself
    assert 4 <= requests.value <= pages.SECOND_REQUESTS.must
