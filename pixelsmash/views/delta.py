"""Snapshots and patches. docs/pixel-smash.md gives the format.

Each is made in two steps: a quick copy while the board holds still, then the slow compression.
"""

import base64
import itertools
import zlib
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import cast

import numpy as np
import orjson
from numpy.typing import NDArray

from pixelsmash.rules.board import Board, Changes, copied
from pixelsmash.rules.pixels import NO_STATUS
from pixelsmash.views.state import Json
from playhall.deflate import compress
from playhall.slices import chunks, json_array, json_object

_ONE_BYTE_COLORS = 256


@dataclass
class Delta:
    """A snapshot or a patch that no longer depends on its board."""

    seq: int
    fields: Json
    planes: dict[str, NDArray[np.generic]] = field(default_factory=dict)

    def data(self) -> Json:
        """The event's second argument."""
        return self.fields | {name: _pack(plane) for name, plane in self.planes.items()}


def snapshot(board: Board) -> Delta:
    """All of the board."""
    fields: Json = {
        "owners": _owners(board, board.owners.painters),
        "status": _statuses(board, board.status),
    }
    planes = {
        "colorPlane": _narrowed(board.color, board.colors),
        "ownerPlane": copied(board.owner, "<u2"),
    }
    return Delta(board.seq, fields, planes)


def patch(board: Board, changes: Changes) -> Delta:
    """What brings a client from ``changes.since``, or any later ``seq``, up to the board."""
    delta = Delta(board.seq, {"since": changes.since})
    if owners := _owners(board, changes.slots & board.owners.painters.keys()):
        delta.fields["owners"] = owners
    if changes.all_colors:
        delta.planes["colorPlane"] = _narrowed(board.color, board.colors)
    if changes.all_owners:
        delta.planes["ownerPlane"] = copied(board.owner, "<u2")
    if changes.pixels:
        triples = (_triples(board, indexes) for indexes in chunks(changes.pixels, 1024))
        delta.fields["pixels"] = json_array(itertools.chain.from_iterable(triples), 3 * 1024)
    if changes.statuses:
        delta.fields["status"] = _statuses(board, changes.statuses)
    return delta


def color_plane(color: NDArray[np.uint16], colors: int) -> str:
    """Colours alone, as a plane."""
    return _pack(_narrowed(color, colors))


def _triples(board: Board, indexes: list[int]) -> list[int]:
    at = np.array(indexes)
    triples = np.column_stack([at, board.color.ravel()[at], board.owner.ravel()[at]])
    return cast("list[int]", triples.ravel().tolist())


def _owners(board: Board, slots: Iterable[int]) -> object:
    painters = ((slot, board.owners.painters[slot]) for slot in slots)
    named = ((slot, {"sid": p.sid, "id": p.account_id, "name": p.name}) for slot, p in painters)
    return json_object(named, 512)


def _statuses(board: Board, indexes: Iterable[int]) -> object:
    return json_object(
        ((at, orjson.Fragment(board.status.get(at, NO_STATUS))) for at in indexes), 512
    )


def _narrowed(color: NDArray[np.uint16], colors: int) -> NDArray[np.generic]:
    return copied(color, "u1" if colors <= _ONE_BYTE_COLORS else "<u2")


def _pack(plane: NDArray[np.generic]) -> str:
    if plane.itemsize > 1:
        return base64.b64encode(compress(plane)).decode()
    # Runs and Huffman codes suit pixel art and noise alike, and need no search for matches.
    packer = zlib.compressobj(1, strategy=zlib.Z_RLE)
    return base64.b64encode(packer.compress(plane.tobytes()) + packer.flush()).decode()
