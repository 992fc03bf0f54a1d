"""The class that a host extends."""

import operator
import secrets
from collections.abc import Collection, Iterable, Mapping
from enum import Enum
from typing import Any, ClassVar

import orjson

from pixelsmash.sdk import shapes
from pixelsmash.sdk.mirror import Mirror
from pixelsmash.sdk.values import Cell, ChatLine, Click, Pixel, Player
from playhall.sdk import Program
from playhall.slices import give_way, sliced

_STATUS_BYTES = 256
_MOST_REPORTED = 1000
# The events that a host judges by overriding each callback.
_JUDGED = {
    "judge_pixel": ("set-pixel", "draft-pixel"),
    "judge_worm": ("set-phaser",),
    "judge_chat": ("chat",),
    "on_press": ("press",),
}


class Owner(Enum):
    """The default owner of what a host paints."""

    HOST = "host"


class Host(Program):
    """A program on a canvas. What its callbacks paint and say is sent when they return."""

    rules: ClassVar[str] = ""
    seats: ClassVar[tuple[int, int | None]] = (1, None)
    tick_seconds: ClassVar[float | None] = None
    echoes: ClassVar[bool] = True

    def __init__(self) -> None:
        """The board is empty until ``on_start``."""
        super().__init__()
        self.board = Mirror()
        self.players: dict[str, Player] = {}
        self.me = Player("")
        self.setup: Mapping[str, Any] = {}

    @classmethod
    def least_colors(cls) -> int:
        """The fewest colours of a canvas that it can run on."""
        return 2

    def auth(self) -> dict[str, Any]:
        """With the events whose callbacks it overrides, if any."""
        judges = [
            event
            for name, events in _JUDGED.items()
            if getattr(type(self), name) is not getattr(Host, name)
            for event in events
        ]
        return super().auth() | {"echoes": self.echoes} | ({"judges": judges} if judges else {})

    # Callbacks

    def on_start(self) -> None:
        """The board and ``memory`` have arrived. Called once."""

    def on_resync(self) -> None:
        """The connection was lost and is back, with the board as the server now has it."""

    def on_join(self, player: Player) -> None:
        """A socket has come, or was here at the start."""

    def on_leave(self, player: Player) -> None:
        """A socket has gone. Its account may have another."""

    def on_erased(self, player: Player) -> None:
        """An account is gone for good. It may be told again after a restart.

        ``Scores`` and what ``save`` gives lose its name by themselves, when this returns.
        """

    def on_pixel(self, click: Click) -> None:
        """Somebody else has written a pixel, which is on the board."""

    def on_draft(self, click: Click) -> None:
        """Somebody asks for a pixel. No player sees it unless the host paints it."""

    def on_worm(self, player: Player, worm: Mapping[str, Any]) -> None:
        """Somebody has launched a worm, or with ``worm["draft"]`` asks to."""

    def on_chat(self, player: Player, message: str) -> None:
        """Somebody has said something, to everyone or to the host."""

    def on_tick(self) -> None:
        """``tick_seconds`` have passed. It is not called while nobody is here."""

    def on_reset(self) -> None:
        """A host has sent ``reset-game``, and the board is blank."""

    # Judging. Once one is overridden, players wait for it, and it may call ``refuse``.

    def judge_pixel(self, click: Click) -> None:
        """A player wants to write a pixel. To refuse it is to refuse all that came with it."""

    def judge_worm(self, player: Player, worm: Mapping[str, Any]) -> None:
        """A player wants to launch a worm."""

    def judge_chat(self, line: ChatLine) -> None:
        """A player wants to say something, by any route. See ``ChatLine`` for what else to do."""

    def on_press(self, player: Player, button: str) -> None:
        """A player has pressed a button of their prompt."""

    # Drawing

    def paint(
        self,
        x: int,
        y: int,
        color: int,
        owner: Player | Owner | None = Owner.HOST,
        status: Any = "",
    ) -> None:
        """Set all of one pixel. Off the board it does nothing, and the colour is clamped."""
        # Checked here, where the traceback leads to the line at fault.
        cell = operator.index(x), operator.index(y)
        color = min(max(int(color), 0), self.board.colors - 1)
        if not isinstance(owner, Player | Owner | None):
            raise TypeError(f"owner must be a Player or None, not {owner!r}")
        if status != "" and len(orjson.dumps(status)) > _STATUS_BYTES:
            raise ValueError(f"A status may have at most {_STATUS_BYTES} bytes of JSON")
        if cell in self.board:
            self.put(cell, Pixel(color, self.me if owner is Owner.HOST else owner, status))

    def put(self, cell: Cell, pixel: Pixel) -> None:
        """Every way of drawing ends here."""
        self.board.unsent[cell] = pixel
        if len(self.board.unsent) % 64 == 0:
            give_way()

    def paint_all(self, cells: Iterable[Cell], color: int, **rest: Any) -> None:
        """``paint`` each cell. It takes ``owner`` and ``status`` too, as do the three below."""
        for x, y in sliced(cells):
            self.paint(x, y, color, **rest)

    def rectangle(self, x: int, y: int, width: int, height: int, color: int, **rest: Any) -> None:
        """Fill a rectangle, from its top left corner."""
        self.paint_all(shapes.rectangle(x, y, width, height), color, **rest)

    def ring(self, x: int, y: int, color: int, radius: int = 1, **rest: Any) -> None:
        """Draw a circle round (x, y)."""
        self.paint_all(shapes.ring(x, y, radius), color, **rest)

    def text(self, x: int, y: int, words: str, color: int, **rest: Any) -> None:
        """Write from the top left corner, in letters 5 high and 4 apart."""
        self.paint_all(shapes.text(x, y, words), color, **rest)

    def clear(self) -> None:
        """Make the whole board blank."""
        self.paint_all(self.board.marked(), 0, owner=None)

    # The rest

    def say(self, message: str, to: Player | None = None, winner: Player | None = None) -> None:
        """Speak in chat, to everyone or to one socket."""
        line = {"message": message, "to": to and to.sid, "winner": winner and winner.sid}
        self.send("chat", line)

    def report(
        self,
        points: Mapping[Player, int],
        winners: Collection[Player] = (),
        *,
        final: bool = False,
        key: str = "",
    ) -> None:
        """Have a round's result stored. Of those with the same ``key``, only the first is."""
        won = {winner.person for winner in winners}
        scored = dict.fromkeys(won, 0) | {player.person: int(n) for player, n in points.items()}
        parts = [{"person": p, "points": n, "winner": p in won} for p, n in scored.items() if p]
        result = {"key": key or secrets.token_hex(8), "players": parts[:_MOST_REPORTED]}
        self.unsent_results.append(result | {"final": final})

    def configure(self, **settings: object) -> None:
        """Change ``cooldown``, ``review``, ``locked``, ``painters`` or ``physics``."""
        self.send("configure", settings)

    def kick(self, player: Player) -> None:
        """Put a player out of the room."""
        self.send("kick", {"sid": player.sid})

    def rollback(self, player: Player) -> None:
        """Undo a player's pixels."""
        self.send("rollback", {"sid": player.sid})
