"""Very short runs of the loads of turns, growth and cards, on real servers."""

from pathlib import Path

import pytest

from benchmarks.speed import cards, growth, turns
from benchmarks.speed.processes import PLAYHALL
from benchmarks.speed.windows import Bench

pytestmark = pytest.mark.slow
TINY = Bench([PLAYHALL], 1, 0.05, 0.02, None)


def test_both_servers_play_their_games_to_a_draw():
    if not Path(turns.__file__).with_name("node_modules").joinpath("boardgame.io").exists():
        pytest.skip("`make bench` installs boardgame.io")
    assert [verdict.value > 0 for verdict in turns.turns(TINY).verdicts] == [True] * 4


def test_a_replay_is_read_to_its_end_and_a_listing_is_timed(in_thread):
    findings = in_thread(growth.growth, TINY)
    assert [verdict.value > 0 for verdict in findings.verdicts] == [True] * 4


def test_cards_are_drawn_and_shuffled_at_a_large_table_and_a_small(in_thread):
    findings = in_thread(cards.cards, TINY)
    assert [verdict.value > 0 for verdict in findings.verdicts] == [True] * 4
