"""A host's copy of the board."""

import base64
import zlib
from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray

from pixelsmash.sdk.values import Cell, Pixel, Player
from playhall.slices import sliced

_ONE_BYTE_COLORS = 256


class Mirror:
    """``board[x, y]`` is a ``Pixel``. It shows the host's own writes at once, and each click too.

    Three layers lie over what the server last sent, the newest first: writes not yet sent, clicks
    whose patch is still to come, and sent writes whose patch is.
    """

    def __init__(self) -> None:
        """Have no pixels until the first snapshot."""
        self.width = self.height = self.colors = self.seq = 0
        self.unsent: dict[Cell, Pixel] = {}
        self._received: dict[Cell, Pixel] = {}
        self._sent: dict[Cell, tuple[Pixel, int]] = {}
        self._color = self._owner = np.zeros(0, np.uint16)
        self._owners: dict[int, Player] = {}
        self._status: dict[int, Any] = {}

    def __contains__(self, cell: Cell) -> bool:
        """Whether (x, y) is on the board."""
        return 0 <= cell[0] < self.width and 0 <= cell[1] < self.height

    def __getitem__(self, cell: Cell) -> Pixel:
        """The pixel at (x, y)."""
        if cell not in self:
            raise IndexError(f"{cell} is off the {self.width}x{self.height} board")
        if pixel := self.unsent.get(cell) or self._received.get(cell):
            return pixel
        if cell in self._sent:
            return self._sent[cell][0]
        index = cell[1] * self.width + cell[0]
        owner = self._owners.get(self._owner.item(index))
        return Pixel(self._color.item(index), owner, self._status.get(index, ""))

    def marked(self) -> set[Cell]:
        """Every place that is not as it was on a new canvas."""
        indexes = {*np.flatnonzero(self._color | self._owner).tolist(), *self._status}
        cells = {(index % self.width, index // self.width) for index in sliced(indexes, 1024)}
        for layer in (self.unsent, self._received, self._sent):
            cells.update(sliced(layer, 4096))
        return {cell for cell in sliced(cells) if self[cell] != Pixel()}

    def receive(self, cell: Cell, pixel: Pixel) -> None:
        """Show another's write ahead of its patch."""
        self._received[cell] = pixel

    def wipe(self) -> None:
        """Show a reset ahead of its patch. Sent writes stay: they may have landed after it."""
        self._color[:] = self._owner[:] = 0
        self._status.clear()
        self._received.clear()

    def disown(self, account_id: int) -> None:
        """Leave an erased account's pixels with no owner."""
        self._owners = {at: each for at, each in self._owners.items() if each.id != account_id}
        for layer in (self.unsent, self._received):
            layer.update({cell: pixel.without(account_id) for cell, pixel in layer.items()})
        self._sent = {
            at: (pixel.without(account_id), seq) for at, (pixel, seq) in self._sent.items()
        }

    def mark_sent(self, cells: list[Cell], seq: int | None) -> None:
        """Note that the server took some unsent writes at ``seq``, or with None refused them."""
        for cell in sliced(cells, 512):
            pixel = self.unsent.pop(cell)
            self._received.pop(cell, None)
            if seq is not None:
                self._sent[cell] = pixel, seq

    def forget_sent(self) -> None:
        """Trust only the next snapshot: a server that crashed may have lost what it took."""
        self._sent.clear()

    def take_snapshot(self, seq: int, data: Mapping[str, Any]) -> None:
        """Apply a ``canvas-snapshot``."""
        self.width, self.height, self.colors = data["width"], data["height"], data["colors"]
        self._owners.clear()
        self._status.clear()
        self.take_patch(seq, data)

    def take_patch(self, seq: int, data: Mapping[str, Any]) -> None:
        """Apply a ``canvas-patch`` that leaves no gap."""
        self._owners |= {int(slot): Player(**who) for slot, who in data.get("owners", {}).items()}
        if "colorPlane" in data:
            self._color = _plane(data["colorPlane"], wide=self.colors > _ONE_BYTE_COLORS)
        if "ownerPlane" in data:
            self._owner = _plane(data["ownerPlane"], wide=True)
        if pixels := data.get("pixels"):
            self._color[pixels[::3]], self._owner[pixels[::3]] = pixels[1::3], pixels[2::3]
        for index, status in sliced(data.get("status", {}).items(), 1024):
            self._status[int(index)] = status
            if status == "":
                del self._status[int(index)]
        self.seq = seq
        self._received.clear()
        self._sent = {
            cell: sent for cell, sent in sliced(self._sent.items(), 2048) if sent[1] > seq
        }


def _plane(text: str, *, wide: bool) -> NDArray[np.uint16]:
    data = zlib.decompress(base64.b64decode(text))
    return np.frombuffer(data, "<u2" if wide else "u1").astype(np.uint16)
