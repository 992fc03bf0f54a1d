"""A decoder of delta mode, written from docs/pixel-smash.md and sharing no code with the server."""

import base64
import struct
import zlib
from typing import Any

from tests.harness.clients import Client
from tests.harness.waiting import wait_until


def _plane(text: str, item: str) -> list[int]:
    return [n for (n,) in struct.iter_unpack(f"<{item}", zlib.decompress(base64.b64decode(text)))]


class Mirror:
    """The canvas as one delta client's events describe it."""

    def __init__(self, client: Client) -> None:
        self._client = client
        self._events_applied = 0
        self.catch_up()

    def catch_up(self) -> "Mirror":
        handlers = {
            "canvas-snapshot": self._replace,
            "canvas-patch": self._patch,
            "players": self._merge_players,
        }
        for name, args in self._client.events[self._events_applied :]:
            self._events_applied += 1
            if name in handlers:
                handlers[name](*args)
        return self

    def reach(self, seq: int) -> "Mirror":
        wait_until(lambda: self.catch_up().seq >= seq, f"seq {seq}")
        return self

    @property
    def pixels(self) -> list[list[dict[str, Any]]]:
        """In the shape of `game-state`."""
        return [[self._pixel(x, y) for x in range(self.width)] for y in range(self.height)]

    def painter(self, x: int, y: int) -> dict[str, Any] | None:
        slot = self.slots[y * self.width + x]
        return self.owners[str(slot)] if slot else None

    def _pixel(self, x: int, y: int) -> dict[str, Any]:
        index, painter = y * self.width + x, self.painter(x, y)
        state = {
            "color": self.colors[index],
            "owner": painter and painter["sid"],
            "status": self.status.get(str(index), ""),
        }
        return {"x": x, "y": y, "state": state}

    def _replace(self, seq: int, data: dict[str, Any]) -> None:
        self.seq, self.width, self.height = seq, data["width"], data["height"]
        self._color_item = "H" if data["colors"] > 256 else "B"
        self.colors = _plane(data["colorPlane"], self._color_item)
        self.slots = _plane(data["ownerPlane"], "H")
        assert len(self.colors) == len(self.slots) == self.width * self.height
        self.owners, self.status = dict(data["owners"]), dict(data["status"])
        self.players = dict(data["players"])

    def _patch(self, seq: int, data: dict[str, Any]) -> None:
        assert data["since"] <= self.seq <= seq, "A patch was missed or came out of order"
        self.seq = seq
        self.owners.update(data.get("owners", {}))
        if "colorPlane" in data:
            self.colors = _plane(data["colorPlane"], self._color_item)
        if "ownerPlane" in data:
            self.slots = _plane(data["ownerPlane"], "H")
        flat = data.get("pixels", [])
        for index, color, slot in zip(flat[::3], flat[1::3], flat[2::3], strict=True):
            self.colors[index], self.slots[index] = color, slot
        self.status.update(data.get("status", {}))

    def _merge_players(self, changes: dict[str, Any]) -> None:
        merged = {**self.players, **changes}
        self.players = {sid: player for sid, player in merged.items() if player is not None}
