"""Fetches canvases from their checkpoints, and puts them back."""

import logging
import zlib

from pixelsmash import saves
from pixelsmash.live.easel import Easel
from pixelsmash.rules.canvas import Canvas, Options
from playhall.hall import Hall
from playhall.outages import Damaged, Unavailable
from playhall.rooms.directory import Room
from playhall.storage.checkpoints import PLACE

log = logging.getLogger(__name__)
_UNREADABLE = (ValueError, LookupError, TypeError, zlib.error)


def options_of(room: Room) -> Options:
    """A canvas's options, or the refusal of a damaged one."""
    try:
        return saves.read_options(room.options)
    except _UNREADABLE as error:
        raise Damaged(room.id, error) from error


class Archive:
    """The slow parts run off the thread that serves clients."""

    def __init__(self, hall: Hall) -> None:
        """Use the hall's checkpoints."""
        self._hall = hall

    def restore(self, easel: Easel) -> None:
        """Put a canvas's latest checkpoint on its easel."""
        hall, parts = self._hall, self._hall.checkpoints.load(easel.room.id)
        canvas = Canvas(easel.canvas.options, hall.settings.limits)
        try:
            film = hall.tasks.offload(lambda: saves.restore(canvas, parts))
            easel.take_over(canvas, film, int(parts.get(PLACE, 0)))
        except _UNREADABLE as error:
            raise Damaged(easel.room.id, error) from error

    def restore_film(self, easel: Easel) -> None:
        """Fetch the frames that another process has added."""
        easel.film = saves.film_of(self._hall.checkpoints.load(easel.room.id))

    def save(self, easel: Easel) -> None:
        """Store a canvas that has changed. A failure leaves it ``unsaved``."""
        save, place = easel.take_save()
        try:
            parts, dropped, film = self._hall.tasks.offload(lambda: save.pack(easel.film))
            parts |= {PLACE: b"%d" % place} if easel.replica else {}
            self._hall.checkpoints.save(easel.room.id, parts, dropped)
        except Exception as error:
            # With no log behind it, what it accepted from now on could be lost.
            easel.unsaved, easel.cannot_save = True, easel.replica is None
            if not isinstance(error, Unavailable):
                log.exception("The canvas %r could not be saved", easel.room.name)
            return
        easel.film, easel.cannot_save = film, False
        if easel.replica:
            easel.replica.trim(place, is_final=easel.closed)
