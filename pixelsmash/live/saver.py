"""Stores one canvas's saves as checkpoints, and keeps its history within its budget."""

import threading
from collections.abc import Collection, Mapping
from functools import partial

from pixelsmash.live.canvas import LiveCanvas
from pixelsmash.rules.timelapse import Timelapse
from pixelsmash.saves import reading, thinning
from pixelsmash.saves.parts import MOMENT, of_kind
from pixelsmash.saves.writing import Save
from playhall.slices import drain
from playhall.storage import PLACE, Checkpoints
from playhall.tasks import Tasks

_SAVE_SECONDS = 1.0
_MOST_REPLAYED_BYTES = 1_000_000
# While checkpoints fail, writes are refused once the log holds this much that they do not.
_MOST_UNSAVED_BYTES = 8_000_000
_SAVES_PER_THINNING = 20
_LARGE_JOIN_BYTES = 8_000_000


class Saver:
    """For one caller at a time. Any process may save, and starts again if another was quicker."""

    def __init__(
        self, live: LiveCanvas, checkpoints: Checkpoints, tasks: Tasks, large_joins: threading.Lock
    ) -> None:
        """``large_joins`` is shared by all, since joining a long journal takes much memory."""
        self.live = live
        self._checkpoints = checkpoints
        self._tasks = tasks
        self._large_joins = large_joins
        self._id = live.room.id
        self._due_at = 0.0
        self._logged_bytes = 0
        # What is stored, as far as this process knows. With no place, it must be read again.
        self._place: int | None = None
        self._sizes: dict[str, int] = {}
        self._timelapse = Timelapse()
        self._saves_since_thinning = _SAVES_PER_THINNING
        self._bytes_since_thinning = 0

    @property
    def is_due(self) -> bool:
        """Whether it is time for ``save``, or for ``follow`` where another process leads."""
        is_long = self._unsaved_bytes > _MOST_REPLAYED_BYTES and not self.live.cannot_save
        return self.live.unsaved and (is_long or self._tasks.now() >= self._due_at)

    def save(self) -> None:
        """Store all that the canvas has now."""
        live, written, logged_bytes = self.live, 0, self.live.replica.logged_bytes
        self._due_at = self._tasks.now() + _SAVE_SECONDS
        try:
            written += self._store_waiting()  # first, so that saves do not pile up while it fails
            with live.lock:
                if live.unsaved or not live.closed:  # opening and closing one writes nothing
                    live.take_save()
            written += self._store_waiting()
        except Exception:
            self._place, live.cannot_save = None, self._unsaved_bytes > _MOST_UNSAVED_BYTES
            raise
        live.cannot_save, self._logged_bytes = False, logged_bytes
        self._due_at += _extra_seconds(written, is_shared=live.replica.log.is_shared)
        if self._place is not None:
            live.replica.trim(self._place, is_final=live.closed)

    def follow(self) -> None:
        """Let go of the saves that another process has stored."""
        live = self.live
        self._due_at = self._tasks.now() + _SAVE_SECONDS
        self._logged_bytes, live.cannot_save = live.replica.logged_bytes, False
        self._drop_stored(self._checkpoints.place(self._id))
        with live.lock:
            if not live.saves:
                live.take_save()

    def thin(self) -> None:
        """As the leader, drop moments and join the journal's segments, if that is due."""
        half = self.live.canvas.limits.history_bytes // 2
        slack = half // 8
        is_due = self._saves_since_thinning >= _SAVES_PER_THINNING
        if not self.live.is_leader or not (is_due or self._bytes_since_thinning > slack):
            return
        if self._place is None:
            return  # nothing was saved
        self._saves_since_thinning = self._bytes_since_thinning = 0
        try:
            self._thin_moments(half - slack)
            self._join_segments(half - slack)
        except Exception:
            self._place = None
            raise

    @property
    def _unsaved_bytes(self) -> int:
        return self.live.replica.logged_bytes - self._logged_bytes

    def _store_waiting(self) -> int:
        written = 0
        while self.live.saves:
            place = self._know_stored()
            if save := self._drop_stored(place):
                written += self._store(save, place)
        return written

    def _know_stored(self) -> int:
        if self._place is None or self.live.replica.log.is_shared:
            place = self._checkpoints.place(self._id)
            if place != self._place:
                film = self._checkpoints.load(self._id, reading.parts_of_timelapse)
                self._timelapse = reading.read_timelapse(film)
                self._sizes, self._place = self._checkpoints.sizes(self._id), place
        return self._place or 0

    def _drop_stored(self, place: int) -> Save | None:
        """Gives the first save that is left. A whole one may replace a checkpoint at its place."""
        saves = self.live.saves
        with self.live.lock:
            while saves and saves[0].position + saves[0].is_whole <= place:
                saves.popleft()
            return saves[0] if saves else None

    def _store(self, save: Save, place: int) -> int:
        pack = partial(save.pack, self._sizes, save.writes_after(place), self._timelapse)
        parts, dropped, timelapse = self._tasks.offload(pack)
        if not self._write(parts | {PLACE: b"%d" % save.position}, dropped):
            return 0
        self._place, self._timelapse, saves = save.position, timelapse, self.live.saves
        with self.live.lock:
            if saves and saves[0] is save:  # unless a reload has emptied it
                saves.popleft()
        drain(save.entries, 2048)
        written = sum(map(len, parts.values()))
        self._saves_since_thinning += 1
        self._bytes_since_thinning += written
        return written

    def _write(self, parts: Mapping[str, bytes], dropped: Collection[str]) -> bool:
        if self._place is None or not self._checkpoints.save(self._id, parts, dropped, self._place):
            self._place = None
            return False
        for name in dropped:
            self._sizes.pop(name, None)
        self._sizes |= {name: len(data) for name, data in parts.items()}
        return True

    def _thin_moments(self, most_bytes: int) -> None:
        stored = self._checkpoints.load(self._id, partial(of_kind, MOMENT))
        # Another process may have added moments, whose versions this one does not know of.
        if stored.keys() <= self._sizes.keys():
            choose = partial(
                thinning.parts_to_drop,
                reading.read_moments(stored),
                self._sizes,
                self._tasks.time(),
                most_bytes,
            )
            if dropped := self._tasks.offload(choose):
                self._write({}, dropped)

    def _join_segments(self, most_bytes: int) -> None:
        canvas = self.live.canvas
        names = thinning.segments_to_join(self._sizes, most_bytes, canvas.board.size)
        is_large = sum(map(self._sizes.__getitem__, names)) > _LARGE_JOIN_BYTES
        if not names or (is_large and not self._large_joins.acquire(blocking=False)):
            return
        try:
            parts, edits = self._checkpoints.load(self._id, lambda _: names), canvas.journal.edits

            def join() -> bytes:
                journal = reading.read_journal(parts).without_coats(edits)
                return journal.shortened(edits, most_bytes * 3 // 4).encode()

            self._write({names[-1]: self._tasks.offload(join)}, names[:-1])
        finally:
            if is_large:
                self._large_joins.release()


def _extra_seconds(written: int, *, is_shared: bool) -> float:
    """The log has everything, so a canvas whose saves are large makes fewer of them.

    A busy one does too, unless its log is in Redis, which a backup of the database leaves out.
    """
    return max(min(written / 100_000, 29), 0 if is_shared else min(written // 4000, 4))
