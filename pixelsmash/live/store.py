"""Loads a canvas from its checkpoint and its log, and erases it."""

import contextlib
import threading
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import partial

from pixelsmash.limits import Limits
from pixelsmash.live.canvas import LiveCanvas
from pixelsmash.live.replica import Replica
from pixelsmash.live.rooms import options_of, refusing_damage
from pixelsmash.live.saver import Saver
from pixelsmash.rules.canvas import Canvas
from pixelsmash.rules.timelapse import Timelapse
from pixelsmash.saves import reading, row
from playhall.accounts import Accounts
from playhall.cluster import Bus
from playhall.refusals import Unavailable
from playhall.rooms import Room, Rooms
from playhall.storage import PLACE, Checkpoints, Log, Logs
from playhall.tasks import Tasks


@dataclass(frozen=True)
class CanvasStore:
    """The slow parts run off the thread that serves clients."""

    checkpoints: Checkpoints
    logs: Logs
    bus: Bus
    rooms: Rooms
    accounts: Accounts
    tasks: Tasks
    limits: Limits
    make_live: Callable[[Room, Canvas, Log, Callable[[LiveCanvas], None]], LiveCanvas]
    _large_joins: threading.Lock = field(default_factory=threading.Lock)

    def load(self, room: Room) -> Saver:
        """A canvas as it is now. It follows a shared log until it is closed."""
        reload = partial(self._restore, has_gap=True)
        live = self.make_live(room, self._blank(room), self._log_of(room.id), reload)
        self._restore(live)
        live.replica.replay()
        self._follow_names(live)
        live.drop_pending_events()
        if live.replica.log.is_shared:
            self.tasks.after(0, live.follow_log)
        return Saver(live, self.checkpoints, self.tasks, self._large_joins)

    def load_timelapse(self, canvas_id: str) -> Timelapse:
        """As far as it has been saved."""
        return reading.read_timelapse(self.checkpoints.load(canvas_id, reading.parts_of_timelapse))

    def copy_settings(self, live: LiveCanvas) -> None:
        """Bring the room's row up to the canvas. If that fails, the next save or load tries."""
        with live.lock:
            change = partial(row.with_settings, options=live.canvas.options, position=live.position)
        with contextlib.suppress(Unavailable):
            self.rooms.change_options(live.room, change)

    def mend_settings(self, live: LiveCanvas) -> None:
        """As ``copy_settings``, if the row is known to differ."""
        if options_of(live.room) != row.listed(live.canvas.options):
            self.copy_settings(live)

    def erase(self, canvas_id: str) -> None:
        """Remove the checkpoint and the log of a canvas whose room is deleted."""
        with contextlib.suppress(Unavailable):  # it is gone all the same
            self.checkpoints.delete(canvas_id)
            self._log_of(canvas_id).delete()

    def logs_with(self, needles: Sequence[bytes]) -> list[str]:
        """The canvases whose logs have an entry that holds one of some bytes."""
        in_use = sorted({*self.logs.in_use(), *self.bus.logs_in_use()})
        return [
            canvas_id
            for canvas_id in in_use
            if any(_has_any(log, needles) for log in self._all_logs(canvas_id))
        ]

    def trim_logs(self, canvas_id: str, up_to: int | None = None) -> None:
        """At once, though another process may then have to reload. By default every entry goes."""
        for log in self._all_logs(canvas_id):
            log.trim(log.last() if up_to is None else up_to)

    def _all_logs(self, canvas_id: str) -> list[Log]:
        """A cluster may still have the log of the lone server that it was."""
        return [log for log in (self.logs.of(canvas_id), self.bus.log(canvas_id)) if log]

    def _log_of(self, canvas_id: str) -> Log:
        return self.bus.log(canvas_id) or self.logs.of(canvas_id)

    def _blank(self, room: Room) -> Canvas:
        with refusing_damage(room):
            return Canvas(row.first_options(room.options), self.limits)

    def _restore(self, live: LiveCanvas, *, has_gap: bool = False) -> None:
        canvas = self._blank(live.room)
        with refusing_damage(live.room):
            parts = self.checkpoints.load(live.room.id, reading.parts_of_canvas)
            is_base = self.tasks.offload(lambda: reading.restore(canvas, parts))
            canvas.position = int(parts.get(PLACE, 0))
        live.replace_with(canvas, is_base=is_base, has_gap=has_gap)
        if self.bus.is_shared:  # it may have been a lone server's, and have crashed as that
            Replica(live, self.logs.of(live.room.id), lambda: None).replay()
        if has_gap:
            self._follow_names(live)

    def _follow_names(self, live: LiveCanvas) -> None:
        with live.lock:
            account_ids = live.canvas.account_ids()
        live.follow_names(self.accounts.by_id(account_ids).values())


def _has_any(log: Log, needles: Sequence[bytes]) -> bool:
    position, last = 0, log.last()
    while position < last and (entries := log.read(position, wait=False)):
        if any(needle in data for _, data in entries for needle in needles):
            return True
        position = entries[-1][0]
        time.sleep(0)
    return False
