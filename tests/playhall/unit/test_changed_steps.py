"""A game that names its log gets the same replay, with each line built once."""

import random

import orjson
import pytest

from playhall.turns.changed_steps import LoggedSteps
from tests.playhall.unit.test_replays import applied


def saved(**state):
    return orjson.dumps({"game_version": 1, "record": {"state": state}})


def show(record):
    state = orjson.loads(record)["record"]["state"]
    seat = state["seat"]
    lines = [[by, text if by == seat else None] for by, text in state.get("log", ())]
    return seat, {"view": {"log": lines + state["open"], "other": state["other"]}}


@pytest.mark.parametrize("seed", range(5))
def test_the_changes_give_each_whole_view_whatever_happens_to_the_log(seed):
    dice, steps, seen, log, seat = random.Random(seed), LoggedSteps(show, "log", 1), {}, [], 1
    for _ in range(300):
        log = [*log, *([dice.randrange(3), dice.choice("ab")] for _ in range(dice.randrange(3)))]
        log = log[-dice.choices([30, 5, 1000], [20, 1, 20])[0] :]
        if log and dice.random() < 0.05:
            log[dice.randrange(len(log))] = [1, "changed"]
        seat = dice.choices([seat, None, 1, 2], [30, 1, 1, 1])[0]
        rest = {"seat": seat, "open": dice.choice([[], [1], [True]]), "other": dice.randrange(2)}
        record = saved(log=log, **rest) if log else saved(**rest)

        for change in steps.next(record)[1]["changes"]:
            seen = applied(seen, change)

        assert orjson.dumps(seen) == orjson.dumps(show(record)[1])


def test_each_line_is_shown_once():
    shown = []

    def counting(record):
        shown.extend(orjson.loads(record)["record"]["state"]["log"])
        return show(record)

    steps, log = LoggedSteps(counting, "log", 1), [[1, str(number)] for number in range(200)]
    for end in range(1, 201):
        steps.next(saved(log=log[:end][-50:], seat=1, open=[], other="x" * 100))

    assert shown == log
