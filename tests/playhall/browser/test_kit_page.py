"""The kit's page: its lobby, turns, results and what `draw` is told."""

import re

import pytest
from playwright.sync_api import expect

from tests.harness.visitors import PHONE
from tests.playhall.browser.axe import grave_faults

pytestmark = pytest.mark.slow


@pytest.fixture
def server(start_server):
    return start_server(env={"PLAYHALL_GAMES": "tests.playhall.browser.probe_game,chat"})


@pytest.fixture
def ada(server, visit):
    return visit(server, "Ada", path="/probe/")


@pytest.fixture
def join(server, visit, ada):
    """`join(name)`: somebody opens Ada's room, once she is in it."""

    def join(name, query="", **options):
        expect(ada.page.locator("#stage")).to_have_attribute("data-state", "open")
        path = ada.page.url.removeprefix(server.url).split("?")[0]
        player = visit(server, name, path=path + query, **options)
        expect(player.page.locator("#stage")).to_have_attribute("data-state", "open")
        return player

    return join


NO_EARLY_SOCKET = 'Object.defineProperty(globalThis, "playhallEarlySocket", {value: {open() {}}})'


class GameConnection:
    """A player's connection to the game, which can be taken down. The chat's stays up."""

    def __init__(self, player):
        self.is_up, self._player, self._ends = True, player, []
        page, address = player.page, re.compile("/socket.io/.*roomId=")
        page.expected_errors += ["/socket.io/"]
        page.add_init_script(NO_EARLY_SOCKET)  # whose address does not say what it is for
        page.route(address, lambda polling: polling.abort())
        page.route_web_socket(address, self._open)
        page.reload()
        expect(page.locator("#stage")).to_have_attribute("data-state", "open")

    def cut(self):
        self.is_up = False
        for end in self._ends:
            end.close()
        expect(self._player.connection).to_have_attribute("data-state", "reconnecting")

    def _open(self, socket):
        if self.is_up:
            self._ends = [socket.connect_to_server(), socket]
        else:
            socket.close()


def create(player):
    player.press("New game")
    player.press("Create game")


def start(host, *others):
    host.press("Start")
    for player in (host, *others):
        expect(heard(player)).to_have_text("started")


def send(player, command, payload=None):
    return player.page.evaluate("(given) => turn.send(...given)", [command, payload])


def button(player, name):
    return player.page.get_by_role("button", name=name, exact=True)


def heard(player):
    return player.page.locator("#heard")


def headline(player):
    return player.page.locator("#turn-bar h2")


def standings(player):
    rows = player.page.locator("#standings tbody tr").all_inner_texts()
    return [" ".join(row.split()) for row in rows]


def test_the_lobby_counts_seats_computer_players_and_lets_only_the_creator_start(ada, join):
    create(ada)
    bo = join("Bo", **PHONE)
    expect(ada.page.locator("#lobby-count")).to_have_text("Players: 2 (3 to 6 can play)")
    expect(ada.page.locator("#table .is-free")).to_have_count(4)
    expect(button(ada, "Start")).to_be_disabled()
    expect(button(ada, "Start")).to_have_accessible_description("It takes 3 players to start.")
    for name in ("Start", "Add a computer player", "Host without playing"):
        expect(button(bo, name)).to_have_count(0)

    ada.page.get_by_label("How well it plays").select_option("Easy")
    for count in range(1, 5):
        ada.press("Add a computer player")
        expect(bo.page.locator("#table .level")).to_have_text(["Easy"] * count)
    expect(button(ada, "Add a computer player")).to_have_count(0)
    ada.page.get_by_role("button", name="Remove").first.click()
    expect(bo.page.locator("#lobby-count")).to_have_text("Players: 5 (3 to 6 can play)")
    expect(bo.page.locator("#start-note")).to_have_text("Ada can start the game.")
    assert grave_faults(ada.page, "lobby") == []
    ada.page.set_viewport_size(PHONE["viewport"])
    assert ada.controls_cut_off_a_phone() == []
    start(ada, bo)


