"""An easel holds one canvas while it is in use: it orders the operations and has them sent."""

import secrets
from collections.abc import Iterator
from contextlib import contextmanager

from pixelsmash.live import news
from pixelsmash.live.broadcast import Broadcast
from pixelsmash.live.news import Notice
from pixelsmash.live.viewers import Viewer
from pixelsmash.rules.canvas import Canvas
from pixelsmash.rules.film import Film
from pixelsmash.rules.gate import Gate
from pixelsmash.rules.physics import Plane
from pixelsmash.saves import Save
from pixelsmash.views import state
from playhall.languages import Catalogs
from playhall.phrases import Phrase
from playhall.refusals import Code, Refusal
from playhall.rooms.directory import Room
from playhall.tasks import Tasks

WORM_SECONDS = 0.25
HOST_IS_AWAY = Phrase("The host is away. Nothing can be placed until they are back.")
_HOST_IS_BACK = Phrase("The host is back.")


def no_such_canvas() -> Refusal:
    """The same answer for a canvas that never was and for one that is gone."""
    return Refusal(Code.NOT_FOUND, "There is no such canvas. Check the link, or make a new one.")


class Easel:
    """Safe to call from any thread. ``canvas``, ``gate`` and ``company`` need an ``operation``."""

    def __init__(
        self, room: Room, canvas: Canvas, film: Film, tasks: Tasks, catalogs: Catalogs
    ) -> None:
        """Hold a canvas that is the same as its checkpoint."""
        self._broadcast = Broadcast(room, canvas, tasks)
        self.room = room
        self.canvas = canvas
        self.film = film
        self.gate = Gate()
        self.company = self._broadcast.company
        self.unsaved = False
        self.closed = False
        self.used_at = tasks.now()
        self._tasks = tasks
        self._catalogs = catalogs
        self._next_tick = self._next_crawl = 0.0
        self._host_was_away = self.company.host_away

    @property
    def online(self) -> int:
        """How many connections are watching."""
        return self.company.online

    @contextmanager
    def operation(self) -> Iterator[news.News]:
        """Hold the canvas still. Gives the next frame's news, and has that frame sent."""
        with self._broadcast.lock:
            if self.closed:
                raise no_such_canvas()
            seq = self.canvas.board.seq
            yield self._broadcast.news
            self.unsaved |= self.canvas.board.seq != seq
            self._finish_operation()

    def join(self, viewer: Viewer) -> None:
        """Add a viewer. It gets nothing, and nobody hears of it, until it has been greeted."""
        with self.operation():
            if not self.online:
                self.restart_physics()
                self.restart_worms()
            self.company.add(viewer)

    def greet(self, viewer: Viewer) -> None:
        """Send a new viewer the state. Only then announce it, or it could miss a host's welcome."""
        self.show(viewer)
        self.introduce(viewer)
        if self.company.host_away:
            viewer.connection.emit("chat", self._servers_line(HOST_IS_AWAY))

    def show(self, viewer: Viewer) -> None:
        """Send a viewer the whole state."""
        self._broadcast.show(viewer)

    def introduce(self, viewer: Viewer) -> None:
        """Tell the others a viewer's name and roles."""
        with self._broadcast.lock:
            if viewer.sid in self.company.viewers:
                self._broadcast.news.arrivals[viewer.sid] = self.company.describe(viewer)
                self._broadcast.book_frame()

    def follow_creator(self, room: Room) -> None:
        """Take on a room whose creator has changed, and make that account's viewers hosts."""
        with self._broadcast.lock:
            self.room = room
            for viewer in self.company.viewers.values():
                if viewer.painter.account_id == room.creator_id:
                    self.company.promote(viewer)
                    self._broadcast.news.arrivals[viewer.sid] = self.company.describe(viewer)
            self._finish_operation()

    def leave(self, viewer: Viewer) -> None:
        """Remove a viewer."""
        with self._broadcast.lock:
            self.used_at = self._tasks.now()
            if self.company.remove(viewer):
                self._broadcast.news.departures[viewer.sid] = None
                self._finish_operation()

    def say(self, line: state.Json, to: str | None) -> None:
        """Pass on a line of chat, to everyone or to one socket."""
        with self.operation() as frame:
            if not to:
                frame.items.append(Notice("chat", line, news.everyone))
            elif to in self.company.viewers:
                frame.items.append(Notice("chat", line | {"to": to}, lambda v: v.sid == to))
            else:
                raise Refusal(Code.NOT_FOUND, "That player is not on this canvas any more.")

    def restart_physics(self) -> None:
        """In an operation: have the next tick come a whole interval from now."""
        self._next_tick = self._tasks.now() + self.canvas.options.physics.interval / 1000

    def restart_worms(self) -> None:
        """In an operation: have the worms' next step come a whole beat from now."""
        self._next_crawl = self._tasks.now() + WORM_SECONDS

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
            self.closed = True
            viewers = list(self.company.viewers.values())
            for viewer in viewers:
                self.company.remove(viewer)
            return viewers

    def _finish_operation(self) -> None:
        if (away := self.company.host_away) != self._host_was_away:
            self._host_was_away = away
            frame = self._broadcast.news
            frame.info_changed = True
            if self.canvas.options.review:
                line = self._servers_line(HOST_IS_AWAY if away else _HOST_IS_BACK)
                # Only to those here now: whoever comes before the frame never saw the change.
                waiting = {v for v in self.company.viewers.values() if v.seq >= 0}
                frame.items.append(Notice("chat", line, waiting.__contains__))
        self._broadcast.book_frame()

    def _servers_line(self, text: Phrase) -> state.Json:
        line = state.chat(state.SERVER, text, sid=None)
        return line | {"translations": self._catalogs.translations(text)}


def _next_beat(last: float, period: float, now: float) -> float:
    """Keeps the rhythm, but does not hurry to make up for beats that were missed."""
    return last + period if last + period > now else now + period
