"""Until the end, what a guesser or a spectator receives does not depend on the hidden letters."""

import json

import pytest

from tests.hangman.contract.players import new_game
from tests.harness.accounts import bearer, new_account

# The guesses below cannot tell these apart.
WORDS = ("FLOOD", "SPOOK")


class Outsiders:
    """A guesser and a spectator in each encoding, and all that they can ask for."""

    def __init__(self, server, player, accounts, game):
        self._server, self._player, self._accounts, self._game = server, player, accounts, game
        self.everyone = []

    def arrive(self):
        """Connect afresh, and return the guessers."""
        wires = ("binary", "npm-websocket")
        spectators = [self._player(wire) for wire in wires]
        guessers = [self._player(*pair) for pair in zip(wires, self._accounts, strict=True)]
        for spectator in spectators:
            spectator.watch(self._game["id"])
        for guesser in guessers:
            guesser.join(self._game["id"])
        self.everyone += spectators + guessers
        return guessers

    def seen(self):
        heard = [each.transcript() for each in self.everyone]
        room = f"/api/rooms/{self._game['id']}"
        listing = f"/api/rooms?name={self._game['name']}"
        paths = (f"/hangman/game/{self._game['id']}", listing, room, f"{room}/replay")
        answers = [
            self._server.request("GET", path, headers=headers).json()
            for path in paths
            for headers in ({}, bearer(self._accounts[0]["uuid"]))
        ]
        return json.dumps([heard, answers], indent=1).replace(self._game["id"], "<id>")


@pytest.mark.parametrize("has_setter", [False, True], ids=["list", "setter"])
def test_changing_the_word_changes_nothing_that_outsiders_see(any_server, player, has_setter):
    teacher, *accounts = (new_account(any_server) for _ in range(3))

    def seen_with(word):
        options = {"setter": True, "playerCount": 3} if has_setter else {"words": [word]}
        game = new_game(any_server, teacher, name=f"Secret {teacher['id']}", **options)
        outsiders = Outsiders(any_server, player, accounts, game)
        if has_setter:
            setter = player(account=teacher)
            setter.join(game["id"])
        ada, bob = outsiders.arrive()
        if has_setter:
            setter.client.emit("set-word", {"word": word.lower()})
            assert setter.client.take("word") == {"word": word}

        def guess(letters):
            for guesser, letter in zip((ada, bob) * 2, letters, strict=False):
                guesser.await_turn()
                guesser.guess(letter)
            ada.client.take("guess", lambda guess: guess["guessedCharacter"] == letters[-1])

        guess("OZ")
        outsiders.arrive()
        seen = outsiders.seen()
        assert word not in seen.upper()

        guess(word.replace("O", ""))
        for each in outsiders.everyone:
            assert each.client.take("word") == {"word": word}
        replay = any_server.request("GET", f"/api/rooms/{game['id']}/replay").json()
        shown = [word in json.dumps(step) for step in replay["steps"]]
        assert shown.index(True) == len(shown) - 1
        return seen

    assert seen_with(WORDS[0]) == seen_with(WORDS[1])
