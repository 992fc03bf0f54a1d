"""The console, as a teacher uses it."""

import re
import zipfile

import pytest
from playwright.sync_api import expect

from tests.harness.accounts import bearer, new_account
from tests.harness.visitors import PHONE
from tests.playhall.browser.axe import grave_faults


class School:
    """A server of its own, since its settings change."""

    def __init__(self, server, visit):
        self.server, self._visit = server, visit
        [code] = re.findall(r"/admin/claim#(\S+)", server.log)
        self.teacher = server.request("POST", "/api/accounts/claim", json={"code": code}).json()

    def call(self, method, path, account=None, **body):
        headers = bearer((account or self.teacher)["uuid"])
        answer = self.server.request(method, path, headers=headers, json=body or None)
        assert answer.ok, answer.text
        return answer.json() if answer.content else None

    def visit(self, who=None, path="/admin/", **options):
        return self._visit(self.server, who or self.teacher, path=path, **options)


@pytest.fixture
def school(start_server, visit):
    return School(start_server(env={"PLAYHALL_RATE_LIMITS": "off"}), visit)


def open_tab(visitor, name):
    visitor.page.locator(f"[data-tab={name}]").click()
    return visitor.page.locator(f"#{name}-tab")


def confirm(visitor, label):
    visitor.page.locator("#confirm").get_by_role("button", name=label, exact=True).click()


def test_a_teacher_looks_after_rooms_and_clears_the_first_canvas(school):
    teacher, ada = school.visit(), new_account(school.server, "Ada")
    page, cards = teacher.page, teacher.page.locator("#rooms-tab .room-card")
    page.expected_errors.append("404")  # a question about the room can cross its closing
    expect(cards).to_have_count(1)
    room = school.call("POST", "/game/", ada, name="Hideout", private=True)["id"]
    expect(cards.first).to_contain_text("Hideout")
    faults = grave_faults(page, "rooms")

    teacher.press("Manage: Hideout")
    field = teacher.dialog.get_by_label("Room name")
    field.fill("Half typed")
    bo = school.visit("<b>Bo</b>", f"/r/{room}")
    expect(teacher.dialog.get_by_role("listitem").filter(has_text="<b>Bo</b>")).to_be_visible()
    expect(field).to_have_value("Half typed")
    expect(field).to_be_focused()
    faults += grave_faults(page, "a room")
    field.press("Enter")
    expect(teacher.dialog.get_by_role("heading", name="Half typed")).to_be_visible()

    school.call("POST", "/api/reports", bo.account, roomId=room, reason="Rude drawing")
    page.keyboard.press("Escape")
    reports = open_tab(teacher, "reports")
    expect(reports).to_contain_text("Rude drawing")
    faults += grave_faults(page, "reports")
    reports.get_by_role("button", name="Dismiss").click()
    expect(reports.get_by_role("listitem")).to_have_count(0)
    open_tab(teacher, "rooms")
    teacher.press("Manage: Half typed")

    bo.page.expected_errors += ["403", "404"]
    teacher.press("Kick: <b>Bo</b>")
    confirm(teacher, "Kick")
    expect(bo.page.locator("#ending")).to_be_visible()
    teacher.press("Close this room")
    confirm(teacher, "Close the room")
    expect(cards).to_have_count(1)

    page.get_by_role("link", name="Host it: Welcome").click()
    teacher.press("Reset")
    confirm(teacher, "Clear it")
    expect(page.get_by_role("button", name="Take it back").first).to_be_visible()
    teacher.open_menu()
    page.get_by_role("link", name="Admin console").click()
    record = open_tab(teacher, "record")
    expect(record).to_contain_text("kicked <b>Bo</b> from the room “Half typed”.")
    expect(record).to_contain_text("closed the room “Half typed”.")
    expect(record).not_to_contain_text("did this")
    assert faults + grave_faults(page, "record") == []


def test_a_card_table_is_not_said_to_be_waiting_as_a_lobby_is(school):
    party = school.call("POST", "/api/parties")
    school.call("POST", f"/api/parties/{party['id']}/play", game="cardtable")
    school.call("POST", "/hangman/game/", name="Spelling", playerCount=2)

    cards = school.visit().page.locator("#rooms-tab .room-card")

    expect(cards.filter(has_text="Hangman")).to_contain_text("Waiting to start")
    expect(cards.filter(has_text="Card table")).not_to_contain_text("Waiting to start")


