"""An account's seat outlasts its connection and the process, and nobody's absence stalls a game."""

import pytest

from tests.hangman.contract.players import new_game, start, take_turns
from tests.harness.accounts import bearer, cookie, new_account


def progress(state):
    return state["guessedCharacters"], state["currentWordState"], state["hangmanState"]


def test_a_reload_brings_back_the_seat_and_every_guess(any_server, player, wire):
    game, account = new_game(any_server), new_account(any_server, "Bob 🐺")
    ada, bob = player(), player(wire, account)
    start(game, ada, bob)
    take_turns("OAF", ada, bob)

    bob.client.close()
    ada.client.take("roster", lambda roster: roster["players"][-1]["away"])
    reloaded = player(wire, account)
    state = reloaded.join(game["name"])

    assert reloaded.client.received("accepted") == [{"name": "Bob 🐺", "id": bob.id}]
    assert progress(state) == (["O", "A", "F"], "F OO ", 1)
    assert state["currentGuesser"] == bob.id
    take_turns("L", reloaded, ada)


def test_every_tab_has_the_same_seat_however_it_shows_the_account(any_server, player):
    game, account = new_game(any_server, playerCount=1), new_account(any_server)
    first, uuid = player(account=account), account["uuid"]
    start(game, first)
    take_turns("O", first)
    tabs = [
        player(headers=bearer(uuid)),
        player(headers=cookie(uuid, any_server.url)),
        player("npm-websocket", auth={"uuid": uuid}),
    ]

    for tab in tabs:
        assert progress(tab.join(game["id"])) == (["O"], "  OO ", 0)
        assert tab.id == first.id
    take_turns("AF", first, *tabs)
    first.client.close()
    take_turns("BLC", *tabs)


@pytest.mark.parametrize("kind", ["eventlet", "flask"])
def test_every_acknowledged_guess_is_back_after_sigkill(start_server, player_on, kind):
    server = start_server(kind)
    game, accounts = new_game(server), [new_account(server), new_account(server)]
    wires = list(zip(("npm-websocket", "binary"), accounts, strict=True))
    ada, bob = (player_on(server, *wire) for wire in wires)
    start(game, ada, bob)
    take_turns("OA", ada, bob)
    assert ada.client.call("make-guess", {"character": "F"})["ok"]

    server.kill()
    server.start()

    returned = [player_on(server, *wire) for wire in wires]
    for before, after in zip((ada, bob), returned, strict=True):
        state = after.join(game["name"])
        assert progress(state) == (["O", "A", "F"], "F OO ", 1)
        assert (after.id, state["currentGuesser"]) == (before.id, bob.id)
    take_turns("L", *reversed(returned))


def test_a_guests_seat_ends_with_its_socket_and_play_goes_on(any_server, player, wire):
    guest, ada, bob = player(wire), player(), player()
    start(new_game(any_server, playerCount=3), guest, ada, bob)

    guest.client.close()

    for each in (ada, bob):
        assert each.client.take("player-leave") == {"id": guest.id}
        assert each.hear("player-guessing") == [{"id": ada.id}]
    take_turns("OA", ada, bob)


@pytest.mark.parametrize("kind", ["eventlet", "flask"])
def test_an_absent_account_misses_its_turn_with_a_timer_or_without(start_server, player_on, kind):
    server = start_server(kind, {"PLAYHALL_LIMIT_AWAY_SECONDS": "1"})
    tables = [(player_on(server, account=new_account(server)), player_on(server)) for _ in range(2)]
    for seconds, (absent, ada) in zip((0, 3600), tables, strict=True):
        start(new_game(server, turnSeconds=seconds), absent, ada)
        absent.client.close()

    for absent, ada in tables:
        assert ada.hear("turn-missed", "player-guessing") == [{"id": absent.id}, {"id": ada.id}]
        ada.guess("O")
    for absent, ada in tables:
        ada.hear("guess", "word-status", "player-guessing")
        assert ada.hear("turn-missed", "player-guessing") == [{"id": absent.id}, {"id": ada.id}]
