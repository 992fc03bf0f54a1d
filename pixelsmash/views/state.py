"""The plain form of a canvas: one JSON object for each pixel."""

import orjson

from pixelsmash.rules.board import Board
from pixelsmash.rules.canvas import Canvas, Options
from pixelsmash.rules.pixels import NO_STATUS, Painter, Stroke, Worm

MOST_PLAIN_PIXELS = 40_000
SERVER = "server"

Json = dict[str, object]


def describe(options: Options) -> Json:
    """The options as they appear in a listing and in a state."""
    fixed = {"width": options.width, "height": options.height, "colors": options.colors}
    return fixed | {"mode": options.mode} | _settings(options)


def info(canvas: Canvas, *, host_away: bool) -> Json:
    """The fields of a state that a host can change."""
    return _settings(canvas.options) | {"hostAway": host_away, "placard": canvas.placard}


def _settings(options: Options) -> Json:
    return {
        "physics": vars(options.physics),
        "cooldown": options.cooldown,
        "review": options.review,
        "locked": options.locked,
    }


def player(painter: Painter, **roles: bool) -> Json:
    """An entry of ``players``, with the roles that the player has."""
    held = {role: True for role, has in roles.items() if has}
    return {"id": painter.account_id, "name": painter.name, **held}


def chat(name: str, text: str, sid: str | None, *, host: bool = False) -> Json:
    """A ``chat`` event."""
    return {"from": name, "message": text, "sid": sid, "host": host}


def stored(message_id: int, account_id: int | None, metadata: str | None) -> Json:
    """What a ``chat`` event also has when it is a message of the room."""
    return {"id": message_id, "accountId": account_id, "metadata": metadata}


def pixels(stroke: Stroke, writer: str) -> list[Json]:
    """Writes as pixels."""
    owner = stroke.painter.sid if stroke.painter else None
    by = _by(owner, writer)
    return [
        {
            "x": x,
            "y": y,
            "state": {
                "color": color,
                "owner": owner,
                "status": orjson.Fragment(status or NO_STATUS),
            },
            **by,
        }
        for x, y, color, status in stroke.writes
    ]


def phaser(worm: Worm, writer: str) -> Json:
    """A worm that has not moved yet."""
    payload = [step._asdict() for step in worm.steps]
    owner = worm.painter.sid
    return {"x": worm.x, "y": worm.y, "payload": payload, "owner": owner, **_by(owner, writer)}


def _by(owner: str | None, writer: str) -> Json:
    """Where a host wrote for another owner, it is named too."""
    return {} if owner == writer else {"by": writer}


class Rows:
    """``pixels[y][x]``, encoding again only the rows that changed."""

    def __init__(self, board: Board) -> None:
        """Follow ``board``."""
        self._board = board
        self._rows: dict[int, orjson.Fragment] = {}
        self._seq = -1

    def current(self) -> list[orjson.Fragment]:
        """The rows now. The list is the caller's, and later changes do not reach it."""
        board = self._board
        for y in (board.row_seq > self._seq).nonzero()[0].tolist():
            self._rows[y] = self._encode(y)
        self._seq = board.seq
        return list(self._rows.values())

    def _encode(self, y: int) -> orjson.Fragment:
        board = self._board
        slots = board.owner[y].tolist()
        painters = board.owners.painters
        owner = {slot: orjson.dumps(painters[slot].sid if slot else None) for slot in set(slots)}
        status, first = board.status.get, y * board.width
        row = b",".join(
            b'{"x":%d,"y":%d,"state":{"color":%d,"owner":%b,"status":%b}}'
            % (x, y, color, owner[slot], status(first + x, NO_STATUS))
            for x, (color, slot) in enumerate(zip(board.color[y].tolist(), slots, strict=True))
        )
        return orjson.Fragment(b"[%b]" % row)
