"""What every game's schemas are built from."""

import unicodedata
from collections.abc import Collection, Mapping
from typing import Any

import marshmallow
import orjson
from marshmallow import ValidationError, fields

from playhall.names import is_visible
from playhall.phrases import Phrase
from playhall.refusals import Code, Refusal
from playhall.slices import give_way, give_way_in_background, utf8

NAME_LENGTH = 32
ROOM_NAME_LENGTH = 64
MESSAGE_LENGTH = 500
KEY_LENGTH = 128
LARGEST_NUMBER = 2**31 - 1
# An empty array is two bytes in a message, and over forty times that in memory.
MOST_CONTAINERS = 400_000
# In one object. A dict grows in steps that cannot be sliced, and the next is at 174,763.
MOST_KEYS = 170_000

_LONG_JSON = 16 * 1024
_OWN_DEPTH = 1024
_SHORT_LIST = 16
_MOST_ERRORS = 100
# Overrides and isolates would let a name reorder the text around it.
_DIRECTION_MARKS = frozenset("\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069")
_NOT_AN_OBJECT: dict[str, Any] = {"type": Phrase("This must be a JSON object.")}
_REQUIRED: dict[str, Any] = {
    "required": Phrase("This is required."),
    "null": Phrase("This cannot be null."),
}


class Schema(marshmallow.Schema):
    """Ignores unknown fields, so that a newer client can talk to an older server."""

    error_messages = _NOT_AN_OBJECT

    class Meta:
        """Options for marshmallow."""

        unknown = marshmallow.EXCLUDE

    def get_attribute(self, obj: Any, attr: str, default: Any) -> Any:
        """See marshmallow. It is asked for each field of an answer, so a long one gives way."""
        give_way_in_background()
        return marshmallow.utils.get_value(obj, attr, default)


class Text(fields.String):
    """What a person typed: trimmed, in NFC, not blank, and with no control characters."""

    default_error_messages = _REQUIRED

    def __init__(self, longest: int, *, lines: bool = False, **options: Any) -> None:
        """With ``lines``, line breaks and tabs are allowed."""
        super().__init__(metadata={"minLength": 1, "maxLength": longest}, **options)
        self._longest = longest
        self._allowed = "\n\r\t" if lines else ""

    def json_schema(self) -> dict[str, Any]:
        """What it takes. A field has this method where its type and ``metadata`` say too little."""
        return {"type": "string", "minLength": 1, "maxLength": self._longest, "pattern": r"\S"}

    def _deserialize(self, value: object, *_: object, **__: object) -> str:
        if not isinstance(value, str):
            raise ValidationError(Phrase("This must be text."))
        text = value.strip()
        # NFC shortens text by a factor of four at most, and is slow on long runs of marks.
        if len(text) <= 4 * self._longest:
            text = unicodedata.normalize("NFC", text)
        if not 0 < len(text) <= self._longest:
            raise ValidationError(Phrase("Use 1 to {most} characters.", most=self._longest))
        if not text.isprintable() and any(is_control(c) and c not in self._allowed for c in text):
            raise ValidationError(Phrase("Leave out control characters."))
        if not is_visible(text):
            raise ValidationError(Phrase("Use at least one character that can be seen."))
        return text


class Verbatim(fields.String):
    """A program's text, kept exactly as sent."""

    default_error_messages = _REQUIRED

    def __init__(self, longest: int, **options: Any) -> None:
        """Accept up to ``longest`` characters, or none."""
        super().__init__(metadata={"maxLength": longest}, **options)
        self._longest = longest

    def _deserialize(self, value: object, *_: object, **__: object) -> str:
        if not isinstance(value, str):
            raise ValidationError(Phrase("This must be text."))
        if len(value) > self._longest:
            raise ValidationError(Phrase("Use at most {most} characters.", most=self._longest))
        return value


class WholeNumber(fields.Integer):
    """An integer within bounds. With ``as_text`` it may be a string, as a form sends it."""

    default_error_messages = _REQUIRED

    def __init__(
        self,
        least: int = -LARGEST_NUMBER,
        most: int = LARGEST_NUMBER,
        *,
        as_text: bool = False,
        **options: Any,
    ) -> None:
        """Accept ``least`` to ``most``, both included."""
        super().__init__(metadata={"minimum": least, "maximum": most}, **options)
        self._least, self._most, self._as_text = least, most, as_text

    def json_schema(self) -> dict[str, Any]:
        """See ``Text``."""
        number = {"type": "integer", "minimum": self._least, "maximum": self._most}
        return or_as_text(number) if self._as_text else number

    def _deserialize(self, value: object, *_: object, **__: object) -> int:
        number = read_number(value, as_text=self._as_text, largest=max(-self._least, self._most))
        if number is None or not self._least <= number <= self._most or number != int(number):
            raise ValidationError(
                Phrase(
                    "This must be a whole number from {least} to {most}.",
                    least=self._least,
                    most=self._most,
                )
            )
        return int(number)


class Choice(fields.String):
    """One of a set of names."""

    default_error_messages = _REQUIRED

    def __init__(self, names: Collection[str], **options: Any) -> None:
        """Accept what ``names`` holds at the time of asking."""
        super().__init__(**options)
        # In OpenAPI 3.0, an enum shuts out a null that it does not list.
        self.metadata = {"enum": [*names, None] if self.allow_none else list(names)}
        self._names = names

    def _deserialize(self, value: object, *_: object, **__: object) -> str:
        if not isinstance(value, str) or value not in self._names:
            raise ValidationError(Phrase("Use one of: {names}.", names=", ".join(self._names)))
        return value


