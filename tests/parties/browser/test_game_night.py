"""A leader, a big screen and three phones, through three games and a crash."""

import re

import pytest
from playwright.sync_api import expect

from tests.harness.browser_fixtures import SERVER_AWAY
from tests.harness.visitors import PHONE
from tests.harness.waiting import wait_until


def arrive(visit, server, name, **options):
    visitor = visit(server, name, **options)
    visitor.page.expected_errors += SERVER_AWAY
    return visitor


def expect_all_in(game, phones, screen):
    for phone in phones:
        expect(phone.page).to_have_url(re.compile(rf"/{game}/\w+$"))
        expect(phone.page.locator("#stage")).to_have_attribute("data-state", "open")
    frame = screen.page.locator("iframe").content_frame
    expect(frame.locator(f"script[src*='~{game}:']")).to_be_attached()
    expect(frame.locator("#stage")).to_have_attribute("data-state", "open")
    return frame


def the_one_with(phones, find):
    """The phone that shows something which only the player to move has."""

    def showing():
        return [phone for phone in phones if find(phone.page).is_visible()]

    wait_until(showing, "a player to move")
    return showing()[0]


def roll_button(page):
    return page.get_by_role("button", name="Roll the die")


@pytest.mark.timeout(400)
def test_one_code_takes_everyone_through_three_games_and_a_restart(start_server, visit):
    # On a busy machine, a page can take longer to load than an absent player is waited for.
    server = start_server(env={"PLAYHALL_LIMIT_AWAY_SECONDS": "600"})
    leader = arrive(visit, server, "Leader")
    leader.press("Start a party")
    expect(leader.page.get_by_label("I play too")).to_be_checked()
    leader.page.get_by_label("I play too").uncheck()
    screen = leader.another_tab(f"{leader.page.url}/screen")
    expect(screen.page.locator("#screen-code")).to_have_text(re.compile(r"^\w{6}$"))
    link = f"/j/{screen.page.locator('#screen-code').inner_text().lower()}"
    phones = [arrive(visit, server, n, path=link, live=False, **PHONE) for n in ("Ada", "Bo", "Cy")]
    for phone in phones:
        expect(phone.name).not_to_be_empty()
        phone.press("Join")
        phone.page.wait_for_url("**/parties/*")
    expect(screen.page.locator("#screen-names li")).to_have_text(["Leader", "Ada", "Bo", "Cy"])

    leader.press("Options for Hangman")
    leader.page.get_by_text("Use my own words").click()
    leader.page.locator("#pasted-words").fill("aaa")
    leader.confirm("Start for everyone")
    expect_all_in("hangman", phones, screen)
    winner = the_one_with(phones, lambda page: page.locator(".turn-bar", has_text="Your turn"))
    winner.page.keyboard.press("a")
    expect(screen.page.locator("#screen-verdict")).to_contain_text(winner.account["name"])
    for phone in phones:
        expect(phone.page.locator("#party-bar")).to_contain_text("The leader picks the next game")

    expect(leader.page.locator("#play-again")).to_be_visible()
    leader.press("Misterio")
    frame = expect_all_in("misterio", phones, screen)
    for phone in phones:
        expect(phone.page.locator("#hand > *")).to_have_count(6)
    hands = [phone.page.locator("#hand").text_content() for phone in phones]
    expect(frame.locator("#hand > *")).to_have_count(0)
    server.kill()
    for each in (*phones, leader):
        expect(each.connection).to_have_attribute("data-state", "reconnecting")
    server.start()
    for each in (*phones, leader):
        each.wait_until_live()
    assert [phone.page.locator("#hand").text_content() for phone in phones] == hands
    roller = the_one_with(phones, roll_button)
    roll_button(roller.page).tap()
    expect(frame.locator(".turn-bar")).to_contain_text("Rolled")

    leader.press("Brisca")
    leader.confirm("Start the new game")
    expect_all_in("cardtable", phones, screen)
    for phone in phones:
        expect(phone.page.locator("#game-hand button").first).to_be_visible()
    leader.press("End the game")

    for phone in phones:
        expect(phone.page).to_have_url(leader.page.url)
    best = screen.page.locator("#screen-totals li")
    expect(best).to_have_count(3)
    expect(best.first).to_contain_text(re.compile(rf"{winner.account['name']}\W*100"))
