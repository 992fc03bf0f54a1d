"""Scripted players of hosted games. They know only what a player's socket is sent."""

import itertools
import math
from collections.abc import Callable
from functools import partial
from typing import Any

from tests.harness.accounts import new_account
from tests.harness.waiting import wait_until
from tests.pixelsmash.contract.canvases import Canvas, paint, pixel

Cell = tuple[int, int]
NEW_ROUND, LAMP = (0, 0), (1, 0)


class Player:
    def __init__(self, canvas: Canvas, connect: Callable[..., Any], name: str) -> None:
        self.name = name
        uuid = new_account(canvas.server, name)["uuid"]
        self._join = partial(canvas.join, connect, auth={"uuid": uuid})
        self.client = self._join()

    def rejoin(self) -> None:
        self.client = self._join()

    @property
    def state(self) -> dict[str, Any]:
        return self.client.received("game-state")[-1]

    @property
    def placard(self) -> dict[str, Any]:
        return self.state["placard"] or {}

    @property
    def scores(self) -> dict[str, int]:
        return {row["name"]: row["points"] for row in self.placard["scores"] if row["points"]}

    @property
    def field(self) -> dict[Cell, int]:
        """The colours of all but the control pixels."""
        rows = self.state["pixels"][1 if self.placard.get("controls") else 0 :]
        return {(cell["x"], cell["y"]): cell["state"]["color"] for row in rows for cell in row}

    def at(self, cell: Cell) -> dict[str, Any]:
        return self.state["pixels"][cell[1]][cell[0]]["state"]

    def click(self, *cells: Cell) -> None:
        paint(self.client, *(pixel(x, y, 1) for x, y in cells))

    def probe(self, cell: Cell) -> int:
        """Click, and give the colour that the host answers with, however briefly."""
        self.click(cell)
        x, y = cell
        answered = self.client.take(
            "game-state", lambda state: state["pixels"][y][x]["state"]["owner"] == self.client.sid
        )
        return answered["pixels"][y][x]["state"]["color"]

    def hear(self, words: str) -> dict[str, Any]:
        return self.client.take("chat", lambda line: words in line["message"])

    def hear_winner(self) -> dict[str, Any]:
        return self.client.take("chat", lambda line: "winner" in line)

    def await_round(self, number: int) -> None:
        wait_until(lambda: self.placard.get("round") == number, f"round {number}")


def two_players(canvas: Canvas, open_client) -> list[Player]:
    """Ann on npm's client and Bob on Python's, once the game has begun."""
    players = [
        Player(canvas, partial(open_client, canvas.server.url, library), name)
        for name, library in (("Ann", "npm"), ("Bob", "python"))
    ]
    for player in players:
        player.await_round(1)
    return players


def deduce(
    players: list[Player], places: list[Cell], hint: Callable[[Cell, Cell], int], found: int
) -> Player:
    """Take turns at places that fit every `hint(guess, answer)` so far. Gives the finder."""
    turns = itertools.cycle(players)
    while places:
        player, guess = next(turns), places[len(places) // 2]
        if (color := player.probe(guess)) == found:
            return player
        places = [place for place in places if hint(guess, place) == color]
    raise AssertionError("No place fits all the hints")


def play_treasure(players: list[Player]) -> Player:
    """The tutorial's game."""

    def hint(guess: Cell, gold: Cell) -> int:
        return 3 + sum(math.dist(guess, gold) > limit for limit in (0, 3, 8))

    return deduce(players, list(players[0].field), hint, found=3)
