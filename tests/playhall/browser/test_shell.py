"""The menu, toasts and names that every page has."""

from uuid import uuid4

import pytest
from playwright.sync_api import expect

from tests.harness.visitors import PHONE, Visitor
from tests.harness.waiting import wait_until

TOAST_NEWS = """async (href) => {
    const {toastNews} = await import("/static/playhall/toasts.js");
    toastNews({mark: "bell", message: "News", link: {label: "Go", href}});
}"""


def new_hangman(server, **options) -> str:
    options = {"name": uuid4().hex, "playerCount": 1, "words": ["ox"], **options}
    return server.request("POST", "/hangman/game/", json=options).json()["id"]


def test_the_menu_closes_on_escape_and_on_a_press_elsewhere(server, visit):
    ada = visit(server, "Ada")
    menu = ada.page.locator("#account-menu")
    ada.open_menu()
    ada.page.get_by_label("Your name").press("Escape")
    expect(menu).to_be_hidden()
    expect(ada.page.locator("#account-button")).to_be_focused()

    ada.open_menu()
    expect(menu).to_be_visible()
    ada.page.mouse.click(2, 300)
    expect(menu).to_be_hidden()


def test_a_toast_is_above_an_open_dialog_and_outlasts_it(server, visit):
    ada = visit(server, "Ada", path="/hangman/", **PHONE)
    ada.press("New game")
    ada.page.evaluate(TOAST_NEWS, "/")
    ada.toasts.get_by_role("link").click(trial=True)
    ada.page.keyboard.press("Escape")
    expect(ada.dialog).to_be_hidden()
    expect(ada.toasts.get_by_role("link")).to_be_visible()


def test_on_a_phone_toasts_leave_the_turn_bar_in_sight(server, visit):
    ada = visit(server, "Ada", path=f"/hangman/{new_hangman(server, turnSeconds=300)}", **PHONE)
    expect(ada.page.locator("#turn-bar .countdown")).to_be_visible()
    ada.page.evaluate(TOAST_NEWS, "/")
    bar = ada.page.locator("#turn-bar").bounding_box()
    assert ada.toasts.bounding_box()["y"] >= bar["y"] + bar["height"]


def test_news_of_a_game_is_dropped_on_entering_that_game(server, visit):
    game = new_hangman(server, turnSeconds=0)
    ada = visit(server, "Ada", path="/hangman/")
    ada.page.evaluate(TOAST_NEWS, f"/hangman/{game}")
    ada.page.locator("#wanted-room").fill(game)
    ada.page.keyboard.press("Enter")
    expect(ada.page.locator("#stage")).to_have_attribute("data-state", "open")
    assert ada.toasts.inner_text() == ""


@pytest.mark.parametrize("late", ["**/*shell.js*install.js", "**/api/accounts*"])
def test_a_name_being_typed_survives_a_slow_first_load(server, open_page, late):
    page, held = open_page("about:blank"), []
    page.route(late, lambda route: held.append(route))  # noqa: PLW0108 (Playwright takes no built-in)
    page.goto(server.url, wait_until="commit")
    field = page.get_by_label("Playing as")
    field.fill("Quick Quinn")
    wait_until(lambda: page.title() and held, "the slow request")
    field.press("Enter")
    held[0].continue_()

    expect(page.locator("#account-button")).to_be_enabled()
    expect(field).to_have_value("Quick Quinn")
    field.press("Enter")
    expect(Visitor(page).name).to_have_text("Quick Quinn")


def test_the_first_canvas_has_a_spanish_name(start_server, visit):
    server = start_server()
    page = visit(server, "Eva", locale="es-ES").page
    expect(page.locator(".room-card h3")).to_have_text("Bienvenida")
    page.locator("#wanted-room").fill("bienvenida")
    page.keyboard.press("Enter")
    expect(page.locator(".room-title h1")).to_have_text("Bienvenida")
    expect(page).to_have_title("Bienvenida · Pixel Smash · Playhall")
    page.goto(f"{server.url}/pixelsmash/")
    expect(page.locator(".canvas-card h3")).to_have_text("Bienvenida")
