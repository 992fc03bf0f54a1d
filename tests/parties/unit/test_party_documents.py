"""What the server puts in a page about parties, before any script runs."""

from tests.harness.parties import PartyOf
from tests.harness.people import Person


def page(memory, path, person=None):
    browser = memory.app.test_client()
    if person:
        browser.set_cookie("playhall_account", person.uuid)
    return browser.get(path, headers={"Accept": "text/html"}).text


def test_the_join_page_is_the_same_for_a_right_and_a_wrong_code_and_joins_nobody(memory):
    party, stranger = PartyOf(memory, 1), Person(memory, "Stranger")
    right = page(memory, f"/j/{party.code.lower()}", stranger)
    assert right.replace(party.code, "AAAAAA") == page(memory, "/j/aaaaaa", stranger)
    assert len(party.read()["members"]) == 1


def test_a_partys_page_holds_nothing_of_it(memory):
    party, nothing = PartyOf(memory, 1), "a" * 20
    shown = page(memory, f"/parties/{party.id}")
    assert shown.replace(party.id, nothing) == page(memory, f"/parties/{nothing}")


def test_only_a_members_pages_are_told_to_look_for_a_party(memory):
    party = PartyOf(memory, 1)
    assert "data-in-party" in page(memory, "/hangman/", party.leader)
    assert "data-in-party" not in page(memory, "/hangman/", Person(memory, "Stranger"))


def test_the_console_and_the_big_screen_follow_no_party(memory):
    party = PartyOf(memory, 1)
    assert "party:watch.js" in page(memory, "/", party.leader)
    for path in ("/admin/", f"/parties/{party.id}/screen"):
        assert "party:watch.js" not in page(memory, path, party.leader)
