"""Whole games, in the documented order, with both encodings in one room."""

import pytest

from tests.hangman.contract.players import MISSES, WORD, new_game, start, take_turns


def test_a_joiner_is_seated_and_shown_the_room_and_the_others_are_told(any_server, player, wire):
    game = new_game(any_server, playerCount=3)
    ada, bob = player(), player(wire)
    ada.join(game["id"])

    state = bob.join(game["name"].upper())

    seats = [each.client.received("accepted")[0] for each in (ada, bob)]
    assert all(seat["name"] for seat in seats)
    assert state == {
        "hangmanState": 0,
        "guessedCharacters": [],
        "currentWordState": "     ",
        "players": seats,
        "currentGuesser": None,
    } | ({} if wire == "binary" else {"playerCount": 3})
    assert ada.client.take("player-join", lambda seat: seat["id"] == bob.id) == seats[1]
    assert bob.client.take("room") == {
        "roomId": game["id"],
        "name": game["name"],
        "playerCount": 3,
        "language": "en",
        "turnSeconds": 0,
        "round": game["round"],
        "phase": "WAITING",
        "setter": None,
        "creator": None,
    }
    guest = {"accountId": None, "bot": False, "away": False, "points": 0}
    assert bob.client.take("roster") == {"players": [seat | guest for seat in seats]}
    assert bob.client.take("time-left") == {"milliseconds": None}


@pytest.mark.parametrize("library", ["npm-polling", "python-websocket"])
def test_a_binary_and_a_socketio_client_win_together(any_server, player, library):
    ada, bob = player(), player(library)
    start(new_game(any_server), ada, bob)
    take_turns("OAFL", ada, bob)

    ada.guess("d")

    for each in (ada, bob):
        assert each.hear("guess", "word-status", "game-complete", "word") == [
            {"guessedCharacter": "D", "correct": True},
            {"wordState": WORD},
            {"winnerTeam": "GUESSERS", "guesses": 5},
            {"word": WORD},
        ]
        states = [status["wordState"] for status in each.client.received("word-status")]
        assert states == ["  OO ", "F OO ", "FLOO ", "FLOOD"]


@pytest.mark.parametrize("library", ["npm-websocket", "python-polling"])
def test_they_lose_together_and_the_other_starts_the_rematch(any_server, player, library):
    ada, bob = player(library), player()
    start(new_game(any_server), ada, bob)
    take_turns(MISSES[:6], ada, bob)

    ada.guess(MISSES[6])

    for each in (ada, bob):
        assert each.hear("guess", "hangman-state", "game-complete", "word")[1:] == [
            {"hangmanState": 7},
            {"winnerTeam": "COMPUTER", "guesses": 7},
            {"word": WORD},
        ]
    ada.client.emit("rematch")
    for each in (ada, bob):
        seat, state, _, guesser = each.hear(
            "accepted", "synchronise", "game-started", "player-guessing"
        )
        assert (seat["id"], state["guessedCharacters"], guesser["id"]) == (each.id, [], bob.id)


def test_a_guess_out_of_turn_or_repeated_costs_nothing(any_server, player, wire):
    ada, bob = player(), player(wire)
    start(new_game(any_server), ada, bob)
    bob.guess("F")
    assert bob.refusal() == "NOT_YOUR_TURN"
    take_turns("A", ada, bob)

    bob.guess("á")

    assert bob.refusal() == "ALREADY_GUESSED"
    take_turns("B", bob, ada)
    assert bob.client.received("hangman-state")[-1] == {"hangmanState": 2}


def test_23_fill_a_room_and_the_24th_is_told_that_it_is_full(any_server, player):
    game = new_game(any_server, playerCount=23)
    players = [player("npm-websocket" if seat % 2 else "binary") for seat in range(23)]
    start(game, *players)
    assert len({each.id for each in players}) == 23
    assert len(players[-1].client.received("synchronise")[0]["players"]) == 23

    for late in (player(), player("npm-websocket")):
        late.client.emit("join", {"roomCode": game["name"]})
        assert late.hear("kick") == [{"message": "GAME_FULL"}]
    take_turns("AO", *players)


def test_a_client_that_named_no_game_may_try_again(any_server, player, wire):
    ada = player(wire)
    ada.client.emit("join", {"roomCode": "No such game"})
    assert ada.hear("kick") == [{"message": "NO_GAME_FOUND"}]
    ada.join(new_game(any_server)["name"])


def test_one_person_plays_a_round_of_turns_with_computer_players(any_server, player):
    ada = player()
    ada.join(new_game(any_server, playerCount=3, bots=2)["id"])
    bots = [seat["id"] for seat in ada.client.take("roster")["players"] if seat["bot"]]
    assert ada.client.take("player-guessing") == {"id": ada.id}

    ada.guess("Q")

    assert [ada.client.take("player-guessing")["id"] for _ in range(3)] == [*bots, ada.id]
    assert len({guess["guessedCharacter"] for guess in ada.client.received("guess")}) == 3
