"""When a canvas's physics and worms next move."""

import secrets

from pixelsmash.live.operations import Crawl, Operation, Tick
from pixelsmash.rules.canvas import Canvas

WORM_SECONDS = 0.25


class Rhythm:
    """Each beat starts a whole period after there is first something for it to do."""

    def __init__(self, canvas: Canvas) -> None:
        """Start at rest."""
        self._canvas = canvas
        self._physics = canvas.options.physics
        self._next_tick: float | None = None
        self._next_crawl: float | None = None

    @property
    def next_at(self) -> float | None:
        """When the next beat is, if ever."""
        beats = (self._next_tick, self._next_crawl)
        return min((at for at in beats if at is not None), default=None)

    def follow(self, now: float, *, is_running: bool) -> bool:
        """Start or stop each beat to suit the canvas. True if one has started."""
        canvas, physics, before = self._canvas, self._canvas.options.physics, self.next_at
        if not is_running or physics.engine == "normal":
            self._next_tick = None
        elif self._next_tick is None or physics != self._physics:
            self._next_tick = now + physics.interval / 1000
        self._physics = physics
        if not is_running or not canvas.worms:
            self._next_crawl = None
        elif self._next_crawl is None:
            self._next_crawl = now + WORM_SECONDS
        return self.next_at not in {before, None}

    def take_due(self, now: float) -> list[Operation]:
        """The operations whose time has come."""
        canvas, physics = self._canvas, self._canvas.options.physics
        due: list[Operation] = []
        if self._next_crawl is not None and now >= self._next_crawl:
            self._next_crawl = _next_beat(self._next_crawl, WORM_SECONDS, now)
            due.append(Crawl(canvas.crawls))
        if self._next_tick is not None and now >= self._next_tick:
            self._next_tick = _next_beat(self._next_tick, physics.interval / 1000, now)
            due.append(Tick(canvas.ticks, secrets.randbits(64), physics))
        return due


def _next_beat(last: float, period: float, now: float) -> float:
    """Keeps the rhythm, but does not hurry to make up for beats that were missed."""
    return last + period if last + period > now else now + period
