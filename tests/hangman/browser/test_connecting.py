"""A seat outlives its page, its socket and its server."""

from playwright.sync_api import expect

from tests.hangman.browser.pages import Player, take_turns
from tests.harness.browser_fixtures import SERVER_AWAY

# Every WebSocket goes to a path that the server does not upgrade, as behind a strict proxy.
BLOCK_WEBSOCKETS = """window.WebSocket = class extends WebSocket {
    constructor() { super(`ws://${location.host}/healthz`); }
}"""


def test_a_reload_and_a_second_tab_keep_the_seat_and_another_player_gets_their_own(
    new_game, arrive
):
    ada = arrive("Ada", new_game())
    other = Player(ada.another_tab(ada.page.url).page)
    expect(other.roster).to_have_count(1)
    other.open_menu()
    other.press("Join as another player")
    ada.guess("O")

    with ada.page.expect_websocket(lambda socket: "/hangman/ws" in socket.url):
        ada.page.reload()
    ada.sees("O.")
    other.guess("Z")
    Player(ada.another_tab(ada.page.url).page).guess("X")
    expect(ada.headline).to_have_text("You win!")


def test_a_player_whose_websockets_are_blocked_plays_with_one_whose_are_not(
    server, new_game, arrive
):
    game = new_game()
    ada, bob = arrive("Ada", game), arrive("Bob")
    bob.page.expected_errors.append("WebSocket")
    bob.page.add_init_script(BLOCK_WEBSOCKETS)
    bob.page.goto(server.url + game)
    take_turns([ada, bob], "OX")
    expect(ada.headline).to_have_text("You win!")
    bob.wait_until_live()


def test_the_page_finds_its_game_again_after_a_crash(start_server, new_game, arrive):
    server = start_server()
    ada = arrive("Ada", new_game(on=server, playerCount=1), on=server)
    ada.page.expected_errors += SERVER_AWAY
    ada.guess("O")
    server.kill()
    expect(ada.connection).to_have_attribute("data-state", "reconnecting")
    server.start()
    ada.wait_until_live()
    ada.guess("X")
    expect(ada.headline).to_have_text("You win!")
