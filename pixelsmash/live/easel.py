"""An easel holds one canvas while it is in use: it orders the operations and has them sent."""

import secrets
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from pixelsmash.live import news
from pixelsmash.live.broadcast import Broadcast
from pixelsmash.live.news import Echo, Notice
from pixelsmash.live.viewers import Viewer
from pixelsmash.rules.canvas import Canvas
from pixelsmash.rules.film import Film
from pixelsmash.rules.physics import Plane
from pixelsmash.rules.pixels import Worm, Write
from pixelsmash.saves import Save
from pixelsmash.views import state
from playhall.refusals import Code, Refusal
from playhall.rooms.directory import Room
from playhall.tasks import Tasks

WORM_SECONDS = 0.25


def no_such_canvas() -> Refusal:
    """The same answer for a canvas that never was and for one that is gone."""
    return Refusal(Code.NOT_FOUND, "There is no such canvas. Check the link, or make a new one.")


class Easel:
    """Safe to call from any thread."""

    def __init__(self, room: Room, canvas: Canvas, film: Film, tasks: Tasks) -> None:
        """Hold a canvas that is the same as its checkpoint."""
        self.room = room
        self.canvas = canvas
        self.film = film
        self.unsaved = False
        self.used_at = tasks.now()
        self._tasks = tasks
        self._broadcast = Broadcast(room, canvas, tasks)
        self._next_tick = self._next_crawl = 0.0
        self._closed = False

    @property
    def online(self) -> int:
        """How many connections are watching."""
        return len(self._broadcast.viewers)

    def join(self, viewer: Viewer) -> None:
        """Add a viewer. It gets nothing until it has been shown the state."""
        with self._operation() as frame:
            if not self.online:
                self._next_tick = self._tasks.now() + self.canvas.options.physics.interval / 1000
                self._next_crawl = self._tasks.now() + WORM_SECONDS
            self._broadcast.viewers[viewer.sid] = viewer
            frame.arrivals[viewer.sid] = viewer.entry

    def show(self, viewer: Viewer) -> None:
        """Send a viewer the whole state."""
        self._broadcast.show(viewer)

    def rename(self, viewer: Viewer) -> None:
        """Tell the others a viewer's new name."""
        with self._broadcast.lock:
            if viewer.sid in self._broadcast.viewers:
                self._broadcast.news.arrivals[viewer.sid] = viewer.entry
                self._broadcast.book_frame()

    def follow_creator(self, room: Room) -> None:
        """Take on a room whose creator has changed, and make that account's viewers hosts."""
        with self._broadcast.lock:
            self.room = room
            for viewer in self._broadcast.viewers.values():
                if viewer.painter.account_id == room.creator_id:
                    viewer.host = True
                    self._broadcast.news.arrivals[viewer.sid] = viewer.entry
                    self._broadcast.book_frame()

    def leave(self, viewer: Viewer) -> None:
        """Remove a viewer."""
        with self._broadcast.lock:
            self.used_at = self._tasks.now()
            if self._broadcast.viewers.pop(viewer.sid, None):
                self._broadcast.news.departures[viewer.sid] = None
                self._broadcast.book_frame()

    def paint(self, viewer: Viewer, writes: Sequence[Write]) -> tuple[int, int]:
        """Apply writes. Gives how many were on the board, and the ``seq`` that includes them."""
        painter = viewer.painter
        with self._operation() as frame:
            if placed := self.canvas.paint(painter, writes):
                frame.items.append(Echo(painter, placed))
                self.unsaved = True
            return len(placed), self.canvas.board.seq

    def draft(self, viewer: Viewer, writes: Sequence[Write]) -> None:
        """Show writes to the hosts alone."""
        with self._operation() as frame:
            if fitting := self.canvas.fit(writes):
                frame.items.append(
                    Notice("draft", state.pixels(viewer.painter, fitting), news.hosts)
                )

    def launch(self, worm: Worm) -> None:
        """Let a worm loose."""
        with self._operation() as frame:
            if not self.canvas.worms:
                self._next_crawl = self._tasks.now() + WORM_SECONDS
            self.canvas.launch(worm)
            frame.items.append(Notice("set-phaser", state.phaser(worm), news.followers_of_writes))
            self.unsaved = True

    def say(self, line: state.Json, to: str | None) -> None:
        """Pass on a line of chat, to everyone or to one socket."""
        with self._operation() as frame:
            if not to:
                frame.items.append(Notice("chat", line, news.everyone))
            elif to in self._broadcast.viewers:
                frame.items.append(Notice("chat", line | {"to": to}, lambda v: v.sid == to))
            else:
                raise Refusal(Code.NOT_FOUND, "That player is not on this canvas any more.")

    def advance(self) -> float | None:
        """Run the worms and the physics if they are due. Gives when they next will be."""
        now, canvas = self._tasks.now(), self.canvas
        with self._broadcast.lock:
            if not self.online:
                return None
            before = (canvas.board.seq, len(canvas.worms))
            if canvas.worms and now >= self._next_crawl:
                self._next_crawl = _next_beat(self._next_crawl, WORM_SECONDS, now)
                canvas.step_worms()
            physics = canvas.options.physics
            moves = physics.engine != "normal"
            if moves and now >= self._next_tick:
                self._next_tick = _next_beat(self._next_tick, physics.interval / 1000, now)
                canvas.tick(secrets.randbits(64))
            if before != (canvas.board.seq, len(canvas.worms)):
                self.unsaved = True
                self._broadcast.book_frame()
            beats = ((self._next_tick, moves), (self._next_crawl, bool(canvas.worms)))
            return min((at for at, is_running in beats if is_running), default=None)

    def game_state(self) -> state.Json:
        """The ``game-state`` object."""
        with self._broadcast.lock:
            return self._broadcast.game_state()

    def colors(self) -> Plane:
        """A copy of the board's colours."""
        with self._broadcast.lock:
            return self.canvas.board.color.copy()

    def take_save(self) -> Save:
        """Copy the canvas for a checkpoint. Whoever then fails to store it sets ``unsaved``."""
        with self._broadcast.lock:
            self.unsaved = False
            return Save.of(self.canvas)

    def close(self) -> list[Viewer]:
        """Refuse every operation from now on. Gives those who were watching."""
        with self._broadcast.lock:
            self._closed = True
            viewers = list(self._broadcast.viewers.values())
            self._broadcast.viewers.clear()
            return viewers

    @contextmanager
    def _operation(self) -> Iterator[news.News]:
        with self._broadcast.lock:
            if self._closed:
                raise no_such_canvas()
            yield self._broadcast.news
            self._broadcast.book_frame()


def _next_beat(last: float, period: float, now: float) -> float:
    """Keeps the rhythm, but does not hurry to make up for beats that were missed."""
    return last + period if last + period > now else now + period
