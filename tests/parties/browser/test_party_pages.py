"""Starting a party, joining it, and being taken from game to game."""

import re

import pytest
from playwright.sync_api import expect

from tests.harness.accounts import bearer, new_account
from tests.harness.owners import Owner
from tests.harness.visitors import PHONE, Visitor
from tests.playhall.browser import axe

# Two browsers go through many pages, which is slow on a busy machine.
pytestmark = pytest.mark.timeout(300)


class Party:
    """Made and run over REST."""

    def __init__(self, server, leader, *members):
        self._server, self._leader = server, leader
        made = self.ask("POST", "/api/parties")
        self.code, self.page = made["code"], f"/parties/{made['id']}"
        self.path, self.url = f"/api{self.page}", server.url + self.page
        for member in members:
            self.ask("POST", "/api/parties/join", member, code=self.code)

    def ask(self, method, path, who=None, **body):
        headers = bearer((who or self._leader)["uuid"])
        answer = self._server.request(method, path, json=body, headers=headers)
        assert answer.ok, answer.text
        return answer.json() if answer.content else None

    def play(self, game, **more):
        room = self.ask("POST", f"{self.path}/play", game=game, **more)["rooms"][0]
        return self._server.url + room["path"]


def expect_in_game(visitor, address):
    expect(visitor.page).to_have_url(address)
    expect(visitor.page.locator("#stage")).to_have_attribute("data-state", "open")
    expect(visitor.page.locator("#party-bar")).to_be_visible()


def join_as(visitor, name):
    expect(visitor.name).not_to_be_empty()
    visitor.page.get_by_label("Pick a name").fill(name)
    visitor.press("Join")


def test_a_party_goes_from_the_front_page_through_two_games_and_back(server, visit):
    ada, bob = visit(server, "Ada"), visit(server, "Nameless", **PHONE)
    ada.press("Start a party")
    code = ada.page.locator("#party-code")
    expect(code).to_have_text(re.compile(r"^\w{6}$"))
    home = ada.page.url
    bob.page.locator("#wanted-room").fill(code.inner_text().lower())
    bob.press("Join")
    bob.page.wait_for_url("**/j/*")
    join_as(bob, "<b>Bob")
    expect(ada.page.locator("#party-members")).to_contain_text("<b>Bob")
    expect(bob.page.locator("#party-now")).to_contain_text("Ada picks the game")
    expect(bob.page.locator("#leader-controls")).to_be_hidden()
    bob.say("Ready!")
    expect(ada.chat).to_contain_text("Ready!")

    ada.press("Options for Hangman")
    ada.page.get_by_text("Use my own words").click()
    ada.page.locator("#pasted-words").fill("aaa")
    ada.dialog.get_by_role("radio", name="1", exact=True).check()
    ada.confirm("Start for everyone")
    for each in (ada, bob):
        expect_in_game(each, re.compile("/hangman/"))
        expect(each.page.locator(".turn-bar")).to_contain_text("Your turn")
    ada.page.keyboard.press("a")
    expect(ada.page.locator("#party-bar")).to_contain_text("Waiting for the other rooms: 1")
    ada.press("Brisca")
    expect(ada.dialog).to_contain_text("Stop the game under way?")
    ada.confirm("Cancel")
    bob.page.keyboard.press("a")
    expect(bob.page.locator("#party-bar")).to_contain_text("The leader picks the next game")
    expect(ada.page.locator("#party-bar")).to_contain_text("Pick the next game")

    ada.press("Misterio")
    for each in (ada, bob):
        expect_in_game(each, re.compile(r"/misterio/\w+$"))
    expect(bob.page.locator("#roster li")).to_have_count(2)
    ada.page.get_by_role("link", name="Party controls").click()
    expect(ada.page.get_by_role("link", name="Go to my game")).to_be_visible()
    ada.press("End the game")
    expect(bob.page).to_have_url(home)
    expect(bob.page.locator("#party-scores tbody tr")).to_have_count(2)
    assert bob.controls_cut_off_a_phone() == []

    ada.press("Options for Hangman")
    expect(ada.page.locator("#words-count")).to_have_text("Words to play: 1")


def test_a_missed_game_is_caught_up_with_and_back_is_no_trap(server, visit):
    bob = visit(server, "Bob", path=None)
    party = Party(server, new_account(server, "Ada"), bob.account)
    room = party.play("pixelsmash")
    bob.page.goto(party.url)
    expect_in_game(bob, room)
    bob.page.get_by_role("link", name="Playhall").click()
    expect(bob.page.locator("#party-bar")).to_contain_text("Game night")
    expect(bob.page.locator("#my-parties")).to_contain_text(party.code)
    bob.page.go_back()
    expect_in_game(bob, room)

    bob.page.context.set_offline(True)
    bob.page.expected_errors += ["ERR_INTERNET_DISCONNECTED", "WebSocket"]
    expect(bob.connection).to_have_attribute("data-state", "reconnecting")
    room = party.play("misterio")
    bob.page.context.set_offline(False)
    expect_in_game(bob, room)