def test_playing_with_the_computer_starts_at_once_and_is_offered_only_where_there_is_one(
    server, ada
):
    ada.press("How to play")
    ada.press("Got it")
    ada.press("Play with the computer")
    expect(headline(ada)).to_have_text("Your turn")
    expect(ada.page.locator("#roster li")).to_have_count(3)

    ada.page.goto(f"{server.url}/botless/")
    ada.wait_until_live()
    expect(button(ada, "Play with the computer")).to_have_count(0)
    create(ada)
    expect(button(ada, "Start")).to_be_visible()
    expect(button(ada, "Add a computer player")).to_have_count(0)


def test_a_host_with_no_seat_runs_the_game_and_is_not_seated_by_coming_back(server, ada, join):
    ada.press("New game")
    ada.dialog.get_by_label("Host without playing").check()
    ada.press("Create game")
    count = ada.page.locator("#lobby-count")
    expect(count).to_have_text("Players: 0 (3 to 6 can play)")
    expect(ada.page.get_by_text("You are watching")).to_be_hidden()
    ada.press("Take a seat")
    expect(count).to_have_text("Players: 1 (3 to 6 can play)")
    assert "watch" not in ada.page.url
    ada.press("Host without playing")
    expect(ada.page).to_have_url(re.compile("watch=1"))
    ada.page.reload()
    expect(ada.page.get_by_text("You are hosting")).to_be_visible()
    ada.page.goto(server.url)
    ada.page.locator("#my-rooms").get_by_role("link", name="Open").click()
    expect(count).to_have_text("Players: 0 (3 to 6 can play)")

    bo, cy = join("Bo"), join("Cy")
    expect(bo.page.locator("#start-note")).to_contain_text("The host can start the game.")
    ada.press("Kick Cy")
    ada.confirm("Kick")
    expect(cy.page.locator("#ending")).to_be_visible()
    for _ in range(2):
        ada.press("Add a computer player")
    start(ada, bo)
    expect(button(ada, "Take a seat")).to_have_count(0)
    assert send(bo, "end", {"result": {"winners": [0]}})
    expect(headline(ada)).to_have_text("Bo wins")
    ada.press("Play again")
    expect(heard(ada)).to_have_text("started ended started")
    expect(ada.page.get_by_text("You are hosting")).to_be_visible()


def test_the_headline_names_those_who_are_awaited_unless_the_game_has_its_own(ada, join):
    create(ada)
    bo, cy, di, watcher = join("Bo"), join("Cy"), join("Di"), join("Eve", "?watch=1")
    start(ada, bo, cy, di)
    expect(headline(watcher)).to_have_text("Waiting for Ada, Bo and 2 others")
    expect(watcher.page.get_by_role("link", name="Join in")).to_have_count(0)
    expect(bo.page.locator("#turn-bar hgroup")).to_have_text(
        "Your turnAlso choosing: Ada, Cy and Di"
    )
    assert ada.page.evaluate("turn.moves") == [{"command": "ready", "payload": {}}]
    assert ada.page.evaluate("turn.send('ready')")
    assert send(bo, "ready")
    expect(headline(ada)).to_have_text("Waiting for Cy and Di")
    expect(ada.page.locator("#roster .is-awaited bdi")).to_have_text(["Cy", "Di"])
    expect(ada.page.locator("#countdown")).to_be_visible()
    assert send(ada, "lap", {"is_pause": True})
    expect(headline(ada)).to_have_text("Play goes on in a moment")

    ada.page.evaluate("() => { window.headline = (view) => `Lap ${view.lap}` }")
    assert send(ada, "lap")
    expect(headline(ada)).to_have_text("Lap 2")
    ada.page.evaluate("() => { window.headline = () => ({title: 'Go', detail: ' on'}) }")
    assert send(ada, "lap")
    expect(ada.page.locator("#turn-bar hgroup")).to_have_text("Go on")


