"""An outside game's page, in bundles."""

import shutil

import pytest
from playwright.sync_api import expect

from tests.harness.authors import edit
from tests.harness.servers import ROOT

LOAD_LAZILY = """
document.addEventListener("lazy", async () => {
  document.body.dataset.word = (await import("./lazy.js")).word;
});
"""
OWN_NAME = 'import("/static/playhall/account.js").then(({ me }) => me.name)'


@pytest.fixture
def game(tmp_path):
    """A copy of tic-tac-toe, as the package `mine`. Gives its static folder."""
    shutil.copytree(ROOT / "examples/tictactoe", tmp_path / "mine")
    edit(tmp_path / "mine/plugin.py", "from examples.tictactoe", "from mine")
    static = tmp_path / "mine/static/tictactoe"
    (static / "app.js").write_text((static / "app.js").read_text() + LOAD_LAZILY)
    (static / "lazy.js").write_text('export const word = "old";')
    return static


def load_lazily(page):
    page.evaluate("document.dispatchEvent(new Event('lazy'))")


@pytest.mark.parametrize("kind", ["eventlet", "flask"])
def test_an_open_page_keeps_its_version_and_a_reload_shows_the_edit(
    start_server, visit, game, tmp_path, kind
):
    server = start_server(kind, {"PLAYHALL_GAMES": "mine,chat", "PYTHONPATH": str(tmp_path)})
    page = visit(server, "Ada", path="/tictactoe/").page
    assert page.evaluate(OWN_NAME) == "Ada"  # a second instance would know nobody

    edit(game / "lazy.js", "old", "new")
    assert server.request("GET", "/tictactoe/").ok
    load_lazily(page)
    expect(page.locator("body")).to_have_attribute("data-word", "old")
    page.reload()
    load_lazily(page)
    expect(page.locator("body")).to_have_attribute("data-word", "new")


def test_a_page_whose_version_has_gone_loads_again(start_server, visit, game, tmp_path):
    server = start_server(env={"PLAYHALL_GAMES": "mine,chat", "PYTHONPATH": str(tmp_path)})
    page = visit(server, "Ada", path="/tictactoe/").page
    version = page.locator("link[rel=icon]").get_attribute("href").split("/")[2]
    page.expected_errors.append("404")
    page.route(f"**/static/{version}/**", lambda route: route.fulfill(status=404))

    edit(game / "lazy.js", "old", "new")
    with page.expect_navigation():
        load_lazily(page)
    load_lazily(page)
    expect(page.locator("body")).to_have_attribute("data-word", "new")


def test_the_socket_that_opens_before_the_modules_carries_the_game_and_its_player(server, visit):
    ada = visit(server, "Ada")
    canvas = server.request("POST", "/game/", json={"private": True}).json()["id"]
    sockets = []
    ada.page.on("websocket", lambda socket: sockets.append(socket.url))

    ada.page.goto(f"{server.url}/r/{canvas}?lang=en")
    expect(ada.page.locator("#roster")).to_contain_text("Ada")
    expect(ada.page.locator("#connection")).to_have_attribute("data-state", "online")
    assert len(sockets) == 2  # and the chat's
    assert not any(canvas in url for url in sockets)
