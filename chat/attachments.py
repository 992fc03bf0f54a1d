"""The little that the server reads of a message's ``metadata`` and ``event``."""

import orjson

from playhall.schemas import read_number

MOST_MENTIONS = 20


def mentioned(metadata: str | None) -> list[int]:
    """The account ids in a JSON list of ``{accountId}``, each once. Other metadata names nobody."""
    entries = _parse(metadata)
    if not isinstance(entries, list):
        return []
    given = (entry.get("accountId") for entry in entries if isinstance(entry, dict))
    numbers = (read_number(value, as_text=True) for value in given)
    ids = dict.fromkeys(int(number) for number in numbers if number and number == int(number))
    return list(ids)[:MOST_MENTIONS]


def is_untrusted(event: str | None) -> bool:
    """Whether the browser said that a script, not a person, caused the message."""
    fields = _parse(event)
    return isinstance(fields, dict) and fields.get("isTrusted") is False


def _parse(text: str | None) -> object:
    try:
        return orjson.loads(text or "null")
    except orjson.JSONDecodeError:
        return None
