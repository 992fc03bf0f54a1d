"""Every canvas of a server. Those in use are on easels; the rest are only in the database."""

import hmac
import logging
import secrets
import threading
from collections.abc import Callable

from pixelsmash import saves
from pixelsmash.live.easel import Easel, no_such_canvas
from pixelsmash.rules.canvas import Canvas, Options
from playhall.accounts.register import Account
from playhall.hall import Hall
from playhall.refusals import Code, Refusal
from playhall.rooms.directory import Room
from playhall.tokens import fingerprint

GAME = "pixelsmash"
SAVE_SECONDS = 1.0
IDLE_SECONDS = 30.0

log = logging.getLogger(__name__)


def is_host_token(room: Room, token: str) -> bool:
    """Whether ``token`` is the one that the canvas was made with."""
    return hmac.compare_digest(room.options["host"], fingerprint(token))


class Gallery:
    """Runs two tasks: one ticks every watched canvas, the other saves those that changed."""

    def __init__(self, hall: Hall) -> None:
        """Open nothing until it is asked for."""
        self._hall = hall
        self._tasks = hall.tasks
        self._easels: dict[str, Easel] = {}
        self.on_open: list[Callable[[Easel], None]] = []
        self._opening = threading.Lock()
        self._saving = threading.Lock()
        self.wake_clock = hall.tasks.loop(self._advance)
        self._wake_saver = hall.tasks.loop(self._save_and_tidy)
        self._next_save = 0.0

    def create(
        self, name: str, options: Options, *, private: bool = False, creator: Account | None = None
    ) -> tuple[Room, str]:
        """A blank canvas, and its host token."""
        token = secrets.token_hex(24)
        stored = saves.room_options(options, fingerprint(token))
        creator_id = creator.id if creator else None
        room = self._hall.rooms.create(GAME, name, stored, private=private, creator_id=creator_id)
        return room, token

    def room(self, canvas_id: str) -> Room:
        """The room of a canvas, without opening the canvas."""
        room = self._hall.rooms.find(GAME, canvas_id)
        if room is None:
            raise no_such_canvas()
        return room

    def first_public(self) -> Room:
        """Where a client that names no canvas goes."""
        for room in self._hall.rooms.public(GAME, limit=1):
            return room
        raise no_such_canvas()

    def online(self, room: Room) -> int:
        """How many connections are watching a canvas."""
        easel = self._easels.get(room.id)
        return easel.online if easel else 0

    def if_open(self, canvas_id: str) -> Easel | None:
        """The canvas on its easel, if it is in use."""
        return self._easels.get(canvas_id)

    def open(self, canvas_id: str) -> Easel:
        """The canvas on its easel, where it will stay for ``IDLE_SECONDS`` at least."""
        with self._opening:
            easel = self._easels.get(canvas_id) or self._load(self.room(canvas_id))
            easel.used_at = self._tasks.now()
            return easel

    def delete(self, room: Room) -> None:
        """Remove a canvas for good, and send its viewers away."""
        # Under both locks, so that neither a save nor a load in progress brings it back.
        with self._saving, self._opening:
            self._hall.rooms.delete(room)
            easel = self._easels.pop(room.id, None)
        for viewer in easel.close() if easel else ():
            viewer.connection.emit("game-deleted", {"id": room.id})
            viewer.connection.close()
        self._hall.checkpoints.delete(room.id)

    def expire(self, room: Room) -> None:
        """Delete an idle canvas, unless it is where clients that name none go."""
        if self._hall.rooms.public(GAME, limit=1) == [room]:
            self._hall.rooms.touch(room.id)
        else:
            self.delete(room)

    def follow_creator(self, room: Room) -> None:
        """Tell an open canvas that its room has a new creator."""
        with self._opening:
            easel = self._easels.get(room.id)
        if easel:
            easel.follow_creator(room)

    def close(self) -> None:
        """Stop every canvas, and save it."""
        for easel in list(self._easels.values()):
            easel.close()
        self._save_changed()

    def _load(self, room: Room) -> Easel:
        options, limits = saves.read_options(room.options), self._hall.settings.limits
        in_memory = sum(easel.canvas.options.size for easel in self._easels.values())
        if in_memory + options.size > limits.open_pixels:
            raise Refusal(Code.LIMIT_REACHED, "Too many canvases are open. Try again in a minute.")
        canvas = Canvas(options, limits)
        parts = self._hall.checkpoints.load(room.id)
        film = self._tasks.offload(lambda: saves.restore(canvas, parts))
        easel = self._easels[room.id] = Easel(room, canvas, film, self._tasks, self._hall.catalogs)
        for listener in self.on_open:
            listener(easel)
        self._wake_saver()
        return easel

    def _advance(self) -> float | None:
        due = []
        for easel in list(self._easels.values()):
            try:
                due.append(easel.advance())
            except Exception:
                log.exception("The canvas %r failed to tick", easel.room.name)
                due.append(self._tasks.now() + 1)
        soonest = min((at for at in due if at is not None), default=None)
        return None if soonest is None else soonest - self._tasks.now()

    def _save_and_tidy(self) -> float | None:
        if self._tasks.now() >= self._next_save:
            self._next_save = self._tasks.now() + SAVE_SECONDS
            self._save_changed()
            self._put_away_idle()
        return self._next_save - self._tasks.now() if self._easels else None

    def _save_changed(self) -> None:
        with self._saving:
            for easel in [easel for easel in list(self._easels.values()) if easel.unsaved]:
                try:
                    self._save(easel)
                except Exception:
                    easel.unsaved = True
                    log.exception("The canvas %r could not be saved", easel.room.name)

    def _save(self, easel: Easel) -> None:
        save = easel.take_save()
        parts, dropped, film = self._tasks.offload(lambda: save.pack(easel.film))
        self._hall.checkpoints.save(easel.room.id, parts, dropped)
        easel.film = film

    def _put_away_idle(self) -> None:
        with self._opening:
            for easel in list(self._easels.values()):
                # Cooldowns are not saved, so stepping out for a moment must not end one.
                patience = max(IDLE_SECONDS, easel.canvas.options.cooldown / 1000)
                is_idle = not easel.online and easel.used_at + patience < self._tasks.now()
                if is_idle and not easel.unsaved:
                    self._easels.pop(easel.room.id).close()
