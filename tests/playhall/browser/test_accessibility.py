"""A tour of every page and its main states, on which axe-core must find nothing serious."""

from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from tests.harness.browser_fixtures import SERVER_AWAY
from tests.harness.visitors import PHONE, Visitor
from tests.misterio.browser.pages import Detective, envelope_of, seat_everyone, walk_to_a_room
from tests.playhall.browser import axe

# Each state costs axe-core some seconds on a busy machine.
pytestmark = pytest.mark.timeout(300)


@pytest.fixture
def audit():
    """`audit(visitor, state, sign)`: checks the page once the selector `sign` is on show."""
    faults = []

    def audit(visitor: Visitor, state: str, sign: str) -> None:
        expect(visitor.page.locator(sign).first).to_be_visible()
        faults.extend(axe.grave_faults(visitor.page, state))

    yield audit
    assert not faults, "\n".join(faults)


def click(visitor: Visitor, selector: str) -> None:
    visitor.page.locator(selector).filter(visible=True).first.click()


def audit_dialog(audit, visitor: Visitor, opener: str) -> None:
    click(visitor, opener)
    audit(visitor, f"the dialog of {opener}", "dialog[open]")
    visitor.page.keyboard.press("Escape")


def path_of(visitor: Visitor) -> str:
    return urlsplit(visitor.page.url).path


def test_the_hall_and_its_side_doors_are_accessible(server, visit, audit):
    ada = visit(server, "Ada")
    ada.say("Who is up for a game?")
    audit(ada, "the hall", ".chat-bubble")
    ada.open_menu()
    audit(ada, "the menu", "#move-account")
    click(ada, "#move-account")
    audit(ada, "an offered account", "dialog [role=timer]")
    link = urlsplit(ada.dialog.locator("input").input_value())
    phone = visit(server, "Bob", path=f"/move#{link.fragment}", live=False, **PHONE)
    audit(phone, "taking an account", "main .button-primary:visible")
    phone.page.expected_errors.append("404")
    phone.page.goto(server.url + "/r/nowhere")
    audit(phone, "a missing room", "main.notice")


def test_the_api_viewer_is_accessible(server, visit, audit):
    audit(visit(server, "Ada", path="/api/docs", live=False), "the routes", ".opblock")


def test_pixel_smash_is_accessible(server, visit, audit):
    ada = visit(server, "Ada", path="/pixelsmash/", live=False)
    audit(ada, "the gallery", ".game-box")
    audit_dialog(audit, ada, "[data-opens=create]")
    click(ada, ".game-box:has([data-mode=boxes])")
    audit(ada, "a game on a canvas", "#stage[data-state=open]")
    audit_dialog(audit, ada, "[data-invites]")
    ada.page.goto(server.url + "/pixelsmash/")
    expect(ada.page.locator("#jump-in")).not_to_have_attribute("href", "#gallery")
    click(ada, "#jump-in")
    audit(ada, "a canvas", "#stage[data-state=open]")
    phone = visit(server, "Bob", path=path_of(ada), **PHONE)
    audit(phone, "a canvas on a phone", "#stage[data-state=open]")


def test_hangman_is_accessible(server, visit, audit):
    ada = visit(server, "Ada", path="/hangman/")
    audit(ada, "the start", "#new-game")
    audit_dialog(audit, ada, "#new-game")
    options = {"name": "Audited", "playerCount": 2, "words": ["ox"], "turnSeconds": 0}
    path = f"/hangman/{server.request('POST', '/hangman/game/', json=options).json()['id']}"
    ada.page.goto(server.url + path)
    audit(ada, "waiting", "#table li")
    bob = visit(server, "Bob", path=path, **PHONE)
    audit(visit(server, "Cy", path=path, live=False), "no seat", "#watch-instead")
    for player, letter in [(ada, "O"), (bob, "Z")]:
        click(player, f"#keys [value={letter}]")
        for each in (ada, bob):
            expect(each.page.locator(f"#keys [value={letter}]")).to_be_disabled()
    click(bob, "#keys [value=A]")
    audit(bob, "a refused guess", "#toasts > *")
    audit(ada, "playing", "#keys")
    click(ada, "#keys [value=X]")
    audit(ada, "over", "[data-replays]")
    click(ada, "[data-replays]")
    audit(ada, "a replay", "#replay-step")


def test_misterio_is_accessible(server, visit, audit):
    ada = Detective(visit(server, "Ada", path="/misterio/").page)
    audit(ada, "the start", "#new-game")
    audit_dialog(audit, ada, "#new-game")
    bob = Detective(visit(server, "Bob", path=ada.create(), **PHONE).page)
    audit(ada, "the lobby", "#start-match")
    players = seat_everyone([ada, bob])
    envelope = envelope_of(players)
    players[0].take("roll")
    audit(players[0], "moving", ".lit")
    asker, asked = walk_to_a_room(players)
    asker.action("suspect").click()
    audit(asker, "suspecting", "#theory")
    asker.name_cards(envelope[:2])
    audit(asked, "answering", "#answer")
    asked.answer()
    audit(asker, "a finding", "#finding")
    asker.page.keyboard.press("Escape")
    asker.accuse(envelope)
    audit(ada, "over", "#envelope")
    click(bob, ".tab[aria-controls=notebook]")
    audit(bob, "the notebook on a phone", "#notes")


def test_the_card_table_is_accessible_even_with_no_server(start_server, visit, audit):
    server = start_server()
    ada = visit(server, "Ada", path="/cardtable/")
    audit(ada, "the start", "#no-rooms")
    audit_dialog(audit, ada, "#new-game")
    click(ada, "#play-now button")
    click(ada, "[data-tool=draw]")
    bob = visit(server, "Bob", path=path_of(ada), **PHONE)
    click(ada, "#hand button")
    audit(ada, "a chosen card", "#card-tools")
    for opener in ("[data-tool=look]", "[data-tool=deal]", "#open-set-up"):
        audit_dialog(audit, ada, opener)
    click(ada, "#open-set-up")
    click(ada, "#export")
    audit(bob, "a question", "#notices li")
    for player in (ada, bob):
        player.page.expected_errors += SERVER_AWAY
    server.kill()
    audit(bob, "disconnected", "#connection[data-state=reconnecting]")
