"""What the namespace ``/`` sends and answers, for AsyncAPI."""

from pixelsmash.schemas.host import CanvasPlacardSchema, CanvasPromptSchema
from pixelsmash.schemas.responses import (
    GameStateSchema,
    PainterSchema,
    PhysicsInForceSchema,
    PixelSchema,
)
from pixelsmash.schemas.verdicts import JUDGEABLE
from playhall.hosting import TIMER
from playhall.kit import REMOVED, ServerEvent, Shape, array, extended, mapping, nullable, record

PLANE = {
    "type": "string",
    "contentEncoding": "base64",
    "description": "zlib of a number for each pixel, in the order of `y * width + x`.",
}
_PIXELS = array(extended(PixelSchema, {"by?": str}))
_WORM = record(
    {"by?": str, "draft?": bool},
    x=int,
    y=int,
    payload=array(record(x=int, y=int, color=int)),
    owner=str,
)
_PAINTER = {"sid": str, "id": int | None, "name": str}
_PLACARD = nullable(extended(CanvasPlacardSchema(exclude=["prompts"]), {"timer?": record(TIMER)}))
_OWNERS = mapping(record(_PAINTER), description="By slot.")
_STATUSES = mapping({}, description="By index.")

PAINTED = {"applied": int, "skipped": int, "seq": int, "drafted?": int}
DRAFT = {**_PAINTER, "pixels": int, "worms?": int}
DRAFTED = {"pixels": array(int, description="`[index, color, ...]`"), "worms": array(_WORM)}
RESTORED = {"restored": int, "seq": int}
MOMENT = record(
    {"action?": record({"kind": str, "canUndo": bool, "name?": str})}, id=int, time=int, seq=int
)


def _with_seq(summary: str, data: Shape) -> ServerEvent:
    arguments = {"type": "array", "prefixItems": [int, data], "minItems": 2, "maxItems": 2}
    return ServerEvent(f"With `sync=delta`: `seq`, then {summary}", arguments, is_spread=True)


SENDS = {
    "game-state": ServerEvent(
        "The whole canvas, on connecting and after changes. Not with `sync=delta`.",
        extended(GameStateSchema, {"placard": _PLACARD}),
    ),
    "set-pixel": ServerEvent("The writes accepted since the last frame, in order.", _PIXELS),
    "set-phaser": ServerEvent("A worm that was launched, or to hosts one that is drafted.", _WORM),
    "canvas-snapshot": _with_seq(
        "the whole canvas, with planes in place of `pixels`.",
        extended(
            GameStateSchema(exclude=["pixels"]),
            {
                "placard": _PLACARD,
                "crowd?": int,
                "colorPlane": PLANE,
                "ownerPlane": PLANE,
                "owners": _OWNERS,
                "status": _STATUSES,
            },
        ),
    ),
    "canvas-patch": _with_seq(
        "what has changed after `since`.",
        record(
            {
                "since": int,
                "owners?": _OWNERS,
                "colorPlane?": PLANE,
                "ownerPlane?": PLANE,
                "pixels?": array(int, description="`[index, color, slot, ...]`"),
                "status?": _STATUSES,
            }
        ),
    ),
    "players": ServerEvent(
        "With `sync=delta`: by socket id, who joined or changed name, and with null who left.",
        mapping(nullable(PainterSchema)),
    ),
    "crowd": ServerEvent(
        "With `roster=brief`: how many sockets are here, or 0 once `players` has them all.",
        record(size=int),
    ),
    "canvas-info": ServerEvent(
        "With `sync=delta`: the hosts' settings, when one changes.",
        record(
            {"painters?": list[int | str], "judged?": list[str], "paused?": bool},
            physics=PhysicsInForceSchema,
            cooldown=int,
            review=bool,
            locked=bool,
            hostAway=bool,
            placard=_PLACARD,
        ),
    ),
    "chat": ServerEvent(
        "A line for the canvas, or with `to` for you alone.",
        record(
            {
                "from": str,
                "message": str,
                "sid": str | None,
                "host": bool,
                "to?": str,
                "aside?": bool,
                "id?": int,
                "accountId?": int | None,
                "metadata?": str | None,
                "winner?": str,
                "players?": mapping(PainterSchema),
                "translations?": dict[str, str],
            }
        ),
    ),
    "draft": ServerEvent("To hosts: pixels that wait for review.", _PIXELS),
    "drafted": ServerEvent("What was added to your draft, once you have read it.", record(DRAFTED)),
    "draft-closed": ServerEvent(
        "To its painter and to hosts: a draft has ended.",
        record(DRAFT, verdict={"enum": ["accepted", "rejected", "dropped"]}),
    ),
    "prompt": ServerEvent(
        "What the host tells you alone, or `{}` when that ends.",
        {"anyOf": [CanvasPromptSchema, {"type": "object", "maxProperties": 0}]},
    ),
    "request": ServerEvent(
        "To a program that judges: a player's event, which waits for a `verdict`.",
        record(
            id=str,
            sid=str | None,
            player=PainterSchema,
            event={"enum": list(JUDGEABLE)},
            payload={},
        ),
    ),
    "erased": ServerEvent(
        "To programs, and again on each connection: forget this account. `alias` stands for it.",
        record(id=int, alias=str),
    ),
    "cooldown": ServerEvent(
        "On connecting: the milliseconds until you may paint.", record(retryAfter=int)
    ),
    "history-changed": ServerEvent("To hosts that are people: `moments` has changed.", record()),
    "reset-game": ServerEvent("A host has cleared the board.", record()),
    "removed": REMOVED,
    "game-deleted": ServerEvent(
        "The canvas is gone, and the server disconnects you.", record(id=str)
    ),
}