def test_a_command_for_an_earlier_wait_does_not_land_on_the_next(ada):
    ada.press("Play with the computer")
    expect(headline(ada)).to_have_text("Your turn")
    both = "Promise.all([turn.send('lap'), turn.send('ready')])"
    assert ada.page.evaluate(both) == [True, False]
    expect(ada.toasts.locator(".toast-note")).to_contain_text("Just too late")
    expect(headline(ada)).to_have_text("Your turn")
    assert send(ada, "shout", {"word": ""}) is False
    expect(ada.toasts.locator(".toast-refusal")).to_have_text("Say something.")


def test_each_event_is_given_once_in_play_and_in_a_replay_and_none_is_lost_behind_a_result(
    ada, join
):
    create(ada)
    bo = join("Bo")
    ada.press("Add a computer player")
    start(ada, bo)
    ada.page.evaluate("Promise.all([...'abc'].map((word) => turn.send('shout', {word})))")
    assert send(ada, "end", {"result": {}})
    expect(heard(bo)).to_have_text("started a b c ended")
    bo.press("Replay")
    bo.press("Next step")
    expect(heard(bo)).to_have_text("started a b c ended started a")
    assert bo.page.evaluate("[turn.isReplay, turn.moves, turn.seat]") == [True, [], 1]
    assert send(bo, "shout", {"word": "no"}) is False

    ada.press("Play again")
    expect(headline(ada)).to_have_text("Your turn")
    for word in "de":
        assert send(ada, "shout", {"word": word})
    bo.press("Close")
    expect(heard(bo)).to_have_text("started a b c ended started a")
    bo.press("Go to round 2")
    expect(heard(bo)).to_have_text("started a b c ended started a started d e")


def test_a_relay_reaches_the_others_and_a_line_that_is_held_back_reaches_nobody(ada, join):
    create(ada)
    bo = join("Bo")
    ada.page.evaluate("turn.relay('wave', {word: 'hello'})")
    expect(heard(bo)).to_have_text("hello:Ada")
    ada.say("swordfish")
    expect(heard(ada)).to_have_text("guessed")
    ada.say("trout")
    for player in (ada, bo):
        expect(player.chat).to_contain_text("trout")
        expect(player.chat).not_to_contain_text("swordfish")
    expect(ada.chat_field).to_have_value("")
    expect(ada.toasts).to_be_empty()


RESULTS = [
    ({"points": [9, 12, 3]}, "Bo wins", "You win!", ["1 Bo 12", "2 Ada you 9", "3 Cy 3"]),
    (
        {"points": [1, 5, 5]},
        "Bo and Cy win",
        "You share the win!",
        ["=1 Bo 5", "=1 Cy 5", "3 Ada you 1"],
    ),
    ({"ranking": [2, [0, 1]]}, "Cy wins", "Cy wins", ["1 Cy", "=2 Ada you", "=2 Bo"]),
    (
        {"points": [6, 4, 3], "teams": {"Red": [0], "Blue": [1, 2]}},
        "Team Blue wins",
        "Your team wins!",
        ["1 Bo Blue (7) 4", "1 Cy Blue (7) 3", "2 Ada you Red 6"],
    ),
    (
        {"team_points": {"Red": 0, "Blue": 3}, "teams": {"Red": [0], "Blue": [1, 2]}},
        "Team Blue wins",
        "Your team wins!",
        ["1 Bo Blue (3)", "1 Cy Blue (3)", "2 Ada you Red (0)"],
    ),
    ({}, "A draw", "A draw", ["Ada you", "Bo", "Cy"]),
    ({"winners": [0, 1, 2]}, "Everyone wins!", "Everyone wins!", ["Ada you", "Bo", "Cy"]),
    ({"winners": []}, "Nobody wins", "Nobody wins", ["Ada you", "Bo", "Cy"]),
]


