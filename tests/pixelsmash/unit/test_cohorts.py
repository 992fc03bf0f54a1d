"""Viewers that keep up are sent to by cohort, and each keeps its own place in the patches."""

import random
from dataclasses import dataclass
from types import SimpleNamespace

import pytest

from pixelsmash.live import cohorts
from pixelsmash.live.cohorts import Cohorts


class Transport:
    def __init__(self):
        self.lookups = 0

    def sender_for(self, eio_sids):
        self.lookups += len(eio_sids)
        return lambda _packet: set(eio_sids)


@dataclass(eq=False)
class Viewer:
    connection: SimpleNamespace
    seq: int = 0


def viewer(transport, number, seq=0):
    return Viewer(SimpleNamespace(transport=transport, eio_sid=str(number)), seq)


def frame(crowd, seq):
    """Gives the ids that were sent to, with repeats."""
    sent = []
    for cohort in crowd.before(seq, [each for each in crowd.alone if each.seq < seq]):
        assert len(cohort.members) <= cohorts.SIZE
        assert all(v.connection.transport is cohort.transport for v in cohort.members.values())
        cohort.seq = seq
        sent += cohort.sender()(None)
    return sorted(sent)


def test_a_crowd_is_looked_up_once_and_a_departure_costs_one_cohort():
    transport, crowd = Transport(), Cohorts()
    viewers = [viewer(transport, number) for number in range(1000)]
    for each in viewers:
        crowd.add(each)
    for seq in range(1, 20):
        assert len(frame(crowd, seq)) == 1000
    assert transport.lookups == 1000

    crowd.remove(viewers[500])

    assert len(frame(crowd, 20)) == 999
    assert transport.lookups == 1000 + cohorts.SIZE - 1


@pytest.mark.parametrize("seed", range(5))
def test_whoever_comes_and_goes_each_viewer_gets_each_frame_once(monkeypatch, seed):
    monkeypatch.setattr(cohorts, "SIZE", 3)
    rng, transports, crowd, here = random.Random(seed), [Transport(), Transport()], Cohorts(), []
    for seq in range(1, 300):
        for number in range(rng.randrange(3)):
            here.append(viewer(rng.choice(transports), (seq, number), seq - 1))
            crowd.add(here[-1])
        if here and rng.random() < 0.7:
            crowd.remove(here.pop(rng.randrange(len(here))))
        if here:
            crowd.add(rng.choice(here))  # as a new name does
            crowd.take_out([slow := rng.choice(here)])
            assert slow.seq == seq - 1

        assert frame(crowd, seq) == sorted(each.connection.eio_sid for each in here)
        assert frame(crowd, seq) == []
