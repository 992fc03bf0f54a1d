"""The REST routes under ``/hangman``."""

from typing import Any

from flask import Response, jsonify, request
from marshmallow import fields

from hangman import bots, wire
from hangman.schemas import NewGameSchema
from hangman.words.files import read_word_list
from playhall.accounts.credentials import identify
from playhall.hall import current_hall
from playhall.languages import known_language
from playhall.phrases import Phrase
from playhall.refusals import Code, Refusal
from playhall.rooms.directory import NAME_IN_USE, Room
from playhall.schemas import Schema, invalid
from playhall.turns.model import Json
from playhall.turns.runner import Runner
from playhall.web.api import Blueprint, whole_body
from playhall.web.errors import answer_error

GAME = "hangman"

blueprint = Blueprint(GAME, __name__, url_prefix="/hangman")

_whole, _text = fields.Integer, fields.String
GameSchema = Schema.from_dict(
    {
        **{
            name: _text(required=True) for name in ("id", "name", "language", "difficulty", "phase")
        },
        **{name: _whole(required=True) for name in ("playerCount", "turnSeconds", "round")},
        "private": fields.Boolean(required=True),
        "players": fields.List(fields.Dict(), required=True),
        "hangmanState": _whole(required=True),
        "guessedCharacters": fields.List(_text(), required=True),
        "currentWordState": _text(required=True),
        "currentGuesser": _whole(required=True, allow_none=True),
        "setter": _whole(required=True, allow_none=True),
        "points": fields.Dict(required=True),
        "winnerTeam": _text(required=True, allow_none=True),
        "guesses": _whole(required=True),
    },
    name="HangmanGameSchema",
)


class WordListSchema(Schema):
    """``skipped`` is ``[{text, reason}]``."""

    words = fields.List(fields.String(), required=True)
    skipped = fields.List(fields.Dict(), required=True)


@blueprint.post("/game/")
@blueprint.body(NewGameSchema)
@blueprint.answer(200, GameSchema)
def create(options: dict[str, Any]) -> Json:
    """Make a game."""
    hall = current_hall()
    creator = identify(hall.accounts, request)
    hall.rates.spend(("rooms", request.remote_addr), hall.settings.limits.rooms_per_minute)
    name, private, levels = (
        options.pop("name"),
        options.pop("private"),
        [bots.LEVEL] * options.pop("bots"),
    )
    try:
        room = _runner().create(name, options, creator=creator, private=private, bots=levels)
    except Refusal as refusal:
        if refusal.code == NAME_IN_USE:
            refusal.errors = {"name": [refusal.message]}
        raise
    return _shown(room)


@blueprint.get("/game/")
@blueprint.answer(200, GameSchema)
def read_nameless() -> Json:
    """Refuse: a game's name is missing."""
    raise invalid({"name": [Phrase("Put it after /hangman/game/. /api/rooms lists open games.")]})


@blueprint.get("/game/<path:name>")
@blueprint.answer(200, GameSchema)
def read(name: str) -> Json:
    """Read a game, by its name or its id."""
    room = _runner().find(name) or _runner().find(name.removesuffix("/"))
    if room is None:
        raise Refusal(Code.NOT_FOUND, "There is no such game. Check its name, or make one.")
    return _shown(room)


@blueprint.post("/wordlists")
@blueprint.answer(200, WordListSchema)
def read_words() -> Json:
    """Read the words in a file, which is the body. Nothing is stored."""
    data = whole_body()
    if request.mimetype == "multipart/form-data" and request.files:
        data = next(iter(request.files.values())).read()
    found = read_word_list(data)
    translate, language = (
        current_hall().catalogs.translate,
        known_language(request.args.get("lang")),
    )
    skipped = [{"text": s.text, "reason": translate(s.reason, language)} for s in found.skipped]
    return {"words": found.words, "skipped": skipped}


@blueprint.errorhandler(Refusal)
def _add_invalid_fields(refusal: Refusal) -> Response:
    response = answer_error(refusal)
    if response.status_code != 400 or not response.is_json:
        return response
    body = response.get_json()
    errors = body.get("errors") or {"_schema": body["message"]}
    body["invalidFields"] = [
        {"fieldName": "body" if name == "_schema" else name, "reason": _first(problems)}
        for name, problems in errors.items()
    ]
    response.set_data(jsonify(body).get_data())
    return response


def _first(problems: Any) -> str:
    while not isinstance(problems, str):
        problems = next(iter(problems.values() if isinstance(problems, dict) else problems))
    return problems


def _runner() -> Runner[Any]:
    return current_hall().runners[GAME]


def _shown(room: Room) -> Json:
    sight = _runner().look(room)
    own = {"id": room.id, "name": room.name, "private": room.private, "round": sight.round}
    return sight.view | own | {"players": wire.players(sight)}