def test_somebody_busy_elsewhere_is_only_offered_the_game_of_a_party_long_unused(server, visit):
    other = server.request("POST", "/game/", json={"private": True, "name": "Den"}).json()["id"]
    bob = visit(server, "Bob", path=None)
    party = Party(server, new_account(server, "Ada"), bob.account)
    bob.page.goto(f"{server.url}/pixelsmash/{other}")
    bob.wait_until_live()
    room = party.play("hangman")
    offer = bob.page.get_by_role("link", name="Go to my game")
    expect(offer).to_be_visible()
    assert bob.page.url.endswith(other)
    offer.click()
    expect_in_game(bob, room)


def test_the_join_page_says_why_not_and_takes_a_latecomer_to_watch(server, visit):
    party = Party(server, new_account(server, "Ada"))
    bob = visit(server, "Bob", path=party.page, live=False, **PHONE)
    bob.page.expected_errors += ["403", "404"]
    expect(bob.page.get_by_role("heading", name="You are not in this party")).to_be_visible()
    bob.page.get_by_role("link", name="Type a code").click()
    bob.page.get_by_label("Party code").fill("AAAAAA")
    bob.press("Join")
    expect(bob.page.locator("#party-code-field-error")).to_contain_text("no such party")

    party.ask("PATCH", party.path, locked=True)
    bob.page.get_by_label("Party code").fill(party.code)
    bob.press("Join")
    expect(bob.page.locator("#join-problem")).to_contain_text("locked")
    assert axe.grave_faults(bob.page, "joining") == []

    party.ask("PATCH", party.path, locked=False)
    room = party.play("misterio")
    bob.press("Join")
    expect_in_game(bob, f"{room}?watch=1")
    expect(bob.page.get_by_text("You are watching")).to_be_visible()


def test_the_leader_locks_renames_removes_hands_over_and_deletes(server, visit):
    ada, bob = visit(server, "Ada", path=None), visit(server, "Bob", path=None, **PHONE)
    party = Party(server, ada.account, bob.account, new_account(server, "Cy"))
    for each in (ada, bob):
        each.page.goto(party.url)
    ada.press("Lock the party")
    expect(bob.page.locator("#party-locked")).to_be_visible()
    ada.press("Rename")
    ada.dialog.get_by_label("The party's name").fill("Class 5B")
    ada.confirm("Save name")
    expect(bob.page.locator("#party-name")).to_have_text("Class 5B")
    assert axe.grave_faults(ada.page, "leading") == []

    ada.press("Bob")
    ada.confirm("Make leader")
    ada.confirm("Hand over")
    expect(ada.page.locator("#leader-controls")).to_be_hidden()
    expect(bob.page.locator("#leader-controls")).to_be_visible()
    bob.press("Ada")
    bob.confirm("Remove from the party")
    bob.confirm("Remove")
    expect(ada.page.get_by_role("heading", name="You are no longer in this party")).to_be_visible()
    assert bob.controls_cut_off_a_phone() == []
    bob.press("Delete the party")
    bob.confirm("Delete")
    expect(bob.page).to_have_url(f"{server.url}/")


def test_an_invite_link_leads_into_a_private_server_with_made_up_names(start_server, open_page):
    server = start_server()
    owner = Owner(server)
    owner.set_up(joinCode="open sesame", madeUpNames=True)
    party = Party(server, owner.account)
    guest = Visitor(open_page(party.ask("GET", f"{party.path}/invite")["url"], locale="es"))
    guest.page.expected_errors.append("401")
    expect(guest.page.get_by_label("Elige un nombre")).not_to_be_editable()
    guest.page.locator("#join-party [type=submit]").click()
    expect(guest.page.locator("#party-now")).to_contain_text("¡Ya estás dentro!")


def test_a_server_without_chat_moves_its_party_to_an_outside_game_too(start_server, visit):
    server = start_server(env={"PLAYHALL_GAMES": "examples.tictactoe"})
    ada, bob = visit(server, "Ada", path=None), visit(server, "Bob", path=None)
    party = Party(server, ada.account, bob.account)
    for each in (ada, bob):
        each.page.goto(party.url)
        expect(each.page.locator("#party-code")).to_have_text(party.code)
    ada.press("Options for Tic-tac-toe")
    ada.dialog.get_by_label("Seconds").fill("600")
    with ada.page.expect_request("**/play*") as sent:
        ada.confirm("Start for everyone")
    assert sent.value.post_data_json["options"] == {"seconds": 600}
    expect_in_game(bob, re.compile("/tictactoe/"))
    party.ask("DELETE", f"{party.path}/play")
    expect(bob.page).to_have_url(party.url)
