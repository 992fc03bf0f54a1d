"""Who is at a canvas, and who has lately left it."""

from pixelsmash.live.viewers import Viewer
from pixelsmash.rules.canvas import Canvas
from pixelsmash.rules.pixels import Painter
from pixelsmash.views.state import Json

_MOST_DEPARTED = 4096


class Company:
    """Guarded by its broadcast's lock."""

    def __init__(self, canvas: Canvas) -> None:
        """Start with nobody."""
        self.viewers: dict[str, Viewer] = {}
        self.entries: dict[str, Json] = {}
        self.followers: set[Viewer] = set()  # of writes
        self._canvas = canvas
        self._hosts: set[Viewer] = set()
        self._residents = 0
        self._departed: dict[str, Painter] = {}

    @property
    def online(self) -> int:
        """How many connections there are. A built-in host is not one."""
        return len(self.viewers) - self._residents

    @property
    def host_away(self) -> bool:
        """Whether nobody would answer a player's draft. A person cannot stand in for a game."""
        canvas = self._canvas
        return canvas.options.review and not any(
            host.program or not canvas.placard for host in self._hosts
        )

    def add(self, viewer: Viewer) -> None:
        """Take in a viewer."""
        self.viewers[viewer.sid] = viewer
        self.describe(viewer)
        self._residents += viewer.resident
        if viewer.host:
            self.promote(viewer)
        elif not viewer.delta:
            self.followers.add(viewer)

    def describe(self, viewer: Viewer) -> Json:
        """Bring a viewer's entry in ``players`` up to date, and give it."""
        entry = self.entries[viewer.sid] = viewer.entry
        return entry

    def promote(self, viewer: Viewer) -> None:
        """Make a viewer a host."""
        viewer.host = True
        self.followers.add(viewer)
        self._hosts.add(viewer)

    def remove(self, viewer: Viewer) -> bool:
        """Let a viewer go. False if it had gone already."""
        if self.viewers.pop(viewer.sid, None) is None:
            return False
        del self.entries[viewer.sid]
        self._residents -= viewer.resident
        self._hosts.discard(viewer)
        self.followers.discard(viewer)
        self._departed[viewer.sid] = viewer.painter
        if len(self._departed) > _MOST_DEPARTED:
            del self._departed[next(iter(self._departed))]
        return True

    def painter_of(self, sid: str) -> Painter | None:
        """Who is or was behind a socket, if that is still known."""
        if viewer := self.viewers.get(sid):
            return viewer.painter
        return self._departed.get(sid) or self._canvas.board.owners.find(sid)
