import pytest

from benchmarks.drill.drills import DRILLS, hold


@pytest.mark.parametrize("name", DRILLS)
def test_every_promise_that_needs_no_speed_holds(name, apart):
    findings = apart(hold, name, short=True)

    assert findings.promises
    assert not [promise for promise in findings.broken if not promise.timed], str(findings)
