"""A room's large options are read only by what needs them."""

import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from sqlalchemy import event

from tests.harness.people import Person
from tests.harness.stored_bytes import places_of

WORDS = [f"{a}{b}QUUX" for a in "ABCDEFGHIJKLMNOP" for b in "ABCDEFGHIJKLMNOP"]


def new_game(person, words):
    body = {"name": "Words", "playerCount": 1, "words": words}
    return person.request("POST", "/hangman/game/", **body).json["id"]


def test_no_listing_or_arrival_reads_them_and_a_rematch_does(memory, ada, admin):
    room, asked = new_game(ada, WORDS), []
    engine = memory.hall.server.database.main
    event.listen(engine, "before_cursor_execute", lambda *given: asked.append(given[2]))
    for path in ("/api/rooms", f"/api/rooms/{room}", "/api/admin/rooms"):
        assert room in admin.request("GET", path).text
    player = ada.connect("/hangman")
    assert player.call("join", {"roomCode": room})["ok"]
    for letter in "RSTVWYZABCDEFGHIJKLMNOP":
        player.call("make-guess", {"character": letter})

    assert "QUUX" not in repr(memory.hall.rooms.get(room))
    assert not any("large_options" in query for query in asked)
    assert player.call("rematch")["ok"]
    assert memory.hall.turns["hangman"].record_of(memory.hall.rooms.get(room)).state.word in WORDS


def test_an_erasure_reaches_them_and_deleting_the_room_removes_them(memory, bo):
    gone, rooms, folder = (
        Person(memory, "Zebulonia"),
        memory.hall.rooms,
        memory.hall.settings.data_dir,
    )
    room = new_game(gone, [*WORDS * 4, "ZEBULONIA"])
    assert bo.connect("/hangman").call("join", {"roomCode": room})["ok"]
    assert "large_options" in places_of(folder, "Zebulonia")

    assert gone.request("DELETE", "/api/accounts/me").status_code == 204

    assert set(rooms.options_of(rooms.get(room))["words"]) == set(WORDS)
    assert "large_options" not in places_of(folder, "Zebulonia")
    rooms.delete(rooms.get(room))
    assert "large_options" not in places_of(folder, "QUUX")


def test_a_canvas_keeps_its_large_setup_when_its_settings_change(memory, ada):
    rooms = memory.hall.rooms
    made = ada.request("POST", "/game/", width=4).json
    for change in ({"setup": {"words": WORDS}}, {"position": 0}):
        rooms.change_options(rooms.get(made["id"]), lambda options, new=change: options | new)

    host = memory.connect("/", f"gameId={made['id']}", auth={"hostToken": made["hostToken"]})
    assert len(host.call("recall")["setup"]["words"]) == len(WORDS)


def test_a_canvas_with_many_painters_is_still_listed(memory, ada):
    made = ada.request("POST", "/game/", width=4).json
    host = memory.connect("/", f"gameId={made['id']}", auth={"hostToken": made["hostToken"]})
    assert host.call("configure", {"painters": list(range(1, 900)), "cooldown": 700})["ok"]
    memory.restart()

    listed = {canvas["id"]: canvas for canvas in memory.http.get("/game/").json}
    assert listed[made["id"]]["cooldown"] == 700


@pytest.mark.parametrize("game", ["hangman", "pixelsmash"])
def test_those_of_an_earlier_version_move_out_whole(make_hall, tmp_path, game):
    folder = tmp_path / "hall0"
    shutil.copytree(Path(__file__).parents[2] / "stored" / "migration-0009", folder)
    with closing(sqlite3.connect(folder / "playhall.sqlite3")) as db, db:
        room, text = db.execute("SELECT id, options FROM rooms WHERE game = ?", [game]).fetchone()
        options = json.loads(text) | {"words": WORDS}
        db.execute("UPDATE rooms SET options = ? WHERE id = ?", [json.dumps(options), room])

    rooms = make_hall(games=()).hall.rooms

    assert "QUUX" not in repr(rooms.get(room))
    assert rooms.options_of(rooms.get(room)) == options
