"""A lone server's log, when an append is too large for one commit."""

import random

import pytest
from sqlalchemy import text

from playhall.storage import log_pieces
from playhall.storage.log_pieces import PIECE_BYTES

LARGE = random.Random(0).randbytes(3 * PIECE_BYTES)


@pytest.fixture
def room_id(ada):
    return ada.request("POST", "/cardtable/tables").json["id"]  # which has no log of its own


def log_of(memory, room_id):
    return memory.hall.server.logs.of(room_id)


def pieces(memory):
    with memory.hall.server.database.reading() as session:
        return session.scalar(text("SELECT count(*) FROM log_pieces"))


def test_it_is_read_whole_after_a_crash_and_kept_until_its_last_entry_is_trimmed(memory, room_id):
    log = log_of(memory, room_id)
    appends = [[b"a"], [b"b", LARGE], [b"c"]]
    assert [log.append(entries, 0) for entries in appends] == [1, 2, 4]
    memory.crash()
    log = log_of(memory, room_id)

    log.trim(2)
    assert log.read(2, wait=False) == [(3, LARGE), (4, b"c")]
    log.trim(3)
    assert (log.read(0, wait=False), pieces(memory)) == ([(4, b"c")], 0)


@pytest.mark.parametrize("next_entry", [b"small", LARGE[::-1]], ids=["small", "large"])
def test_one_that_is_cut_short_is_never_read_and_leaves_nothing(
    memory, room_id, monkeypatch, next_entry
):
    def fail_midway():
        if pieces(memory) == 2:
            raise OSError

    log = log_of(memory, room_id)
    with monkeypatch.context() as patched:
        patched.setattr(log_pieces, "give_way", fail_midway)
        with pytest.raises(OSError):  # noqa: PT011
            log.append([LARGE], 0)
    assert log.read(0, wait=False) == []

    assert log.append([next_entry], 0) == 1
    assert log.read(0, wait=False) == [(1, next_entry)]
    log.trim(1)
    assert pieces(memory) == 0


def test_many_rows_are_trimmed_up_to_the_number_and_no_further(memory, room_id):
    log = log_of(memory, room_id)
    for _ in range(12):
        log.append([LARGE[: PIECE_BYTES // 3]], 0)
    log.trim(10)
    assert [number for number, _ in log.read(0, wait=False)] == [11, 12]
