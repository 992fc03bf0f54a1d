"""The console's page, the server's figures and the backup."""

import logging
import shutil
import sqlite3
from collections import namedtuple

import orjson
import pytest

from pixelsmash.modes import MODES
from playhall.admin import monitor, stats_routes
from playhall.settings import Settings
from playhall.storage import backups
from tests.harness.accounts import cookie
from tests.harness.memory import open_memory_hall
from tests.harness.people import Person
from tests.pixelsmash.unit.canvases import pixel

log = logging.getLogger("playhall.somewhere")


@pytest.fixture
def games():
    return ("pixelsmash", "chat")


@pytest.fixture
def watched(make_hall):
    """A hall that keeps its history, as a launched one does."""
    memory = make_hall()
    stats_routes.watch(memory.hall)
    return memory


@pytest.fixture
def stats(watched):
    teacher = Person(watched, "Teacher")
    watched.hall.accounts.standings.change(watched.hall.accounts.get(teacher.id), admin=True)
    watched.tasks.advance()
    return lambda: teacher.request("GET", "/api/admin/stats").json


def test_the_page_tells_all_others_how_to_become_an_admin(memory, admin, ada):
    ada.new_canvas(name="Hideout", private=True)
    headers = [{}, *(cookie(each.uuid, "http://localhost") for each in (ada, admin))]
    pages = [memory.http.get("/admin/", headers=each) for each in headers]

    assert [page.status_code for page in pages] == [401, 403, 200]
    assert ['id="not-admin" hidden' in page.text for page in pages] == [False, False, True]
    assert not any("Hideout" in page.text for page in pages)
    assert ["Teacher" in page.text for page in pages] == [False, False, True]  # their own name


def test_anyone_reads_their_own_roles(memory, admin, ada):
    path, none = "/api/accounts/me/roles", {"admin": False, "moderator": False}
    assert admin.request("GET", path).json == {"admin": True, "moderator": True}
    assert ada.request("GET", path).json == memory.http.get(path).json == none


@pytest.mark.parametrize("mode", MODES)
def test_an_admin_who_watches_a_game_is_sent_what_any_spectator_is(memory, admin, ada, bo, mode):
    canvas = ada.request("POST", "/game/", mode=mode).json["id"]
    spectators = [each.visit(canvas, "sync=delta&watch=1") for each in (admin, Person(memory))]
    memory.tasks.advance(1)
    for each in spectators:
        each.events.clear()

    players = [each.visit(canvas, "sync=delta") for each in (ada, bo)]
    for step in range(4):
        memory.tasks.advance(1)
        for player in players:
            player.ask("press", {"button": "0" if step else "start"})
            player.ask("set-pixel", pixel(2 + step, 3, 3))
    memory.tasks.advance(1)

    admins, others = (orjson.dumps(each.events, default=list) for each in spectators)
    assert spectators[0].events
    assert admins == others
    assert spectators[0].call("reset-game")["error"]["code"] == "FORBIDDEN"


def test_the_history_fills_with_nobody_looking_and_keeps_an_hour(watched, stats):
    player = Person(watched)
    socket = player.visit(player.new_canvas())
    for x in range(3):
        socket.ask("set-pixel", pixel(x, 0, 1))
    watched.tasks.advance(25)

    before, busy, quiet = stats()["history"]
    assert (before["connections"], busy["connections"], busy["online"]) == (0, 1, 1)
    assert (busy["commands"], quiet["commands"], quiet["latencyMs"]) == (3, 0, None)
    assert busy["latencyMs"] > 0

    socket.close()
    watched.tasks.advance(3700)
    history = stats()["history"]
    assert (len(history), history[-1]["connections"]) == (360, 0)


def test_latency_is_the_average_and_a_bound_on_all_but_the_slowest(watched, stats):
    seconds = watched.hall.server.metrics.command_seconds
    for door, took in [("/a", 0.002)] * 90 + [("/b", 0.04)] * 9 + [("/b", 0.46)]:
        seconds.labels(door).observe(took)
    now = stats()["now"]
    assert (now["commands"], now["latencyMs"], now["slowLatencyMs"]) == (100, 10, 50)


def test_memory_and_disk_are_measured_and_what_cannot_be_is_null(watched, stats, monkeypatch):
    files = watched.hall.settings.data_dir.glob("*.sqlite3*")
    monkeypatch.setattr(shutil, "disk_usage", lambda _: namedtuple("Usage", "free")(12_345))
    now = stats()["now"]
    assert now["dataBytes"] == sum(file.stat().st_size for file in files if "lock" not in file.name)
    assert now["freeBytes"] == 12_345
    assert now["memoryBytes"] > 10**7

    monkeypatch.setattr(monitor, "MEMORY_IS_PEAK", True)
    assert stats()["now"]["memoryBytes"] > 10**7

    def unreadable(*_):
        raise PermissionError

    monkeypatch.setattr(monitor, "MEMORY_IS_PEAK", False)
    monkeypatch.setattr(monitor.Path, "read_bytes", unreadable)
    monkeypatch.setattr(shutil, "disk_usage", unreadable)
    now = stats()["now"]
    assert now["memoryBytes"] is now["freeBytes"] is None


