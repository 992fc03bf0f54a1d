"""The payloads of the socket events."""

import math
from typing import Any, NamedTuple

from marshmallow import ValidationError, fields, validates

from pixelsmash.rules.pixels import Step, Write
from pixelsmash.views.state import SERVER
from playhall.broker import EVENT_LENGTH
from playhall.hosting import Translations
from playhall.kit import Payload, array, record
from playhall.names import look_alike
from playhall.phrases import Phrase
from playhall.refusals import Code, Refusal
from playhall.rooms import METADATA_LENGTH
from playhall.schemas import (
    KEY_LENGTH,
    LARGEST_NUMBER,
    MESSAGE_LENGTH,
    ROOM_NAME_LENGTH,
    Schema,
    Text,
    Verbatim,
    kept_json,
    read_number,
)
from playhall.slices import sliced

MOST_WRITES = 10_000
MOST_STEPS = 1_000
STATUS_BYTES = 256
SID_LENGTH = 64


class Run(NamedTuple):
    """Pixels of one colour, from the index ``first``. It goes on into the next row."""

    first: int
    length: int
    color: int


class ChatSchema(Schema):
    """A line of chat."""

    to = fields.String(load_default=None)
    sender = Text(ROOM_NAME_LENGTH, data_key="from", load_default=None)
    message = Text(MESSAGE_LENGTH, lines=True, required=True)
    metadata = Verbatim(METADATA_LENGTH, load_default=None)
    event = Verbatim(EVENT_LENGTH, load_default=None)
    key = Verbatim(KEY_LENGTH, load_default=None)

    @validates("sender")
    def _keep_the_servers_name(self, sender: str | None, **_: object) -> None:
        if sender and is_servers_name(sender):
            raise ValidationError(Phrase("Only the server may use this name. Choose another."))


class HostChatSchema(ChatSchema):
    """A host's line may end a round."""

    winner = Text(SID_LENGTH, load_default=None)
    translations = Translations(MESSAGE_LENGTH, load_default=None)


def is_servers_name(name: str) -> bool:
    """Whether ``name`` would be read as the server's."""
    return look_alike(name, SERVER)


# The readers below stand in for nested schemas on the hot path, which are several times slower.
# A handler calls them itself, since it counts the pixels first. A test holds them to these shapes.

_COLOR = {"type": "number", "minimum": -LARGEST_NUMBER, "maximum": LARGEST_NUMBER}
_PLACE = dict.fromkeys("xy", _COLOR | {"type": "integer"})
_OWNER = {
    "type": ["string", "null"],
    "minLength": 1,
    "maxLength": SID_LENGTH,
    "description": "From a host, a socket id or null for nobody. A player's is ignored.",
}
_STATUS = {"description": f"Any JSON of up to {STATUS_BYTES} bytes."}
_PIXEL = record(_PLACE, state=record({"color": _COLOR, "status?": _STATUS, "owner?": _OWNER}))
_STEPS = array(record(_PLACE, color=_COLOR), minItems=1, maxItems=MOST_STEPS)
WRITES = Payload({"anyOf": [_PIXEL, array(_PIXEL, maxItems=MOST_WRITES)]})
WORM = Payload(record({**_PLACE, "payload": _STEPS, "owner?": _OWNER}))


def read_writes(payload: object) -> list[Write]:
    """The payload of ``set-pixel`` or ``draft-pixel``."""
    if not isinstance(payload, list):
        return [_write(payload, "pixel")]
    if len(payload) > MOST_WRITES:
        raise Refusal(Code.TOO_LARGE, "Send at most {most} pixels at once.", most=MOST_WRITES)
    return [_write(pixel, f"pixels[{place}]") for place, pixel in enumerate(sliced(payload))]


def read_runs(payload: object) -> list[Run]:
    """The payload of ``set-runs``."""
    is_flat = isinstance(payload, list) and len(payload) % 3 == 0
    if not (isinstance(payload, list) and is_flat and all(map(_is_count, sliced(payload, 1024)))):
        raise _misshapen("runs", "[index, length, color, ...]")
    if len(payload) // 3 > MOST_WRITES or sum(payload[1::3]) > MOST_WRITES:
        raise Refusal(Code.TOO_LARGE, "Send at most {most} pixels at once.", most=MOST_WRITES)
    return list(map(Run, sliced(payload[::3]), payload[1::3], payload[2::3]))


