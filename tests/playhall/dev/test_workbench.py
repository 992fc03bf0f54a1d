"""The workbench's routes, on a hall in memory."""

import importlib
import re
import shutil
import sys

import pytest
from flask_socketio import SocketIOTestClient
from werkzeug.test import Client

from playhall.dev.app import DevApp
from playhall.dev.scaffold import write_package
from tests.harness.authors import edit
from tests.harness.memory import ManualTasks, MemoryClient

NAME = "chests"


class Author:
    """`load` is what a reload does, but in this process."""

    def __init__(self, folder, data_dir):
        self.rules = folder / "rules.py"
        self.plugin = folder / "plugin.py"
        self.data_dir = data_dir
        self.app = None

    def load(self, package=NAME, environment=None):
        self.close()
        self.app, self.tasks = DevApp(package, self.rules.parent), ManualTasks()
        self.app.load(self.data_dir, environment or {}, self.tasks)
        return self

    def close(self):
        if self.app:
            self.app.close()
        for module in [name for name in sys.modules if name.split(".")[0] == NAME]:
            del sys.modules[module]
        importlib.invalidate_caches()

    def request(self, method, path, address="127.0.0.1", **options):
        client = Client(self.app, use_cookies=False)
        return client.open(path, method=method, environ_base={"REMOTE_ADDR": address}, **options)

    def do(self, action, status=200, **given):
        answer = self.request("POST", f"/workbench/{action}", json=given)
        assert answer.status_code == status, answer.text
        return answer.json

    @property
    def report(self):
        return self.request("GET", "/workbench/report").json

    @property
    def match(self):
        return self.report["game"]["match"]

    @property
    def commands(self):
        return [cause["command"] for step in self.match["steps"] for cause in step["causes"]]

    def connect(self, place, game=NAME):
        """As the page in a frame does."""
        kept = self.app._bench.kept
        auth = {"uuid": kept.people[str(place)].credential}
        query = f"roomId={kept.room_id}"
        return MemoryClient(self.app.hall, f"/{game}", query_string=query, auth=auth)


@pytest.fixture(scope="module")
def starter(tmp_path_factory):
    folder = tmp_path_factory.mktemp("starter")
    write_package(NAME, folder)
    return folder / NAME


@pytest.fixture
def author(starter, migrated_folder, tmp_path, monkeypatch):
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setattr(sys, "dont_write_bytecode", True)
    folder = shutil.copytree(starter, tmp_path / NAME)
    author = Author(folder, shutil.copytree(migrated_folder, tmp_path / "data"))
    yield author
    author.close()
    SocketIOTestClient.clients.clear()


def test_every_script_and_style_sheet_that_its_page_names_is_served(author):
    page = author.load().request("GET", "/workbench/").text
    paths = re.findall(r'(?:src|href)="(/[^"]+\.(?:js|css))"', page)
    assert paths
    for path in paths:
        with author.request("GET", path) as answer:
            assert answer.status_code == 200, path


def test_it_opens_on_a_started_game_with_a_frame_for_each_seat_and_a_spectator(author):
    match = author.load().match
    assert (match["phase"], match["awaited"]) == ("playing", [0, 1])
    assert [frame["seat"] for frame in match["frames"]] == [0, 1, None]
    assert match["frames"][-1]["url"].endswith("?watch=1")
    for frame in match["frames"]:
        assert f"{NAME}/app.js" in author.request("GET", frame["url"]).text
        root = frame["url"].partition(f"/{NAME}/")[0]
        browsers = {"Cookie": "playhall_account=someone-else"}
        answer = author.request("POST", f"{root}/api/accounts/resume", headers=browsers)
        assert answer.json["cookie"]["name"] == frame["name"]
        assert "Set-Cookie" not in answer.headers


def test_the_true_state_and_the_log_show_a_secret_move_with_its_audience(author):
    author.load().connect(1).call("pick", {"chest": 2})
    assert author.match["state"]["picks"] == {"1": 2}
    step = author.match["steps"][-1]
    assert step["causes"] == [{"seat": 1, "command": "Pick(chest=2)"}]
    only_theirs = {"seats": [1], "others": False}
    assert step["events"] == [{"to": only_theirs, "name": "picked", "data": {"chest": 2}}]


