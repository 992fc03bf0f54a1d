"""Gives each of a replay's consecutive steps as its changes from the one before. No I/O."""

from collections.abc import Callable
from typing import Any

import msgspec
import orjson

from playhall.turns import changes
from playhall.turns.changes import Change
from playhall.turns.model import Json

# From a stored record: the viewer's seat, and what that seat saw.
Show = Callable[[bytes], tuple[int | None, Json]]

_MOST_DROPPED = 16  # in one step, by a log that keeps its latest lines
_LINES = msgspec.json.Decoder(list[msgspec.Raw])


class ChangedSteps:
    """Compares whole views."""

    def __init__(self, show: Show) -> None:
        """The first step changes an empty object."""
        self._show = show
        self._before: Json = {}

    def next(self, saved: bytes) -> tuple[int | None, Json]:
        """As ``show``, with ``changes`` in place of what was seen."""
        seat, now = self._plain(saved)
        return seat, {"changes": self._changes_to(now)}

    def _plain(self, saved: bytes) -> tuple[int | None, Json]:
        seat, seen = self._show(saved)
        return seat, orjson.loads(orjson.dumps(seen))

    def _changes_to(self, now: Json) -> list[Change]:
        before, self._before = self._before, now
        return changes.between(before, now)


class LoggedSteps(ChangedSteps):
    """For a game that has a ``log``: each line is decoded and shown once, and not at every step."""

    def __init__(self, show: Show, field: str, version: int) -> None:
        """``field`` names the log in the view, and in states of the game's present ``version``."""
        super().__init__(show)
        state = msgspec.defstruct("State", [(field, msgspec.Raw, msgspec.Raw(b"[]"))])
        record = msgspec.defstruct("Record", [("state", state)])
        saved = msgspec.defstruct("Saved", [("game_version", int), ("record", record)])
        self._decoder = msgspec.json.Decoder(saved)
        self._field, self._version = field, version
        self._seat: int | None = None
        self._lines: list[msgspec.Raw] = []
        self._shown: list[Any] = []  # the view's list, which may have more lines at its end

    def next(self, saved: bytes) -> tuple[int | None, Json]:
        """See ``ChangedSteps``."""
        dropped, kept, shortened = self._without_old_lines(saved)
        seat, now = self._plain(shortened)
        if kept and seat != self._seat:  # it may see the old lines otherwise
            kept, (seat, now) = 0, self._plain(saved)
        tail, now["view"][self._field] = now["view"][self._field], []
        found, path = self._changes_to(now), ("view", self._field)
        old = self._shown[dropped:]
        self._seat, self._shown = seat, old[:kept] + tail
        if not kept or any(change[1] in {(), ("view",)} for change in found):
            found.append(("set", path, self._shown))
        else:
            if dropped:
                found.append(("splice", path, 0, dropped, []))
            if orjson.dumps(old[kept:]) != orjson.dumps(tail):
                found.append(("splice", path, kept, len(old) - kept, tail))
        return seat, {"changes": found}

    def _without_old_lines(self, saved: bytes) -> tuple[int, int, bytes]:
        """How many of the last step's lines have gone, how many stay, and a record without them."""
        stored: Any = self._decoder.decode(saved)
        is_current = stored.game_version == self._version
        log = bytes(getattr(stored.record.state, self._field)) if is_current else b"[]"
        old, new = self._lines, _LINES.decode(log)
        self._lines = new
        key = msgspec.json.encode(self._field) + b":"
        for dropped in range(min(_MOST_DROPPED + 1, len(old))):
            kept = len(old) - dropped
            if old[dropped:] == new[:kept] and (at := saved.find(key + log)) >= 0:
                start = at + len(key)
                tail = msgspec.json.encode(new[kept:])
                return dropped, kept, saved[:start] + tail + saved[start + len(log) :]
        return 0, 0, saved
