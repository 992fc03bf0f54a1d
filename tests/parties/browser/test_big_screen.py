"""The big screen, in the leader's own browser."""

import json

from playwright.sync_api import expect

from tests.harness.accounts import bearer, new_account
from tests.harness.browser_fixtures import SERVER_AWAY
from tests.harness.owners import Owner
from tests.playhall.browser.axe import grave_faults

PROJECTOR = {"viewport": {"width": 1024, "height": 768}}
_OVERFLOWS = """() => [...document.querySelectorAll("html, main, #screen-names")]
    .some((box) => box.scrollHeight > box.clientHeight || box.scrollWidth > box.clientWidth)"""


class Party:
    def __init__(self, server, leader):
        self.server, self.leader = server, leader
        made = self.ask(leader, "POST", "/api/parties", name="Friday")
        self.code, self.path = made["code"], f"/api/parties/{made['id']}"
        self.screen = f"/parties/{made['id']}/screen"

    def ask(self, account, method, path, **body):
        answer = self.server.request(method, path, json=body, headers=bearer(account["uuid"]))
        assert answer.ok, answer.text
        return answer.json() if answer.text else None

    def lead(self, method, path="", **body):
        return self.ask(self.leader, method, self.path + path, **body)

    def add(self, name):
        account = new_account(self.server, name)
        self.ask(account, "POST", "/api/parties/join", code=self.code)
        return account


def stage_of(page, tile=0):
    return page.locator("iframe").nth(tile).content_frame.locator("#stage")


def in_hangman(open_client, server, account, room):
    client = open_client(server.url, namespace="/hangman", auth={"uuid": account["uuid"]})
    assert client.call("join", {"roomCode": room["id"]})["ok"]
    return client


def test_it_goes_from_the_code_through_the_rooms_to_a_podium(server, visit, open_client):
    party = Party(server, new_account(server, "Ada"))
    page = visit(server, party.leader, path=party.screen, **PROJECTOR).page
    expect(page.locator("#screen-code")).to_have_text(party.code)
    people = {each["id"]: each for each in (party.add("<b>Bo</b>"), party.add("Cy"))}
    expect(page.locator("#screen-names li")).to_have_text(["Ada", "<b>Bo</b>", "Cy"])
    faults = grave_faults(page, "lobby")
    assert not page.evaluate(_OVERFLOWS)

    options = {"words": ["aa"], "playerCount": 1, "turnSeconds": 0}
    rooms = party.lead("POST", "/play", game="hangman", options=options, leaderPlays=False)["rooms"]
    expect(stage_of(page, 1)).to_have_attribute("data-state", "open")
    expect(page.locator("[data-party-code]")).to_be_visible()
    faults += grave_faults(page, "tiles")
    page.get_by_role("button", name=rooms[1]["name"]).click()
    expect(page.locator(".screen-tile:visible")).to_have_count(1)
    page.keyboard.press("Escape")
    expect(page.locator(".screen-tile:visible")).to_have_count(2)

    for room in rooms:
        player = in_hangman(open_client, server, people[room["accounts"][0]], room)
        assert player.call("make-guess", {"character": "a"})["ok"]
    expect(page.locator("#screen-verdict")).to_have_text("2 share first place!")
    expect(page.locator("#screen-totals li")).to_have_count(2)
    expect(page.locator("iframe")).to_have_count(0)
    assert faults + grave_faults(page, "podium") == []
    assert not page.evaluate(_OVERFLOWS)


def test_hangmans_count_of_misses_is_not_cut_off(server, visit):
    party = Party(server, new_account(server, "Ada"))
    party.lead("POST", "/play", game="hangman")
    laptop = {"viewport": {"width": 1280, "height": 800}}
    stage = stage_of(visit(server, party.leader, path=party.screen, **laptop).page)
    misses = stage.locator("#misses-left")
    expect(misses).to_contain_text("Misses")

    count, scene = misses.bounding_box(), stage.locator(".scene").bounding_box()

    assert count["y"] + count["height"] <= scene["y"] + scene["height"]