def test_steps_back_go_as_far_as_the_start_and_play_goes_on_from_there(author):
    ada, bo = author.load().connect(0), author.connect(1)
    states = []
    for player, chest in [(ada, 0), (bo, 1), (ada, 2)]:
        states.append(author.match["state"])
        player.call("pick", {"chest": chest})
    taken_back = ada.received("state")[-1]["wait"]

    for state in reversed(states):
        assert author.do("step-back")["game"]["match"]["state"] == state
        assert ada.received("state")[-1]["view"]["pick"] == state["picks"].get("0")
    author.do("step-back", 409)

    assert bo.call("pick", {"chest": 3, "$wait": taken_back})["error"]["code"] == "TOO_LATE"
    assert bo.call("pick", {"chest": 3})["ok"]
    assert author.commands[3:] == ["Pick(chest=3)"]
    assert not any(seat["away"] for seat in bo.received("state")[-1]["seats"])


def test_a_finished_game_goes_back_to_any_step_and_its_replay_forgets_the_rest(author):
    def finish():
        while author.match["phase"] == "playing":
            author.do("bot-move", level="easy")
        path = f"/api/rooms/{author.app._bench.kept.room_id}/replay"
        return len(author.request("GET", path).json["steps"])

    ada = author.load().connect(0)
    length = finish()
    author.do("step-back", to=author.match["steps"][4]["number"])
    assert author.match["state"]["turn"] == 2
    assert ada.received("state")[-1]["result"] is None
    assert finish() == length


def test_a_bot_moves_once_for_the_seat_that_is_named(author):
    match = author.load().do("bot-move", seat=1, level="easy")["game"]["match"]
    assert (match["awaited"], match["steps"][-1]["botLevel"]) == ([0], "easy")
    author.do("bot-move", 409, seat=1)
    author.do("bot-move", 409, level="genius")
    author.do("bot-move", 400, seat="one")


def test_the_clock_is_held_until_the_author_ends_the_wait_or_lets_it_run(author):
    ada = author.load().connect(0)
    author.tasks.advance(3600)
    assert author.match["awaited"] == [0, 1]
    assert ada.received("state")[-1]["millisecondsLeft"] is None

    author.do("time-out")
    assert (author.commands[3:], author.match["state"]["turn"]) == (["TimedOut()"] * 2, 2)

    author.connect(1)
    author.tasks.advance(3600)
    author.do("clock", held=False)
    assert ada.received("state")[-1]["millisecondsLeft"] == 30_000
    author.tasks.advance(30)
    assert author.match["state"]["turn"] == 3


@pytest.mark.parametrize(("seconds", "passes"), [(3, True), (60, False)])
def test_only_a_short_pause_passes_by_itself_and_a_step_back_goes_over_it(author, seconds, passes):
    pause = f"Wait('pause', None, {seconds}) if game.turn == 2 else Wait("
    edit(author.rules, 'Wait(f"turn', f'{pause}f"turn')
    edit(author.rules, "not status(game).awaited:", "len(game.picks) == 2:")
    ending = "        case TimedOut() if move.seat < 0:\n            game.turn += 1\n"
    edit(author.rules, "        case TimedOut():\n", f"{ending}        case TimedOut():\n")
    author.load().connect(0)
    author.do("time-out")
    author.tasks.advance(3600)
    assert author.match["state"]["turn"] == (3 if passes else 2)
    if not passes:
        author.do("time-out")
    assert author.do("step-back")["game"]["match"]["state"]["turn"] == (1 if passes else 2)


def test_a_new_game_has_the_chosen_number_of_players(author):
    assert [each["players"] for each in author.load().report["game"]["setups"]] == [2, 3, 4, 5, 6]
    assert author.do("new-game", players=6)["game"]["match"]["awaited"] == [0, 1, 2, 3, 4, 5]
    author.do("new-game", 409, players=7)


def test_the_game_and_its_history_outlast_a_reload_and_a_broken_file(author):
    author.load().do("bot-move", level="easy")
    before, version = author.match, author.report["version"]

    edit(author.rules, "def begin(", "def begin((")
    [problem] = author.load().report["problems"]
    assert "SyntaxError" in problem["trace"]
    assert "importlib" not in problem["trace"]
    assert author.request("GET", "/workbench/").status_code == 200
    assert "SyntaxError" in author.request("GET", f"/{NAME}/").text
    author.do("time-out", 409)

    edit(author.rules, "def begin((", "def begin(")
    assert author.load().match == before
    assert author.report["version"] != version
    assert author.do("step-back")["game"]["match"]["state"]["picks"] == {}


def test_a_fault_in_status_is_shown_and_does_not_cost_the_game(author):
    before = author.load().do("bot-move", level="easy")["game"]["match"]
    edit(author.rules, "pending, SECONDS", "pending, SECUNDS")
    assert any("SECUNDS" in problem["trace"] for problem in author.load().report["problems"])
    author.do("new-game", players=3)
    edit(author.rules, "SECUNDS", "SECONDS")
    assert author.load().match["state"] == before["state"]