class Flag(fields.Boolean):
    """True or false, also as a form's checkbox sends it."""

    default_error_messages = _REQUIRED | {"invalid": Phrase("This must be true or false.")}

    def json_schema(self) -> dict[str, Any]:
        """See ``Text``."""
        spellings = sorted(self.truthy | self.falsy, key=str)
        return {"anyOf": [{"type": "boolean"}, {"enum": spellings}]}


class Several(fields.List[Any]):
    """A list, whose length is checked before any of its items is."""

    default_error_messages = _REQUIRED

    def __init__(self, item: type[Schema] | fields.Field[Any], most: int, **options: Any) -> None:
        """Accept up to ``most`` of ``item``."""
        inner = item if isinstance(item, fields.Field) else fields.Nested(item)
        super().__init__(inner, metadata={"maxItems": most}, **options)
        self._most = most

    def _deserialize(self, value: object, *_: object, **options: Any) -> list[Any]:
        if not isinstance(value, list) or len(value) > self._most:
            raise ValidationError(Phrase("This must be a list of at most {most}.", most=self._most))
        items, errors = [], {}
        for place, item in enumerate(value):
            if len(value) > _SHORT_LIST:
                give_way()
            try:
                items.append(self.inner.deserialize(item, **options))
            except ValidationError as error:
                errors[place] = error.messages
                if len(errors) == _MOST_ERRORS:
                    break
        if errors:
            raise ValidationError(errors)
        return items


def described(text: str) -> dict[str, Any]:
    """A field's ``metadata``, for OpenAPI to show."""
    return {"description": text}


def or_as_text(number: dict[str, Any]) -> dict[str, Any]:
    """The JSON Schema of what ``read_number`` takes with ``as_text``."""
    digits = r"^\s*[-+]?(\d+\.?\d*|\.\d+)([eE][-+]?\d+)?\s*$"
    text = {"type": "string", "pattern": digits, "description": "The same number, as text."}
    return {"anyOf": [number, text]}


def read_number(
    value: object, *, as_text: bool = False, largest: int = LARGEST_NUMBER
) -> float | None:
    """``value`` as a finite number of sane size, or None. A boolean is not a number."""
    if as_text and isinstance(value, str):
        try:
            value = float(value)
        except ValueError:
            return None
    if isinstance(value, int | float) and not isinstance(value, bool):
        return value if -largest <= value <= largest else None
    return None


def read_own_json(text: bytes) -> object:
    """As ``read_json``, for what the server wrote itself."""
    return read_json(text, _OWN_DEPTH, len(text), len(text))


def read_json(
    text: str | bytes, deepest: int, most: int = MOST_CONTAINERS, most_keys: int = MOST_KEYS
) -> object:
    """Parse strict JSON, nested at most ``deepest`` levels. A long text gives way to others."""
    try:
        if len(text) > _LONG_JSON:
            return _read_long_json(text, deepest, most, most_keys)
        document: object = orjson.loads(text)
    except orjson.JSONDecodeError as error:
        if "depth" in error.msg or "recursion" in error.msg:  # the parser's own limit
            raise _too_deep(deepest) from error
        raise Refusal(
            Code.INVALID,
            "This is not valid JSON, which has no NaN or Infinity: {reason}.",
            reason=error.msg,
        ) from error
    # Each level takes two brackets, so a short message cannot be too deep.
    if len(text) > 2 * deepest and _is_deeper(document, deepest):
        raise _too_deep(deepest)
    return document


def _read_long_json(text: str | bytes, deepest: int, most: int, most_keys: int) -> object:
    from playhall import long_json  # only now, since a host or a worker may have no use for NumPy

    data = utf8(text) if isinstance(text, str) else text
    try:
        return long_json.parse(data, deepest, most, most_keys)
    except long_json.TooDeep:
        raise _too_deep(deepest) from None
    except long_json.TooMany:
        raise Refusal(
            Code.TOO_LARGE, "Send at most {most} arrays and objects at once.", most=most
        ) from None
    except long_json.TooWide:
        raise Refusal(
            Code.TOO_LARGE, "Give an object at most {most} keys.", most=most_keys
        ) from None


def _too_deep(deepest: int) -> Refusal:
    return Refusal(Code.TOO_LARGE, "Nest JSON at most {most} levels deep.", most=deepest)


def load(schema: marshmallow.Schema, data: Any) -> Any:
    """Validate ``data``, or refuse it with the errors by field."""
    try:
        return schema.load(data)
    except ValidationError as error:
        raise invalid(error.messages_dict) from error


def invalid(errors: Mapping[str, Any]) -> Refusal:
    """A refusal that carries all of ``errors``, and names the first in its message."""
    path: list[str] = []
    first: Any = errors
    while isinstance(first, Mapping):
        name, first = next(iter(first.items()))
        if name != marshmallow.exceptions.SCHEMA:
            path.append(str(name))
    template = "{field}: {problem}" if path else "{problem}"
    problem = first[0] if isinstance(first, list) else first
    refusal = Refusal(Code.INVALID, template, field=".".join(path), problem=problem)
    refusal.errors = dict(errors)
    return refusal


def is_control(character: str) -> bool:
    """Whether a character has no place in a name."""
    return (
        unicodedata.category(character) in {"Cc", "Cs", "Zl", "Zp"} or character in _DIRECTION_MARKS
    )


def _is_deeper(document: object, deepest: int) -> bool:
    level = [document] if isinstance(document, dict | list) else []
    for _ in range(deepest):
        if not level:
            break
        level = [
            child
            for parent in level
            for child in (parent.values() if isinstance(parent, dict) else parent)
            if isinstance(child, dict | list)
        ]
    return bool(level)


def kept_json(value: object) -> bytes:
    """JSON to keep in memory. ``orjson.dumps``'s own result holds a buffer of 4 KiB or more."""
    return bytes(memoryview(orjson.dumps(value)))
