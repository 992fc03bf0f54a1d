"""A table is kept in memory and stored as edits. The two must never differ."""

import gc
import sqlite3
import sys
import weakref
from collections import Counter
from contextlib import closing
from random import Random

import pytest
from sqlalchemy import delete, func, select

from benchmarks.speed.cards import PILE, table_xml
from cardtable import GameState
from cardtable.markup import format as markup
from cardtable.rules.model import Table
from playhall import slices
from playhall.refusals import Refusal
from playhall.turns import cached_match, edit_store, store, version_cache
from playhall.turns import record as records
from playhall.turns.edit_store import EditRow
from tests.cardtable.unit.dealing import ACTORS, play_one, seeds, small_table
from tests.cardtable.unit.seated import Seated
from tests.harness.accounts import bearer
from tests.harness.stored_bytes import places_of

SMALL = GameState.of(small_table()).to_xml()


def imported(memory, xml, **headers):
    return memory.http.post("/cardtable/tables", data=xml, headers=headers).json["id"]


def in_memory(memory, table_id):
    return memory.hall.turns["cardtable"].record_of(memory.hall.rooms.get(table_id))


def on_disk(memory, table_id):
    """By way of plain JSON, as erasing reads it."""
    with memory.hall.server.database.reading() as session:
        return records.decode(memory.hall.turns["cardtable"].game, store.load(session, table_id))


def stored_bytes(memory):
    with memory.hall.server.database.reading() as session:
        return session.scalar(select(func.sum(func.length(EditRow.data)))) or 0


def full_disk(*_given, **_named):
    raise sqlite3.OperationalError("database or disk is full")


class Players:
    """Three seats and a spectator, which `play_one` takes for a `GameState`."""

    def __init__(self, memory, people, table_id):
        query = f"tableId={table_id}"
        seats = (Seated(p, table_id, actor=a) for p, a in zip(people, ACTORS, strict=True))
        self.clients = {each.actor: each.client for each in seats}
        self.clients[None] = memory.connect("/cardtable", query)
        self._views = {}

    def view(self, actor):
        events = self.clients[actor].events
        for name, (xml, *_) in events:
            if name in {"state", "delta"}:
                old = self._views[actor] if name == "delta" else Table()
                self._views[actor] = markup.merge(old, markup.read(xml))
        events.clear()
        return self._views[actor]

    def do(self, actor, name, payload):
        if not (answer := self.clients[actor].call(name, payload))["ok"]:
            assert answer["error"]["code"] not in {"INTERNAL", "DAMAGED"}
            raise Refusal(answer["error"]["code"], "Refused.")

    def update(self, xml, actor, _dice=None):
        self.do(actor, "update", xml)

    def shuffle(self, slot, actor, _dice):
        self.do(actor, "shuffle", {"slot": slot})

    def draw(self, slot, count, actor, _dice):
        self.do(actor, "draw", {"slot": slot, "count": count})

    def deal(self, slot, count, actor, random):
        self.do(actor, "deal", {"slot": slot, "count": count})

    def undo(self):
        return any(self.clients[actor].call("undo", {}).get("undone") for actor in ACTORS)


@pytest.mark.parametrize("history", range(3))
def test_memory_storage_and_every_screen_agree_through_undoing_failures_and_crashes(
    history, memory, ada, bo, cy, monkeypatch
):
    monkeypatch.setattr(cached_match, "_MOST_STEPS", 7)
    monkeypatch.setattr(edit_store, "PIECE_BYTES", 700)
    table_id, random, outcomes = imported(memory, SMALL), Random(history), Counter()
    players = Players(memory, (ada, bo, cy), table_id)
    for seed in seeds(history):
        memory.hall.turns["cardtable"].random = Random(f"dice {seed}")
        before, luck = on_disk(memory, table_id), random.random()
        if seed % 60 == 40:
            memory.crash()
            assert in_memory(memory, table_id).state == before.state
            players = Players(memory, (ada, bo, cy), table_id)
        elif luck < 0.15:
            with monkeypatch.context() as patch:
                patch.setattr(store, "save", full_disk)  # by when the edit has been written
                outcomes["failed"] += play_one(players, seed, secret=1) is None
            assert on_disk(memory, table_id) == before
        elif luck < 0.35:
            outcomes["undone"] += players.undo()
        elif play_one(players, seed, secret=1) is None:
            outcomes["refused"] += 1
            assert on_disk(memory, table_id) == before
        kept, stored = in_memory(memory, table_id), on_disk(memory, table_id)
        assert kept == stored
        assert kept.state.state.to_xml() == stored.state.state.to_xml()  # in order too
        for viewer in (None, *ACTORS):
            assert players.view(viewer) == stored.state.state.view(viewer)
    assert min(outcomes[each] for each in ("failed", "undone", "refused")) > 0


def cost_of(memory, move):
    """The lines of Python that a move runs, and the bytes that it stores."""
    lines, stored, tracer = Counter(), stored_bytes(memory), sys.gettrace()

    def count(_frame, event, _argument):
        lines[event] += 1
        return count

    sys.settrace(count)
    try:
        move()
    finally:
        sys.settrace(tracer)
    return lines["line"], stored_bytes(memory) - stored


