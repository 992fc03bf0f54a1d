"""What a canvas is made with for its game alone. No player is sent any of it."""

import re
from typing import Any

from marshmallow import ValidationError, fields

from pixelsmash.modes.sketch.game import CHOICES
from pixelsmash.modes.sketch.words import BLANK, LANGUAGES, letter_places, plain
from playhall.phrases import Phrase
from playhall.schemas import Choice, Schema, Text, WholeNumber
from playhall.slices import sliced

MOST_WORDS, WORD_LENGTH = 1000, 30
_SEPARATOR = re.compile(r"[,;\t\r\n\u2028\uff0c\u3001]")
_BULLET = re.compile(r"^\s*(?:[-*•]\s|\d+[.)]\s)")


class Words(fields.Field[list[str]]):
    """A list, or text as people paste it. Blanks, bullets, quotes and repeats are dropped."""

    _word = Text(WORD_LENGTH)

    def __init__(self, **options: Any) -> None:
        """The options are a field's."""
        shapes = [{"type": "array", "items": {"type": "string"}}, {"type": "string"}]
        super().__init__(metadata={"oneOf": shapes}, **options)

    def _deserialize(self, value: object, *_: object, **__: object) -> list[str]:
        entries = _SEPARATOR.split(value) if isinstance(value, str) else value
        if not isinstance(entries, list) or not all(isinstance(each, str) for each in entries):
            raise ValidationError(Phrase("Give a list of words, or text with one on each line."))
        found: dict[str, str] = {}
        for entry in filter(str.strip, sliced(entries, 16)):
            if word := self._read(entry):
                found.setdefault(plain(word), word)
            if len(found) > MOST_WORDS:
                break
        if found and not CHOICES <= len(found) <= MOST_WORDS:
            raise ValidationError(
                Phrase(
                    "Give {least} to {most} different words, with commas or line breaks between.",
                    least=CHOICES,
                    most=MOST_WORDS,
                )
            )
        return list(found.values())

    def _read(self, entry: str) -> str | None:
        word = " ".join(_BULLET.sub("", entry).replace(BLANK, " ").split()).strip('"“”«»\ufeff ')
        if len(word) > WORD_LENGTH:
            raise ValidationError(
                Phrase(
                    "“{word}…” is too long. A word has at most {most} characters.",
                    word=word[:WORD_LENGTH].encode(errors="replace").decode(),
                    most=WORD_LENGTH,
                )
            )
        # One with no letter could be neither hidden nor guessed.
        return self._word.deserialize(word) if letter_places(word) and plain(word) else None


class SetupSchema(Schema):
    """Sketch's ``words``, or the ``language`` of its own; its ``rounds``; a turn's ``seconds``."""

    words = Words()
    language = Choice(LANGUAGES)
    rounds = WholeNumber(1, 10, as_text=True)
    seconds = WholeNumber(20, 300, as_text=True)
