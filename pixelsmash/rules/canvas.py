"""The operations on a canvas. The same ones, in the same order, always give the same canvas."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from pixelsmash.rules.board import Board
from pixelsmash.rules.physics import ENGINES, Physics, Tick
from pixelsmash.rules.pixels import NO_STATUS, Painter, Worm, Write
from playhall.limits import Limits
from playhall.refusals import Code, Refusal


@dataclass(frozen=True)
class Options:
    """What a canvas was made with. Anyone who can reach the canvas may know all of it."""

    width: int = 50
    height: int = 20
    colors: int = 16
    physics: Physics = field(default_factory=Physics)

    @property
    def size(self) -> int:
        """The number of pixels."""
        return self.width * self.height


class Canvas:
    """A board, with its physics and its worms."""

    def __init__(self, options: Options, limits: Limits) -> None:
        """A blank canvas."""
        self.options = options
        self.board = Board(options.width, options.height, options.colors)
        self.worms: list[Worm] = []
        self._limits = limits

    def fit(self, writes: Sequence[Write]) -> list[Write]:
        """The writes that are on the board, with their colours clamped."""
        board = self.board
        return [
            Write(x, y, board.clamp(color), status)
            for x, y, color, status in writes
            if board.contains(x, y)
        ]

    def paint(self, painter: Painter, writes: Sequence[Write]) -> list[Write]:
        """Apply the writes that fit, in order. Gives them, each with the status that it left."""
        board = self.board
        writes = self.fit(writes)
        if not writes:
            return []
        self._require_room_for_statuses(writes)
        slot = board.slot_of(painter)
        placed = []
        for x, y, color, status in writes:
            board.put(x, y, color, slot, status)
            placed.append(Write(x, y, color, board.status_at(x, y)))
        board.commit()
        return placed

    def launch(self, worm: Worm) -> None:
        """Add a worm. It first moves at the next ``step_worms``."""
        if not self.board.contains(worm.x, worm.y):
            raise Refusal(Code.INVALID, "Start the worm on the board.")
        most = self._limits.worms_per_player
        if sum(other.painter.player == worm.painter.player for other in self.worms) >= most:
            raise Refusal(
                Code.LIMIT_REACHED, "You have {most} worms alive. Wait for one to end.", most=most
            )
        if len(self.worms) >= self._limits.worms_per_canvas:
            raise Refusal(Code.LIMIT_REACHED, "This canvas is full of worms. Wait for one to end.")
        self.worms.append(worm)

    def step_worms(self) -> None:
        """Move every worm once, oldest first."""
        self.worms = [worm for worm in self.worms if self._crawl(worm)]
        self.board.commit()

    def tick(self, seed: int) -> None:
        """Run the physics once."""
        physics = self.options.physics
        tick = Tick(self.board.colors, physics.probability, seed)
        self.board.recolor(ENGINES[physics.engine](self.board.color, tick))
        self.board.commit()

    def _crawl(self, worm: Worm) -> bool:
        """Take a worm's next step, and say whether it lives on."""
        board = self.board
        step = worm.steps[worm.taken]
        x, y = worm.x + step.x, worm.y + step.y
        if not board.contains(x, y):
            return False
        worm.x, worm.y, worm.taken = x, y, worm.taken + 1
        board.put(
            x, y, board.clamp(int(board.color[y, x]) + step.color), board.slot_of(worm.painter)
        )
        return worm.taken < len(worm.steps)

    def _require_room_for_statuses(self, writes: Sequence[Write]) -> None:
        board = self.board
        last = {y * board.width + x: status for x, y, _, status in writes if status is not None}
        growth = sum((status != NO_STATUS) - (at in board.status) for at, status in last.items())
        most = self._limits.statuses_per_canvas
        if growth > 0 and len(board.status) + growth > most:
            raise Refusal(
                Code.LIMIT_REACHED,
                "At most {most} pixels can have a status. Clear some first.",
                most=most,
            )
