"""What a page is told of a game, and the page that a game gets."""

import json
import math
from dataclasses import dataclass, replace
from enum import Enum
from typing import Annotated

import msgspec
import pytest
from marshmallow import fields

from playhall.kit.commands import Commands
from playhall.kit.description import describe
from playhall.kit.served import ServedGame, served_games
from playhall.schemas import Schema, WholeNumber
from tests.playhall.games.pageless import auction, mirror


class Suit(Enum):
    HEARTS = "hearts"


class Odd:
    pass


@dataclass
class Tree:
    branches: "list[Tree]"
    odd: Odd
    size: Annotated[int, msgspec.Meta(ge=1)]
    suit: Suit = Suit.HEARTS


class EndlessSchema(Schema):
    inner = fields.Nested(lambda: EndlessSchema())  # noqa: PLW0108


@pytest.fixture
def games():
    return ("tests.playhall.games.pageless",)


def described(game=auction.GAME, commands=None, options=None):
    none = Commands({}, 100)
    return describe(ServedGame(game, "", Commands(commands or {}, 100), none, options or {}, ()))


def test_a_game_is_described_with_its_players_levels_commands_and_options(memory):
    amount = {"type": "integer", "minimum": 0, "maximum": 30}
    bid = {"type": "object", "properties": {"amount": amount}, "required": ["amount"]}
    assert describe(served_games(memory.hall)["auction"]) == {
        "name": "auction",
        "title": "Auction",
        "players": {"fewest": 3, "most": 6},
        "levels": ["easy"],
        "usualLevel": "easy",
        "hearsChat": False,
        "commands": {"bid": {"title": "Bid", **bid}},
        "options": {"lots": {"type": "integer", "default": 5, "minimum": 1, "maximum": 9}},
    }


def test_a_schema_is_described_as_a_dataclass_is(memory):
    released = describe(served_games(memory.hall)["released"])
    square = {"type": "integer", "minimum": 0, "maximum": 8}
    assert released["commands"]["place"]["properties"] == {"square": square}
    assert released["commands"]["place"]["required"] == ["square"]
    assert released["players"] is None


def test_players_that_differ_by_room_are_not_given():
    assert described(replace(auction.GAME, players=lambda _: (2, 4)))["players"] is None


def test_nested_types_are_written_out():
    order = described(commands={"order": mirror.Order})["commands"]["order"]
    assert order["properties"]["spot"]["properties"]["y"] == {"type": "integer", "default": 2}
    assert "$ref" not in json.dumps(order)


def test_what_cannot_be_described_allows_any_value():
    commands = described(commands={"tree": Tree, "endless": EndlessSchema})["commands"]
    assert commands["endless"] == {}
    assert commands["tree"]["properties"] == {
        "branches": {"type": "array", "items": {}},
        "odd": {"title": "Odd"},
        "size": {"type": "integer", "minimum": 1},
        "suit": {"title": "Suit", "enum": ["hearts"], "default": "hearts"},
    }


def test_options_go_by_their_names_on_the_wire_and_are_strict_json():
    options = {
        "turn_seconds": WholeNumber(1, 5, data_key="turnSeconds"),
        "limit": fields.Float(load_default=math.inf),
        "odd": fields.Raw(load_default=Odd()),
    }
    shown = described(options=options)["options"]
    assert json.loads(json.dumps(shown, allow_nan=False)).keys() == {"turnSeconds", "limit", "odd"}


@pytest.mark.parametrize(
    ("game", "script"),
    [("auction", "playhall/plain"), ("lists", "playhall/plain"), ("paged", "paged")],
)
def test_a_game_gets_the_plain_page_unless_it_has_its_own(memory, ada, game, script):
    room = ada.request("POST", f"/{game}/rooms", name="Lunch").json["id"]
    for path in (f"/{game}/", f"/{game}/{room}"):
        assert f'{script.replace("/", ":")}:app.js"></script>' in memory.http.get(path).text


def test_a_game_with_its_own_protocol_and_no_page_says_so(memory):
    assert describe(served_games(memory.hall)["wired"])["commands"] is None
    page = memory.http.get("/wired/")
    assert (page.status_code, "Wired has no page" in page.text) == (200, True)
    assert "Wired no tiene página" in memory.http.get("/wired/?lang=es").text


@pytest.mark.parametrize("text", ["{", "[1]", 5, '{"lots": "2"}'])
def test_a_forms_options_that_are_wrong_are_refused(ada, text):
    answer = ada.request("POST", "/auction/rooms", name="Lunch", **{"$options": text})
    assert (answer.status_code, answer.json["code"]) == (400, "INVALID")
