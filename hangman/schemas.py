"""The options of a new game, words, and what the REST routes answer."""

from typing import Any

from marshmallow import ValidationError, fields, post_load, validates_schema

from hangman import letters
from hangman.limits import MOST_WORDS
from hangman.rules.game import MOST_PLAYERS, Stage, Team
from playhall.phrases import Phrase
from playhall.schemas import (
    ROOM_NAME_LENGTH,
    Choice,
    Flag,
    Schema,
    Several,
    Text,
    WholeNumber,
    described,
)
from playhall.slices import sliced
from playhall.web import RefusalSchema

DIFFICULTIES = ("easy", "medium", "hard")


class Word(fields.String):
    """A word or phrase that can be played, made tidy."""

    def _deserialize(self, value: object, *_: object, **__: object) -> str:
        if isinstance(value, str) and (word := letters.read_word(value)):
            return word
        raise ValidationError(letters.UNPLAYABLE)


class Words(Several):
    """A list of them. Only the whole of it shows whether it is Turkish."""

    def _deserialize(self, value: Any, *arguments: Any, **options: Any) -> list[Any]:
        words = super()._deserialize(value, *arguments, **options)
        return (
            [letters.tidy(w, turkish=True) for w in sliced(value, 32)]
            if letters.is_turkish(value)
            else words
        )


class NewGameSchema(Schema):
    """``playerCount`` includes a setter and the ``bots``."""

    name = Text(ROOM_NAME_LENGTH, required=True)
    player_count = WholeNumber(1, MOST_PLAYERS, as_text=True, data_key="playerCount", required=True)
    language = Choice(letters.ALPHABETS, load_default="en")
    difficulty = Choice(DIFFICULTIES, load_default="medium")
    words = Words(Word(), MOST_WORDS, load_default=None)
    setter = Flag(load_default=False)
    bots = WholeNumber(0, MOST_PLAYERS - 1, as_text=True, load_default=0)
    turn_seconds = WholeNumber(0, 3600, as_text=True, data_key="turnSeconds", load_default=30)
    private = Flag(load_default=False)

    @validates_schema
    def _leave_room_to_play(self, data: dict[str, Any], **_: object) -> None:
        if data["words"] == []:
            raise ValidationError(Phrase("Give at least one word, or leave this out."), "words")
        if data["bots"] >= data["player_count"]:
            problem = Phrase("Computer players count as players. Keep a seat for a person.")
            raise ValidationError(problem, "bots")
        if data["setter"] and data["player_count"] < 2:
            problem = Phrase("The setter counts as a player. Add a seat for a guesser.")
            raise ValidationError(problem, "setter")

    @post_load
    def _add_keyboard(self, data: dict[str, Any], **_: object) -> dict[str, Any]:
        if not data["words"]:
            return data
        words = list(dict.fromkeys(data["words"]))
        return data | {"words": words, "keyboard": letters.keyboard_for(words, data["language"])}


class HangmanPlayerSchema(Schema):
    """``id`` is the seat's number."""

    id = fields.Integer(required=True)
    name = fields.String(required=True)


_whole, _text = fields.Integer, fields.String
HangmanGameSchema = Schema.from_dict(
    {
        **{name: _text(required=True) for name in ("id", "name")},
        "language": Choice(letters.ALPHABETS, required=True),
        "difficulty": Choice(DIFFICULTIES, required=True),
        "phase": Choice([stage.value for stage in Stage], required=True),
        **{name: _whole(required=True) for name in ("playerCount", "turnSeconds", "round")},
        "private": fields.Boolean(required=True),
        "players": fields.List(fields.Nested(HangmanPlayerSchema), required=True),
        "hangmanState": _whole(required=True, metadata=described("Wrong guesses, 0 to 7.")),
        "keys": _text(required=True, metadata=described("The letters that can be guessed.")),
        "guessedCharacters": fields.List(_text(), required=True),
        "wrongCharacters": fields.List(_text(), required=True),
        "currentWordState": _text(
            required=True, metadata=described("A hidden letter is a space, and a gap is `/`.")
        ),
        "currentGuesser": _whole(required=True, allow_none=True),
        "setter": _whole(required=True, allow_none=True),
        "points": fields.Dict(
            values=_whole(), required=True, metadata=described("Letters revealed, by player's id.")
        ),
        "winnerTeam": Choice([team.value for team in Team], required=True, allow_none=True),
        "guesses": _whole(required=True),
    },
    name="HangmanGameSchema",
)


class InvalidFieldSchema(Schema):
    """A field's first problem. ``body`` stands for the whole."""

    field_name = fields.String(required=True, data_key="fieldName")
    reason = fields.String(required=True)


class InvalidFieldsSchema(RefusalSchema):
    """A 400 under ``/hangman``."""

    invalid_fields = fields.List(
        fields.Nested(InvalidFieldSchema), required=True, data_key="invalidFields"
    )