def test_errors_are_listed_without_ids_names_addresses_or_an_exceptions_words(watched, stats):
    ada = Person(watched, "Ada Quill")
    room = ada.new_canvas()
    log.info("Routine")
    log.warning("%s is failing: %s", "Redis", "no answer from redis://me:hunter2@cache/0")
    log.error("The room %s... is damaged: %r", room[:8], ValueError("Ada Quill"))
    log.error("GET /game/%s as %s failed", room, ada.uuid, exc_info=KeyError("Ada Quill"))
    log.error("The game %r could not move on", "Ada Quill's game")

    assert [(each["level"], each["message"]) for each in stats()["errors"]] == [
        ("error", "The game … could not move on"),
        ("error", "GET /game/… as … failed (KeyError)"),
        ("error", "The room … is damaged: …"),
        ("warning", "Redis is failing: no answer from …"),
    ]


def test_repeats_are_counted_and_old_errors_go(stats):
    log.error("Rare")
    for _ in range(150):
        log.warning("Again")
    assert [(each["message"], each["count"]) for each in stats()["errors"]] == [
        ("Again", 150),
        ("Rare", 1),
    ]
    for number in range(150):
        log.warning("Number %d", number)
    assert (len(stats()["errors"]), stats()["now"]["errors"]) == (100, 301)


def test_an_error_is_still_printed_where_logging_is_not_set_up(watched, monkeypatch, capsys):
    root = logging.getLogger()
    with monkeypatch.context() as patch:
        patch.setattr(root, "handlers", [h for h in root.handlers if hasattr(h, "recent")])
        patch.setattr(logging.getLogger("playhall"), "handlers", [])
        assert root.handlers
        log.error("Loud")
    assert capsys.readouterr().err == "Loud\n"


def leftovers(memory):
    return list(memory.hall.settings.data_dir.glob(".*"))


def test_a_backup_restores_all_that_was_acknowledged(memory, admin, ada, tmp_path):
    canvas = ada.new_canvas()
    socket = ada.visit(canvas)
    answers = socket.ask("set-pixel", pixel(1, 2, 5))
    memory.tasks.advance(0.1)
    assert answers[0]["ok"]

    with admin.request("GET", "/api/admin/backup") as answer:
        assert answer.headers["Content-Disposition"].startswith("attachment; filename=playhall-")
        (file := tmp_path / "backup.zip").write_bytes(answer.data)
    assert leftovers(memory) == []
    assert admin.request("GET", "/api/admin/log").json["entries"][0]["action"] == "backup"

    backups.stage(elsewhere := Settings(tmp_path / "elsewhere"), file)
    backups.finish_restore(elsewhere)
    restored = open_memory_hall(elsewhere.data_dir, games=("pixelsmash",))
    pixels = [each.http.get(f"/game/{canvas}").json["pixels"] for each in (restored, memory)]
    restored.hall.server.lifecycle.close()
    assert pixels[0] == pixels[1]
    assert any(cell["state"]["color"] == 5 for row in pixels[0] for cell in row)


def test_backups_are_made_one_at_a_time(memory, admin, monkeypatch):
    meanwhile = []

    def draft(*arguments, original=backups.draft_backup):
        meanwhile.append(admin.request("GET", "/api/admin/backup").status_code)
        return original(*arguments)

    monkeypatch.setattr(backups, "draft_backup", draft)
    with admin.request("GET", "/api/admin/backup") as answer:
        assert (answer.status_code, meanwhile) == (200, [429])


def test_a_backup_that_fails_leaves_nothing_and_the_next_works(memory, admin, monkeypatch):
    def full(*_):
        raise sqlite3.OperationalError("database or disk is full")

    with monkeypatch.context() as patch:
        patch.setattr(backups, "_copy_databases", full)
        assert admin.request("GET", "/api/admin/backup").status_code == 503
    assert leftovers(memory) == admin.request("GET", "/api/admin/log").json["entries"] == []
    with admin.request("GET", "/api/admin/backup") as answer:
        assert answer.status_code == 200


def test_a_start_clears_away_a_backup_that_a_crash_cut_short(memory):
    (memory.hall.settings.data_dir / ".download-abc" / "inner").mkdir(parents=True)
    memory.crash()
    memory.http.get("/healthz")
    assert leftovers(memory) == []
