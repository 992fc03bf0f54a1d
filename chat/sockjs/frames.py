"""SockJS frames: a request, and for two of them some JSON.

The standard library's JSON is used on purpose. It writes ASCII alone, which covers every character
that SockJS says browsers mangle, and it reads half a surrogate pair, which orjson refuses.
"""

import json
import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from playhall.slices import sliced

_BEFORE_FIRST, _BEFORE_NEXT = re.compile(r'\[\s*(?=")'), re.compile(r'\s*,\s*(?=")')
_decode = json.JSONDecoder().raw_decode

OPEN = "o"
HEARTBEAT = "h"

HEARTBEAT_SECONDS = 25  # proxies give up on a silent response at about 30


class Closure(NamedTuple):
    """Why a session, or one request for it, is over."""

    code: int
    reason: str


INTERRUPTED = Closure(1002, "Connection interrupted")
ANOTHER_CONNECTION = Closure(2010, "Another connection still open")


class PayloadError(Exception):
    """What the client sent is not SockJS. The messages are those of the protocol's test suite."""


def message_frame(messages: Sequence[str]) -> str:
    """One frame that carries ``messages``."""
    return "a" + _compact(messages)


def close_frame(closure: Closure) -> str:
    """The last frame."""
    return "c" + _compact(closure)


def read_messages(payload: str | bytes) -> list[str]:
    """The messages in what a client sent: a JSON list of strings, or one string."""
    if not payload:
        raise PayloadError("Payload expected.")
    try:
        text = (payload if isinstance(payload, str) else payload.decode()).strip()
        return list(sliced(_strings(text if text.startswith("[") else f"[{text}]")))
    except (json.JSONDecodeError, UnicodeDecodeError):
        raise PayloadError("Broken JSON encoding.") from None


def _strings(text: str) -> Iterator[str]:
    """One at a time, since a list of anything else could take forty times its size."""
    before, at = _BEFORE_FIRST, 0
    while found := before.match(text, at):
        message, at = _decode(text, found.end())
        before = _BEFORE_NEXT
        yield message
    if text[at or 1 :].strip() != "]":
        raise PayloadError("Broken JSON encoding. Send a list of strings.")


def info(entropy: int) -> dict[str, object]:
    """The answer at ``/info``. ``entropy`` is 32 random bits, for browsers that lack their own."""
    return {"websocket": True, "origins": ["*:*"], "cookie_needed": False, "entropy": entropy}


def _compact(document: object) -> str:
    return json.dumps(document, separators=(",", ":"))
