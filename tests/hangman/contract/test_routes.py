"""Making and finding games over REST."""

import pytest

from tests.hangman.contract.players import new_game, start
from tests.harness.refusals import http_refusal


def invalid_fields(server, body):
    response = server.request("POST", "/hangman/game/", json=body)
    assert http_refusal(response)[0] == 400
    fields = response.json()["invalidFields"]
    assert all(isinstance(field["reason"], str) and field["reason"] for field in fields)
    return sorted(field["fieldName"] for field in fields)


def test_a_game_has_its_defaults_and_is_found_by_name_or_id(any_server):
    body = {"name": "Año 🐺", "playerCount": 23}
    game = any_server.request("POST", "/hangman/game/", json=body).json()

    defaults = {"language": "en", "difficulty": "medium", "turnSeconds": 30, "private": False}
    untouched = {"phase": "WAITING", "players": [], "hangmanState": 0, "guessedCharacters": []}
    assert game.items() >= (body | defaults | untouched).items()
    assert not game.keys() & {"word", "words"}
    for code in (game["id"], "AÑO 🐺"):
        assert any_server.request("GET", f"/hangman/game/{code}").json() == game


def test_a_missing_name_is_400_and_an_unknown_one_404(any_server):
    assert http_refusal(any_server.request("GET", "/hangman/game/")) == (400, "INVALID")
    assert http_refusal(any_server.request("GET", "/hangman/game/nowhere")) == (404, "NOT_FOUND")


@pytest.mark.parametrize(
    "wrong",
    [
        {"name": " "},
        {"playerCount": 0},
        {"playerCount": 24},
        {"words": []},
        {"words": ["FLOOD", 7]},
        {"bots": 2},
        {"language": "xx", "difficulty": "cruel", "turnSeconds": 3601},
    ],
    ids=str,
)
def test_each_invalid_field_is_named(server, wrong):
    assert invalid_fields(server, {"name": "Invalid", "playerCount": 2} | wrong) == sorted(wrong)


def test_a_name_and_a_player_count_are_required(server):
    assert invalid_fields(server, {}) == ["name", "playerCount"]


def test_a_name_is_taken_until_its_game_ends(any_server, player):
    game, ada = new_game(any_server, playerCount=1, words=["OOH"]), player()
    assert invalid_fields(any_server, {"name": game["name"].upper(), "playerCount": 2}) == ["name"]

    start(game, ada)
    for letter in "OH":
        ada.guess(letter)
    ada.client.take("game-complete")

    assert any_server.request("GET", f"/hangman/game/{game['name']}").status_code == 404
    assert any_server.request("GET", f"/hangman/game/{game['id']}").json()["phase"] == "OVER"
    assert new_game(any_server, name=game["name"])["id"] != game["id"]


def test_a_private_game_is_found_by_its_id_alone(any_server, player):
    game, ada = new_game(any_server, private=True), player()
    assert any_server.request("GET", f"/hangman/game/{game['name']}").status_code == 404
    assert game["id"] not in any_server.request("GET", "/api/rooms?game=hangman").text
    ada.client.emit("join", {"roomCode": game["name"]})
    assert ada.hear("kick") == [{"message": "NO_GAME_FOUND"}]
    ada.join(game["id"])