def test_a_draw_runs_stores_and_sends_no_more_with_2000_cards_than_with_200(memory, ada, bo):
    def draw_from(cards):
        query = f"{imported(memory, table_xml(cards))}&lists=spliced"
        drawer, other = Seated(ada, query), Seated(bo, query)
        assert drawer.do("draw", {"slot": PILE}) is True
        lines, stored = cost_of(memory, lambda: drawer.do("draw", {"slot": PILE}))
        assert len(other.client.received("delta")) == 2
        return lines, stored, len(other.client.received("delta")[-1])

    for small, large in zip(draw_from(200), draw_from(2000), strict=True):
        assert 0 < large < 1.1 * small


def test_edits_give_way_to_a_checkpoint_so_storage_does_not_grow_with_play(memory, ada):
    player = Seated(ada, imported(memory, table_xml(100)))
    at_first, sizes = stored_bytes(memory), []
    for _ in range(15):
        assert player.do("shuffle", {"slot": PILE}) is True
        sizes.append(stored_bytes(memory))
    assert sizes != sorted(sizes)
    assert max(sizes) < 4 * at_first


@pytest.fixture
def reads(monkeypatch):
    """The rooms whose edits have been read."""
    rooms, read = [], edit_store.read
    monkeypatch.setattr(edit_store, "read", lambda *given: rooms.append(given[1]) or read(*given))
    return rooms


def test_the_least_lately_used_table_leaves_memory_and_its_players_play_on(
    memory, ada, reads, monkeypatch
):
    ids = [imported(memory, table_xml(50))]
    monkeypatch.setattr(version_cache, "MOST_BYTES", 2.9 * stored_bytes(memory))
    first = Seated(ada, ids[0])
    ids += [imported(memory, table_xml(50))]
    assert (first.do("draw", {"slot": PILE}), reads) == (True, [])
    kept = weakref.ref(
        memory.hall.turns["cardtable"]
        .match_of(memory.hall.rooms.get(ids[0]))
        .opened_from.state.state
    )
    ids += [imported(memory, table_xml(50)) for _ in range(2)]
    gc.collect()
    assert kept() is None

    assert (first.do("draw", {"slot": PILE}), reads) == (True, ids[:1])
    assert first.view == in_memory(memory, ids[0]).state.state.view(first.actor)
    assert len(first.hand.cards) == 2


def test_an_idle_table_leaves_memory(memory, reads):
    table_id = imported(memory, SMALL)
    for seconds, expected in (
        (version_cache.IDLE_SECONDS - 2, []),
        (version_cache.IDLE_SECONDS + 2, [table_id]),
    ):
        memory.tasks.advance(seconds)
        assert memory.http.get(f"/cardtable/tables/{table_id}/state.xml").status_code == 200
        assert reads == expected


def test_a_table_that_has_lost_an_edit_is_damaged_and_not_rolled_back(memory, ada):
    table_id = imported(memory, table_xml(5))
    player = Seated(ada, table_id)
    for _ in range(2):
        player.do("draw", {"slot": PILE})
    with memory.hall.server.database.writing() as session:
        session.execute(delete(EditRow).filter_by(step=in_memory(memory, table_id).step - 1))
    memory.crash()
    answer = memory.http.get(f"/cardtable/tables/{table_id}/state.xml")
    assert answer.json["code"] == "DAMAGED"


def test_an_import_that_cannot_be_stored_leaves_no_table(memory, monkeypatch):
    monkeypatch.setattr(store, "save", full_disk)
    assert memory.http.post("/cardtable/tables?private=0", data=SMALL).status_code == 503
    assert memory.http.get("/cardtable/tables").json == []


def test_nothing_gives_way_while_it_holds_sqlites_one_writer(memory, ada, tmp_path, monkeypatch):
    class Scheduler:
        turns = 0

        def give_way(self):
            self.turns += 1
            other.execute("BEGIN IMMEDIATE")
            other.rollback()

        def __getattr__(self, _name):
            return lambda *_: False

    monkeypatch.setattr(edit_store, "PIECE_BYTES", 700)
    monkeypatch.setattr(cached_match, "_MOST_STEPS", 3)
    with closing(sqlite3.connect(tmp_path / "hall0" / "playhall.sqlite3", timeout=0)) as other:
        monkeypatch.setattr(slices, "_scheduler", scheduler := Scheduler())
        player = Seated(ada, imported(memory, table_xml(5)))
        memory.tasks.advance(version_cache.IDLE_SECONDS + 2)
        assert [player.do(move, {"slot": PILE}) for move in ("shuffle", "draw", "deal")] == [
            True
        ] * 3
        monkeypatch.undo()
    assert scheduler.turns > 100


def test_erasing_takes_a_name_out_of_old_edits_and_the_others_play_on(memory, bo, tmp_path):
    gone = memory.account("Zebulonia")
    table_id = imported(memory, table_xml(5))
    stayer = Seated(bo, table_id)
    leaver = memory.connect("/cardtable", f"tableId={table_id}", auth={"uuid": gone["uuid"]})
    assert [leaver.call("sit", {})["ok"], leaver.call("draw", {"slot": PILE})["ok"]] == [True] * 2
    assert "edits" in places_of(tmp_path / "hall0", "Zebulonia")

    assert memory.http.delete("/api/accounts/me", headers=bearer(gone["uuid"])).status_code == 204
    memory.tasks.advance(60)

    assert stayer.do("draw", {"slot": PILE}) is True
    assert places_of(tmp_path / "hall0", "Zebulonia") == []
    assert in_memory(memory, table_id) == on_disk(memory, table_id)
    assert stayer.view == on_disk(memory, table_id).state.state.view(stayer.actor)
