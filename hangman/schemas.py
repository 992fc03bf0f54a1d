"""The options of a new game, and words."""

from typing import Any

from marshmallow import ValidationError, fields, post_load, validates_schema

from hangman.rules import letters
from hangman.rules.game import MOST_PLAYERS
from hangman.words.files import MOST_WORDS
from playhall.phrases import Phrase
from playhall.schemas import ROOM_NAME_LENGTH, Choice, Flag, Schema, Several, Text, WholeNumber

DIFFICULTIES = ("easy", "medium", "hard")


class Word(fields.String):
    """A word or phrase that can be played, made tidy."""

    def _deserialize(self, value: object, *_: object, **__: object) -> str:
        is_sane = isinstance(value, str) and len(value) <= 10 * letters.LONGEST_WORD
        if not is_sane or not letters.is_playable(word := letters.tidy(str(value))):
            raise ValidationError(
                Phrase(
                    "Use a word or phrase in Latin letters, of up to {most} characters.",
                    most=letters.LONGEST_WORD,
                )
            )
        return word


class SetWordSchema(Schema):
    """A setter's choice."""

    word = Word(required=True)


class NewGameSchema(Schema):
    """``playerCount`` includes a setter and the ``bots``."""

    name = Text(ROOM_NAME_LENGTH, required=True)
    player_count = WholeNumber(1, MOST_PLAYERS, as_text=True, data_key="playerCount", required=True)
    language = Choice(letters.ALPHABETS, load_default="en")
    difficulty = Choice(DIFFICULTIES, load_default="medium")
    words = Several(Word(), MOST_WORDS, load_default=None)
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
    def _drop_repeats(self, data: dict[str, Any], **_: object) -> dict[str, Any]:
        return data | {"words": data["words"] and list(dict.fromkeys(data["words"]))}