def test_every_kind_of_result_has_its_headline_and_its_table(ada, join):
    create(ada)
    bo, cy = join("Bo", **PHONE), join("Cy")
    start(ada, bo)
    for number, (result, for_ada, for_bo, rows) in enumerate(RESULTS):
        if number:
            for player in (ada, bo):
                player.press("Play again")
                expect(headline(player)).to_have_text("Your turn")
        assert send(ada, "end", {"result": result})
        expect(headline(ada)).to_have_text(for_ada)
        expect(headline(bo)).to_have_text(for_bo)
        assert standings(ada) == rows
        if "teams" in result and "points" in result:
            assert grave_faults(bo.page, "results") == []
    expect(headline(cy)).to_have_text("Bo wins")


def test_one_who_left_keeps_their_name_and_one_who_missed_the_rematch_may_watch(ada, join):
    create(ada)
    bo, cy = join("Bo"), join("Cy")
    for _ in range(2):
        ada.press("Add a computer player")
    expect(ada.page.locator("#roster li")).to_have_count(5)
    start(ada, bo, cy)
    cy.press("Leave the room")
    cy.confirm("Leave")
    expect(ada.page.locator("#roster li")).to_have_count(4)
    assert send(ada, "end", {"result": {"winners": [0]}})
    ada.page.reload()
    expect(headline(ada)).to_have_text("You win!")
    assert ada.page.evaluate("turn.nameOf(2)") == "Cy"

    room = bo.page.url
    bo.page.goto("about:blank")
    expect(ada.page.locator("#roster").get_by_title("Away")).to_be_visible()
    cy.page.goto(room)
    expect(cy.page.get_by_text("You play in the next round")).to_be_visible()
    ada.press("Play again")
    cy.press("Go to round 2")
    expect(cy.page.locator("#roster li")).to_have_count(4)
    assert cy.page.evaluate("turn.seat") == 1
    bo.page.goto(room)
    expect(bo.page.locator("#ending")).to_contain_text("This game has started.")
    bo.page.get_by_role("link", name="Watch").click()
    expect(bo.page.get_by_text("You are watching")).to_be_visible()


def test_nothing_is_sent_while_offline_and_a_rematch_that_was_missed_is_explained(ada, join):
    create(ada)
    bo = join("Bo")
    connection = GameConnection(bo)
    for _ in range(2):
        ada.press("Add a computer player")
    expect(ada.page.locator("#roster li")).to_have_count(4)
    start(ada, bo)
    connection.cut()
    bo.page.evaluate("turn.relay('wave', {word: 'lost'})")
    assert send(bo, "shout", {"word": "lost"}) is False
    connection.is_up = True
    bo.wait_until_live()
    assert send(bo, "end", {"result": {}})
    expect(heard(ada)).to_have_text("started ended")

    connection.cut()
    expect(ada.page.locator("#roster").get_by_title("Away")).to_be_visible()
    ada.press("Play again")
    expect(ada.page.locator("#roster li")).to_have_count(3)
    connection.is_up = True
    expect(bo.page.locator("#ending h2")).to_have_text("They went on without you")
    expect(bo.page.get_by_role("link", name="Watch")).to_be_visible()


def test_a_stand_in_gets_the_start_button(start_server, visit):
    games = "tests.playhall.browser.probe_game,chat"
    server = start_server(env={"PLAYHALL_GAMES": games, "PLAYHALL_LIMIT_AWAY_SECONDS": "1"})
    ada = visit(server, "Ada", path="/probe/")
    create(ada)
    expect(button(ada, "Start")).to_be_visible()
    bo = visit(server, "Bo", path=ada.page.url.removeprefix(server.url))
    expect(bo.page.locator("#start-note")).to_contain_text("Ada can start the game.")
    ada.page.goto("about:blank")
    bo.press("Add a computer player")
    start(bo)
