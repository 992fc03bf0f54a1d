"""From the home page to playing with a friend, in every game."""

import pytest
from playwright.sync_api import expect

from tests.harness.visitors import PHONE, Visitor
from tests.harness.waiting import wait_until


@pytest.mark.parametrize(
    ("game", "button", "in_play"),
    [
        ("Pixel Smash", "Start painting", "#board"),
        ("Hangman", "Play with the computer", "#keys"),
        ("Misterio", "Play with the computer", "#hand [data-card]"),
        ("Card table", "Start playing", "#own-side"),
    ],
)
def test_a_game_is_two_clicks_from_the_home_page(server, open_page, game, button, in_play):
    page = open_page(server.url)
    page.locator(".game-card", has_text=game).click()
    Visitor(page).wait_until_live()
    page.wait_for_load_state("domcontentloaded")
    page.get_by_text(button, exact=True).click()
    expect(page.locator("#stage")).to_have_attribute("data-state", "open")
    expect(page.locator(in_play).first).to_be_visible()


def test_start_painting_may_be_pressed_before_the_canvases_are_listed(server, open_page):
    page, held = open_page(server.url), []
    page.route(
        lambda url: url.split("?")[0].endswith("/game/"), lambda route, _: held.append(route)
    )
    page.goto(f"{server.url}/pixelsmash/")
    wait_until(lambda: page.wait_for_timeout(1) or held, "the request for the list")
    page.get_by_text("Start painting", exact=True).click()
    held[0].continue_()
    expect(page.locator("#stage")).to_have_attribute("data-state", "open")


@pytest.mark.parametrize(
    ("game", "title"),
    [
        ("pixelsmash", "Pixel Smash"),
        ("hangman", "Ahorcado"),
        ("misterio", "Misterio"),
        ("cardtable", "Mesa de cartas"),
    ],
)
def test_an_invite_link_seats_a_newcomer_in_their_language(server, visit, open_page, game, title):
    host = visit(server, "Ada", path=f"/{game}/")
    host.page.locator("#new-game, .hero [data-opens=create]").click()
    host.dialog.locator("[name=name]").fill(f"Invitation to {game}")
    host.dialog.locator("[type=submit]").click()
    expect(host.page.locator("#stage")).to_have_attribute("data-state", "open")
    host.press("Invite")
    link = host.dialog.get_by_role("textbox").input_value()

    friend = open_page(link, locale="es-ES", **PHONE)
    expect(friend.locator("#stage")).to_have_attribute("data-state", "open")
    expect(friend).to_have_title(f"Invitation to {game} · {title} · Playhall")
    expect(friend.locator(".spectator-note:visible")).to_have_count(0)
    expect(host.page.locator("#roster li")).to_have_count(2)
