"""The list of blocked words, as a teacher pastes it."""

import re
from typing import Any

from marshmallow import ValidationError, fields

from playhall.names import is_visible, name_key
from playhall.phrases import Phrase
from playhall.schemas import Text
from playhall.slices import sliced

MOST_WORDS, WORD_LENGTH = 5000, 64
_SEPARATOR = re.compile(r"[,;\t\r\n\u2028\u2029\u060c\uff0c\u3001]")
_BULLET = re.compile(r"^(?:[-*•]|\d+[.)]) ")


class PastedWords(fields.Field[list[str]]):
    """Text, or a list of texts. Blanks, bullets, quotes and repeats are dropped."""

    _word = Text(WORD_LENGTH)

    def __init__(self, **options: Any) -> None:
        """The options are a field's."""
        shapes = [{"type": "array", "items": {"type": "string"}}, {"type": "string"}]
        super().__init__(metadata={"oneOf": shapes}, **options)

    def _deserialize(self, value: object, *_: object, **__: object) -> list[str]:
        texts: list[Any] = value if isinstance(value, list) else [value]
        if not all(isinstance(text, str) for text in texts):
            raise ValidationError(Phrase("Give the words as a list, or as text."))
        found: dict[str, str] = {}
        for entry in sliced(_SEPARATOR.split("\n".join(texts)), 16):
            if is_visible(word := _BULLET.sub("", " ".join(entry.split())).strip('"“”«»\ufeff ')):
                word = self._checked(word)
                found.setdefault(name_key(word), word)
            if len(found) > MOST_WORDS:
                raise ValidationError(Phrase("Give at most {most} words.", most=MOST_WORDS))
        return list(found.values())

    def _checked(self, word: str) -> str:
        if len(word) > WORD_LENGTH:
            raise ValidationError(
                Phrase(
                    "“{start}…” is too long. Put commas or line breaks between the words.",
                    start=word[:20].encode(errors="replace").decode(),
                )
            )
        return self._word.deserialize(word)