def test_a_state_that_no_longer_loads_gives_way_to_a_new_game(author):
    author.load().do("new-game", players=3)
    edit(author.rules, "    phase: Phase = ", "    deck: int\n    phase: Phase = ")
    edit(author.rules, "return Game()", "return Game(52)")
    report = author.load().report
    assert "deck" in report["game"]["notice"]
    assert report["problems"] == []
    assert (author.match["state"]["deck"], author.match["awaited"]) == (52, [0, 1, 2])


@pytest.mark.parametrize("by", ["player", "bot-move", "time-out"])
def test_an_exception_in_the_rules_shows_its_traceback_and_changes_nothing(author, by):
    edit(author.rules, "game.picks[move.seat] = chest", "game.picks[move.seat] = chest // 0")
    before = author.load().match
    if by == "player":
        author.connect(0).call("pick", {"chest": 1})
    else:
        author.do(by, level="easy")
    [problem] = author.report["problems"]
    assert "chest // 0" in problem["trace"]
    assert str(author.rules) in problem["trace"].splitlines()[1]
    assert author.match == before
    assert author.do("dismiss")["problems"] == []


@pytest.mark.parametrize(
    ("new", "shown"),
    [
        ("raise SystemExit('no more')  #", "no more"),
        ("pass  #", "does not call add_turn_game"),
        ("add_turn_game(hall, GAME, TITLE, {}, options={'size': SIZE})  #", "value for size"),
    ],
)
def test_a_register_that_gives_no_game_to_start_says_why(author, new, shown):
    size = "from playhall.schemas import Flag\nSIZE = Flag(required=True)\n"
    edit(author.plugin, "TITLE = ", f"{size}TITLE = ")
    edit(author.plugin, "add_turn_game(hall", new)
    author.load().app.refresh_pages()
    assert shown in str(author.report["problems"])


def test_it_drives_a_game_with_no_count_of_players_and_no_moves(author):
    report = author.load("tests.examples.released").report
    assert [each["players"] for each in report["game"]["setups"]] == [2]
    assert author.connect(0, "tictactoe").call("place", {"square": 4})["ok"]
    assert author.do("bot-move")["game"]["match"]["state"]["squares"].count("") == 7


def test_it_drives_a_game_with_no_bots(author):
    edit(author.rules, "    moves=moves,\n", "")
    assert author.load().report["game"]["levels"] == []
    author.do("bot-move", 409)
    assert author.do("time-out")["game"]["match"]["state"]["turn"] == 2


@pytest.mark.parametrize("game", ["hangman", "misterio", "cardtable"])
def test_it_seats_players_in_each_built_in_game(author, game):
    assert author.load(game).report["problems"] == []
    assert [frame["seat"] for frame in author.match["frames"]][:2] == [0, 1]


def test_the_operators_storage_and_proxies_are_ignored_and_their_limits_are_not(author, tmp_path):
    theirs = {
        "PLAYHALL_DATA_DIR": str(tmp_path / "real"),
        "PLAYHALL_DATABASE_URL": f"sqlite:///{tmp_path}/real.db",
        "PLAYHALL_REDIS_URL": f"unix://{tmp_path}/real.sock",
        "PLAYHALL_TRUSTED_PROXIES": "1",
        "PLAYHALL_LIMIT_BOT_PAUSE_MS": "5",
    }
    settings = author.load(environment=theirs).app.hall.settings
    assert list(tmp_path.glob("real*")) == []
    assert (settings.redis_url, settings.trusted_proxies) == (None, 0)
    assert settings.limits.bot_pause_ms == 5


def test_only_a_direct_request_from_this_machine_is_answered(author):
    before = author.load().match
    paths = ["/workbench/", "/workbench/report", before["frames"][0]["url"]]
    for stranger in (
        {"address": "192.0.2.7"},
        {"headers": {"X-Forwarded-For": "192.0.2.7"}},
        {"headers": {"Forwarded": "for=192.0.2.7"}},
        {"headers": {"Host": "rebound.example"}},
        {"headers": {"Origin": "http://other.example"}},
        {"headers": {"Origin": "http://localhost:8000"}},
        {"headers": {"Sec-Fetch-Site": "cross-site"}},
    ):
        assert {author.request("GET", path, **stranger).status_code for path in paths} == {403}
        assert author.request("POST", "/workbench/time-out", json={}, **stranger).status_code == 403
    assert author.request("POST", "/workbench/time-out", data={"a": "form"}).status_code == 415
    assert "Access-Control-Allow-Origin" not in author.request("GET", paths[1]).headers
    assert author.match == before