def test_many_rooms_take_turns_in_a_few_frames(server, visit):
    party = Party(server, new_account(server, "Ada"))
    for number in range(4):
        party.add(f"Guest {number}")
    rooms = party.lead("POST", "/play", game="hangman", options={"playerCount": 1})["rooms"]
    phone = {"viewport": {"width": 360, "height": 700}}
    page = visit(server, party.leader, path=party.screen, **phone).page
    expect(page.locator("iframe")).to_have_count(2)

    page.get_by_role("button", name="Previous rooms").click()

    expect(page.locator(".screen-tile h2")).to_have_text([rooms[-1]["name"]])
    frame = page.locator("iframe").content_frame
    expect(frame.locator("#room-name")).to_have_text(rooms[-1]["name"])
    assert not page.evaluate(_OVERFLOWS)


def test_an_admins_own_word_stays_off_it_on_a_private_server_through_a_restart(
    start_server, visit, open_client
):
    server = start_server()
    owner = Owner(server)
    party = Party(server, owner.account)
    owner.set_up(joinCode="open sesame")
    page = visit(server, party.leader, path=None, **PROJECTOR).page
    page.expected_errors += SERVER_AWAY
    received, sockets = [], []

    def record(socket):
        sockets.append(socket.url)
        socket.on("framereceived", lambda frame: received.append(repr(frame).lower()))

    page.on("websocket", record)
    page.goto(server.url + party.screen)
    options = {"setter": True, "playerCount": 2, "bots": 1}
    (room,) = party.lead("POST", "/play", game="hangman", options=options)["rooms"]
    expect(stage_of(page)).to_have_attribute("data-state", "open")
    phone = in_hangman(open_client, server, party.leader, room)
    assert phone.call("set-word", {"word": "zigzagging quokka"})["ok"]
    owner.set_up(paused=True)
    expect(page.locator("#pause-notice")).to_be_visible()
    expect(stage_of(page).locator(".tile-hidden").first).to_be_visible()

    opened = len(sockets)
    server.kill()
    server.start()
    owner.set_up(paused=False)
    expect(page.locator("#pause-notice")).to_be_hidden()
    badge = page.locator("iframe").content_frame.locator("#connection")
    expect(badge).to_have_attribute("data-state", "online")

    assert len(sockets) >= opened + 2
    assert all("screen=1" in url for url in sockets)
    assert "quokka" not in json.dumps(received)


def test_the_leader_runs_a_game_from_it_and_the_words_are_not_left_on_show(server, visit):
    party = Party(server, new_account(server, "Ada"))
    party.add("Bo")
    leader = visit(server, party.leader, path=party.screen, **PROJECTOR)
    page, words = leader.page, leader.page.locator("#own-words textarea")
    leader.press("Run the party")
    leader.press("Options for Hangman")
    page.locator("#own-words summary").click()
    words.fill("quokka")
    leader.press("Start for everyone")
    expect(stage_of(page).locator(".tile-hidden")).to_have_count(6)
    expect(leader.dialog).to_have_count(0)

    leader.press("Run the party")
    leader.press("Options for Hangman")

    expect(page.locator("#own-words summary")).to_be_visible()
    expect(words).to_be_hidden()
    page.keyboard.press("Escape")
    page.locator("#screen-members summary").click()
    leader.press("Make leader")
    leader.confirm("Hand over")
    expect(page.locator("#screen-lead")).to_be_hidden()


def test_an_outsider_is_told_how_to_get_in(server, visit):
    party = Party(server, new_account(server, "Ada"))
    page = visit(server, "Eve", path=None).page
    page.expected_errors.append("403")

    page.goto(server.url + party.screen)

    expect(
        page.get_by_role("heading", name="This screen is for the party's members")
    ).to_be_visible()
    assert party.code not in page.content()
