"""The plain form of a canvas: one JSON object for each pixel."""

import itertools
from collections.abc import Collection, Iterable, Iterator

import numpy as np
import orjson

from pixelsmash.rules.board import Board
from pixelsmash.rules.canvas import Canvas
from pixelsmash.rules.drafts import Draft
from pixelsmash.rules.options import Options
from pixelsmash.rules.pixels import NO_STATUS, Painter, Stroke, Worm, Write
from playhall.sdk import Forgotten, with_time_left
from playhall.slices import chunks, sliced
from playhall.tasks import GameTime

MOST_PLAIN_PIXELS = 40_000
SERVER = "server"

Json = dict[str, object]


def describe(options: Options) -> Json:
    """The options as they appear in a listing and in a state."""
    fixed = {"width": options.width, "height": options.height, "colors": options.colors}
    return fixed | {"mode": options.mode} | _settings(options)


def info(canvas: Canvas, time: GameTime, *, host_away: bool) -> Json:
    """The fields of a state that a host can change. A placard's prompts are not for everyone."""
    options, placard = canvas.options, canvas.placard
    public = placard and {name: part for name, part in placard.items() if name != "prompts"}
    fields = _settings(options) | {"hostAway": host_away, "placard": with_time_left(public, time)}
    if options.painters is not None:
        fields["painters"] = options.painters
    if options.judged:
        fields["judged"] = options.judged
    if time.is_paused:
        fields["paused"] = True
    return fields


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


def erased(person: Forgotten) -> Json:
    """An ``erased`` event."""
    return {"id": person.id, "alias": person.alias}


def chat(name: str, text: str, sid: str | None, *, host: bool = False) -> Json:
    """A ``chat`` event."""
    return {"from": name, "message": text, "sid": sid, "host": host}


def stored(message_id: int, account_id: int | None, metadata: str | None) -> Json:
    """What a ``chat`` event also has when it is a message of the room."""
    return {"id": message_id, "accountId": account_id, "metadata": metadata}


def pixels(stroke: Stroke, writer: str) -> Iterator[Json]:
    """Writes as pixels."""
    owner = stroke.painter.sid if stroke.painter else None
    by = _by(owner, writer)
    return (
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
    )


def asked(write: Write) -> Json:
    """A pixel of a ``request``, as a player would send it."""
    status = {} if write.status is None else {"status": orjson.loads(write.status)}
    return {"x": write.x, "y": write.y, "state": {"color": write.color, **status}}


def phaser(worm: Worm, writer: str) -> Json:
    """A worm that has not moved yet."""
    payload = [step._asdict() for step in sliced(worm.steps)]
    owner = worm.painter.sid
    return {"x": worm.x, "y": worm.y, "payload": payload, "owner": owner, **_by(owner, writer)}


def draft(kept: Draft) -> Json:
    """An entry of ``drafts``."""
    painter, worms = kept.painter, {"worms": len(kept.worms)} if kept.worms else {}
    who = {"sid": painter.sid, "id": painter.account_id, "name": painter.name}
    return {**who, "pixels": len(kept.colors), **worms}


def drafted(kept: Draft) -> Json:
    """What a draft holds: each pixel's index and colour in one list, and the worms."""
    worms = [phaser(worm, worm.painter.sid) for worm in kept.worms]
    return {"pixels": list(itertools.chain.from_iterable(kept.colors.items())), "worms": worms}


def _by(owner: str | None, writer: str) -> Json:
    """Where a host wrote for another owner, it is named too."""
    return {} if owner == writer else {"by": writer}


class Rows:
    """``pixels[y][x]``, encoding again only the pixels that changed. A board has one at most."""

    def __init__(self, board: Board) -> None:
        """Follow ``board``."""
        self._board = board
        self._cells: list[bytes] = []
        self._rows: dict[int, orjson.Fragment] = {}

    def current(self) -> list[orjson.Fragment]:
        """The rows now. The list is the caller's, and later changes do not reach it."""
        board, width = self._board, self._board.width
        stale, board.stale = board.stale, set()
        rows: Iterable[int]
        if stale is None or not self._cells:
            self._cells, rows = self._encode_all(range(board.size)), range(board.height)
        else:
            for index, cell in zip(stale, self._encode_all(stale), strict=True):
                self._cells[index] = cell
            rows = {index // width for index in stale}
        for y in sliced(rows, max(1, 2048 // width)):
            row = b",".join(self._cells[y * width : (y + 1) * width])
            self._rows[y] = orjson.Fragment(b"[%b]" % row)
        return list(self._rows.values())

    def _encode_all(self, indexes: Iterable[int]) -> list[bytes]:
        return [cell for chunk in chunks(indexes, 1024) for cell in self._encode(chunk)]

    def _encode(self, indexes: Collection[int]) -> list[bytes]:
        board, at = self._board, np.fromiter(indexes, np.intp, len(indexes))
        slots, colors = board.owner.take(at).tolist(), board.color.take(at).tolist()
        painters, status, width = board.owners.painters, board.status.get, board.width
        owner = {slot: orjson.dumps(painters[slot].sid if slot else None) for slot in set(slots)}
        # Of the orders that these keys can have, this one deflates best.
        return [
            b'{"x":%d,"state":{"status":%b,"owner":%b,"color":%d},"y":%d}'
            % (index % width, status(index, NO_STATUS), owner[slot], color, index // width)
            for index, slot, color in zip(indexes, slots, colors, strict=True)
        ]
