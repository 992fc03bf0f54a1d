"""A canvas's ``players``, kept so that a newcomer's copy costs little however many there are."""

import itertools
from dataclasses import dataclass, field

import orjson

from pixelsmash.views.state import Json
from playhall.sockets import Part

MOST_LISTED = 200
_PAGE_ENTRIES = 128


@dataclass(eq=False, slots=True)
class _Page:
    """Entries whose JSON is kept until one of them changes."""

    entries: dict[str, Json] = field(default_factory=dict)
    _part: Part | None = None

    def put(self, sid: str, entry: Json) -> None:
        if self.entries.get(sid) != entry:
            self.entries[sid], self._part = entry, None

    def discard(self, sid: str) -> None:
        if self.entries.pop(sid, None):
            self._part = None

    def part(self) -> Part:
        """The members of an object that more will follow."""
        self._part = self._part or Part(orjson.dumps(self.entries)[1:-1] + b",")
        return self._part


class Roster:
    """``entries`` has everyone, by socket. A brief roster has only those who are ``listed``.

    They are the hosts, and whoever came first until there are ``MOST_LISTED``.
    """

    def __init__(self) -> None:
        """Start with nobody."""
        self.entries: dict[str, Json] = {}
        self._brief = _Page()
        self.listed = self._brief.entries
        self._pages: list[_Page] = []
        self._page_of: dict[str, _Page] = {}

    @property
    def crowd(self) -> int:
        """How many entries there are, or 0 if all are listed."""
        return len(self.entries) if len(self.entries) > len(self.listed) else 0

    def put(self, sid: str, entry: Json) -> None:
        """Add an entry, or replace it."""
        has_room = not self.crowd and len(self.listed) < MOST_LISTED
        if has_room or sid in self.listed or "host" in entry:
            self._brief.put(sid, entry)
        self.entries[sid] = entry
        (self._page_of.get(sid) or self._assign_page(sid)).put(sid, entry)

    def remove(self, sid: str) -> None:
        """Remove an entry that is there."""
        del self.entries[sid]
        self._brief.discard(sid)
        self._page_of.pop(sid).discard(sid)
        if len(self._pages) > 2 * len(self.entries) // _PAGE_ENTRIES + 4:
            self._pages.clear()
            for other, entry in self.entries.items():
                self._assign_page(other).put(other, entry)

    def refill(self) -> dict[str, Json]:
        """List others in place of those who have left, and give them.

        At each departure, this would name to everyone all of a crowd that leaves in order.
        """
        room = max(MOST_LISTED - len(self.listed), 0) if self.crowd else 0
        waiting = (item for item in self.entries.items() if item[0] not in self.listed)
        added = dict(itertools.islice(waiting, room))
        for sid, entry in added.items():
            self._brief.put(sid, entry)
        return added

    def whole(self) -> tuple[list[Part], dict[str, Json]]:
        """Everyone: the first in parts, and then the rest."""
        *first, last = [page for page in self._pages if page.entries] or [_Page()]
        return [page.part() for page in first], last.entries

    def brief(self, sid: str) -> tuple[list[Part], dict[str, Json]]:
        """As ``whole``, for the listed and one socket."""
        if sid in self.listed or sid not in self.entries:
            return [], self.listed
        return [self._brief.part()] if self.listed else [], {sid: self.entries[sid]}

    def _assign_page(self, sid: str) -> _Page:
        if not self._pages or len(self._pages[-1].entries) >= _PAGE_ENTRIES:
            self._pages.append(_Page())
        page = self._page_of[sid] = self._pages[-1]
        return page
