"""Everything that can happen to a canvas, as the entries of its log.

Each copy of a canvas applies the same ones in the same order, so ``apply`` may depend on nothing
else. Who may do what is decided before an operation is made.
"""

from typing import Any

import msgspec

from pixelsmash.live import news
from pixelsmash.live.news import Echo, News, Notice
from pixelsmash.rules.canvas import Canvas, Options
from pixelsmash.rules.gate import Gate
from pixelsmash.rules.journal import Layer
from pixelsmash.rules.physics import Physics
from pixelsmash.rules.pixels import Player, Stroke, Worm
from pixelsmash.views import state
from pixelsmash.views.state import Json


class Studio(msgspec.Struct):
    """What an operation works on."""

    canvas: Canvas
    gate: Gate
    news: News
    now: float


class _Operation(msgspec.Struct, tag=True, array_like=True):
    pass


class Paint(_Operation):
    """``writer`` is the socket, and ``player`` whose cooldown starts."""

    strokes: list[Stroke]
    writer: str
    player: Player

    def apply(self, studio: Studio) -> Json:
        """Gives the acknowledgement's fields, as the others do."""
        canvas, applied = studio.canvas, 0
        for stroke in canvas.paint(self.strokes):
            studio.news.items.append(Echo(stroke, self.writer))
            applied += len(stroke.writes)
        if applied:
            studio.gate.passed(canvas.options, self.player, studio.now)
        skipped = -applied
        for stroke in self.strokes:
            skipped += len(stroke.writes)
        return {"applied": applied, "skipped": skipped, "seq": canvas.board.seq}


class Draft(_Operation):
    """Writes that only the hosts see."""

    stroke: Stroke
    writer: str
    player: Player

    def apply(self, studio: Studio) -> Json:
        """See ``Paint``."""
        canvas = studio.canvas
        if fitting := canvas.fit(self.stroke.writes):
            pixels = state.pixels(Stroke(self.stroke.painter, fitting), self.writer)
            studio.news.items.append(Notice("draft", pixels, news.hosts))
            studio.gate.passed(canvas.options, self.player, studio.now)
        skipped = len(self.stroke.writes) - len(fitting)
        return {"applied": 0, "drafted": len(fitting), "skipped": skipped, "seq": canvas.board.seq}


class Launch(_Operation):
    """A worm. Only the hosts hear of one that ``is_draft``, and it does not live."""

    worm: Worm
    writer: str
    is_draft: bool

    def apply(self, studio: Studio) -> Json:
        """See ``Paint``."""
        echo = state.phaser(self.worm, self.writer)
        if self.is_draft:
            studio.canvas.require_on_board(self.worm)
            studio.news.items.append(Notice("set-phaser", echo | {"draft": True}, news.hosts))
        else:
            studio.canvas.launch(self.worm)
            studio.news.items.append(Notice("set-phaser", echo, news.followers_of_writes))
        return {}


class Crawl(_Operation):
    """The worms' next step. For a moment two processes may both lead, so steps are numbered."""

    number: int

    def apply(self, studio: Studio) -> Json:
        """See ``Paint``."""
        if self.number == studio.canvas.crawls:
            studio.canvas.step_worms()
        return {}


class Tick(_Operation):
    """Numbered as ``Crawl`` is. It names its physics, which may have changed before a replay."""

    number: int
    seed: int
    physics: Physics

    def apply(self, studio: Studio) -> Json:
        """See ``Paint``."""
        if self.number == studio.canvas.ticks:
            studio.canvas.tick(self.seed, self.physics)
        return {}


class Configure(_Operation):
    """New settings."""

    options: Options

    def apply(self, studio: Studio) -> Json:
        """See ``Paint``."""
        studio.canvas.options, studio.news.info_changed = self.options, True
        return {}


class Reset(_Operation):
    """A blank board."""

    def apply(self, studio: Studio) -> Json:
        """See ``Paint``."""
        studio.canvas.reset()
        studio.gate.clear()
        studio.news.items.append(Notice("reset-game", {}, news.everyone))
        return {"seq": studio.canvas.board.seq}


class RollBack(_Operation):
    """``layers`` is what the player's writes covered."""

    player: Player
    layers: dict[int, Layer]

    def apply(self, studio: Studio) -> Json:
        """See ``Paint``."""
        restored = studio.canvas.roll_back(self.player, self.layers)
        return {"restored": restored, "seq": studio.canvas.board.seq}


class Placard(_Operation):
    """What the host shows beside the board."""

    placard: dict[str, Any] | None

    def apply(self, studio: Studio) -> Json:
        """See ``Paint``."""
        studio.canvas.placard, studio.news.info_changed = self.placard, True
        return {}


class Remember(_Operation):
    """The host's own JSON."""

    memory: bytes

    def apply(self, studio: Studio) -> Json:
        """See ``Paint``."""
        studio.canvas.memory = self.memory
        return {}


Operation = (
    Paint | Draft | Launch | Crawl | Tick | Configure | Reset | RollBack | Placard | Remember
)
