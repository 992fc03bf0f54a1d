from uuid import uuid4

import pytest
from playwright.sync_api import expect

from tests.hangman.browser.pages import Player


@pytest.fixture
def new_game(server):
    """`new_game(**options)`: the path of an untimed game for two, whose word is OX."""

    def new_game(on=server, **options) -> str:
        usual = {"name": uuid4().hex, "playerCount": 2, "words": ["ox"], "turnSeconds": 0}
        made = on.request("POST", "/hangman/game/", json=usual | options)
        return f"/hangman/{made.json()['id']}"

    return new_game


@pytest.fixture
def arrive(server, visit):
    """`arrive(name, path, **context_options)`: a player whose page has settled."""

    def arrive(name: str, path: str = "/hangman/", on=server, **options) -> Player:
        player = Player(visit(on, name, path=path, **options).page)
        expect(player.page.locator(".curtain-loading")).to_be_hidden()
        return player

    return arrive