def read_worm(payload: object) -> tuple[int, int, tuple[Step, ...]]:
    """The payload of ``set-phaser``: where the worm starts, and its steps."""
    steps = payload.get("payload") if isinstance(payload, dict) else None
    if not isinstance(payload, dict) or not isinstance(steps, list) or not steps:
        raise _misshapen("worm", "{x, y, payload: [{x, y, color}]}")
    if len(steps) > MOST_STEPS:
        raise Refusal(Code.TOO_LARGE, "A worm takes at most {most} steps.", most=MOST_STEPS)
    start = _coordinate(payload, "x", "worm"), _coordinate(payload, "y", "worm")
    return *start, tuple(
        _step(step, f"payload[{place}]") for place, step in enumerate(sliced(steps))
    )


def read_owners(payload: Any, own: str) -> list[str | None]:
    """The owner that a host gave each of some pixels, which ``read_writes`` has accepted."""
    pixels = payload if isinstance(payload, list) else [payload]
    return [read_owner(pixel["state"], own, "state") for pixel in sliced(pixels)]


def read_owner(parent: Any, own: str, where: str) -> str | None:
    """The ``owner`` in an object, or ``own`` if it has none."""
    owner = parent.get("owner", own)
    if owner is not None and not (isinstance(owner, str) and 0 < len(owner) <= SID_LENGTH):
        raise Refusal(Code.INVALID, "{field} must be a socket id or null.", field=f"{where}.owner")
    return owner


RUNS = Payload(
    array(
        {"type": "integer", "minimum": 0, "maximum": LARGEST_NUMBER},
        maxItems=3 * MOST_WRITES,
        description=f"`[index, length, color, ...]`, in threes. Up to {MOST_WRITES} pixels in all.",
    ),
    read_runs,
)


def _is_count(value: object) -> bool:
    return type(value) is int and 0 <= value < 2**31


def _write(pixel: object, where: str) -> Write:
    state = pixel.get("state") if isinstance(pixel, dict) else None
    if not isinstance(pixel, dict) or not isinstance(state, dict):
        raise _misshapen(where, "{x, y, state: {color}}")
    status = kept_json(state["status"]) if "status" in state else None
    if status is not None and len(status) > STATUS_BYTES:
        raise Refusal(
            Code.TOO_LARGE,
            "{field} may have at most {most} bytes of JSON.",
            field=f"{where}.state.status",
            most=STATUS_BYTES,
        )
    x, y, color = pixel.get("x"), pixel.get("y"), state.get("color")
    if type(x) is int and type(y) is int and type(color) is int and 0 <= x | y | color < 2**31:
        return Write(x, y, color, status)  # as nearly every pixel is
    x, y = _coordinate(pixel, "x", where), _coordinate(pixel, "y", where)
    return Write(x, y, _color(state, f"{where}.state"), status)


def _step(step: object, where: str) -> Step:
    if not isinstance(step, dict):
        raise _misshapen(where, "{x, y, color}")
    return Step(_coordinate(step, "x", where), _coordinate(step, "y", where), _color(step, where))


def _coordinate(parent: dict[str, object], name: str, where: str) -> int:
    number = read_number(parent.get(name))
    if number is None or number != int(number):
        raise Refusal(
            Code.INVALID,
            "{field} must be a whole number within ±{most}.",
            field=f"{where}.{name}",
            most=LARGEST_NUMBER,
        )
    return int(number)


def _color(parent: dict[str, object], where: str) -> int:
    number = read_number(parent.get("color"))
    if number is None:
        raise Refusal(
            Code.INVALID,
            "{field} must be a number within ±{most}.",
            field=f"{where}.color",
            most=LARGEST_NUMBER,
        )
    return math.floor(number)


def _misshapen(where: str, shape: str) -> Refusal:
    return Refusal(Code.INVALID, "{field} must look like {shape}.", field=where, shape=shape)