def test_on_a_phone_a_teacher_finds_accounts_and_sets_the_server_up(school, tmp_path):
    pupils = [new_account(school.server, name) for name in ["שרה", *["W" * 32] * 50]]
    teacher = school.visit(**PHONE)
    page, accounts = teacher.page, open_tab(teacher, "accounts")
    page.expected_errors.append("404")  # a question about the account can cross its erasure
    rows = accounts.locator(".console-row")
    expect(rows).to_have_count(50)
    assert teacher.controls_cut_off_a_phone() == []
    teacher.press("Next page")
    expect(rows).to_have_count(2)
    accounts.get_by_role("searchbox").fill("שרה")
    expect(rows).to_have_count(1)

    rows.click()
    teacher.confirm("Mute")
    expect(teacher.dialog).to_contain_text("Muted until")
    faults = grave_faults(page, "an account")
    teacher.confirm("Ban from rooms and chat")
    confirm(teacher, "Ban")
    expect(rows).to_contain_text("Banned")
    teacher.confirm("Erase this account")
    confirm(teacher, "Erase for good")
    expect(accounts.get_by_text("No account matches.")).to_be_visible()
    assert not school.server.request(
        "GET", "/api/accounts/me", headers=bearer(pupils[0]["uuid"])
    ).ok

    settings = open_tab(teacher, "settings")
    settings.get_by_label("Blocked words").fill("turnip, kale\n\nsour milk,kale")
    for label in ("Allow whispers", "Hangman"):
        settings.get_by_label(label).uncheck()
    settings.get_by_label("Admins and moderators").check()
    teacher.press("Pause games")
    expect(page.locator("#pause-all")).to_have_text("Resume games")
    teacher.press("Save words")
    expect(settings.get_by_label("Blocked words")).to_have_value("turnip\nkale\nsour milk")
    teacher.press("Make one up")
    expect(settings).to_contain_text("Private: only with the code")
    stored = school.call("GET", "/api/admin/settings")
    assert (stored["whispers"], stored["chat"], stored["paused"]) == (False, True, True)
    assert stored["roomCreators"] == "moderators"
    assert stored["games"] == ["pixelsmash", "misterio", "cardtable"]
    assert teacher.controls_cut_off_a_phone() == []
    faults += grave_faults(page, "settings")

    with page.expect_download() as download:
        teacher.press("Download a backup")
    download.value.save_as(file := tmp_path / "backup.zip")
    with zipfile.ZipFile(file) as archive:
        assert b"turnip" in archive.read("playhall.sqlite3")

    teacher.press("Invite")
    expect(teacher.dialog).to_contain_text(stored["joinCode"])
    faults += grave_faults(page, "invitation")
    page.keyboard.press("Escape")

    health = open_tab(teacher, "health")
    expect(health.get_by_role("img", name=re.compile(r"Memory since .* MB"))).to_be_visible()
    faults += grave_faults(page, "health")
    record = open_tab(teacher, "record")
    expect(record).to_contain_text("put only these games on offer: Pixel Smash, Misterio, Card")
    expect(record).not_to_contain_text("did this")
    assert faults == []


def test_the_console_follows_the_role_and_its_watch_links_take_no_seat(school):
    ada = school.visit("Ada")
    page, path = ada.page, f"/api/admin/accounts/{ada.account['id']}"
    page.expected_errors.append("403")
    expect(page.get_by_text("playhall admin", exact=True)).to_be_visible()
    assert grave_faults(page, "not an admin") == []

    school.call("PATCH", path, admin=True)
    expect(page.locator(".room-card")).to_have_count(1)
    school.call("POST", "/hangman/game/", name="Gallows", playerCount=2)
    page.get_by_role("link", name="Watch: Gallows").click()
    expect(page.get_by_text("You are watching")).to_be_visible()

    page.goto(f"{school.server.url}/admin/?lang=es")
    ada.press("Gestionar: Gallows")
    school.call("PATCH", path, admin=False)
    expect(page.get_by_role("heading", name="Ya no eres administrador")).to_be_visible()
    expect(page.locator(".room-card")).to_have_count(0)
    expect(ada.dialog).to_have_count(0)
