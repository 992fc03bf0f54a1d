"""A canvas's viewers: the connections to it, and how far each has got."""

from collections import OrderedDict
from collections.abc import Collection
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from pixelsmash.live.cohorts import Cohorts
from pixelsmash.live.roster import Roster
from pixelsmash.rules.canvas import Canvas
from pixelsmash.rules.pixels import Painter, Player
from pixelsmash.views import state
from playhall.accounts import Account
from playhall.kit import Connection
from playhall.rooms import Session

# More than this still unsent means that the reader is not keeping up with the frames.
SLOW_READER_BYTES = 64 * 1024
_FLOODED_BYTES = 1024 * 1024
_MOST_DEPARTED = 4096


class RemoteViewer(NamedTuple):
    """A viewer as other processes know it: its session's details. ``entry`` is for ``players``."""

    entry: dict[str, Any]
    is_announced: bool


@dataclass(eq=False, slots=True)
class Viewer:
    """``seq`` is the newest change sent to it alone. One that is ``behind`` needs a whole state.

    A ``program`` is a host that came with the token, or that is embedded in the server.
    One with a name of its own has no account, and is muted with the one that it was ``started_by``.
    ``queued`` is false if the last state went straight out, so that it cannot be slow.
    One with a ``brief`` roster is told only of the listed, and of itself. A host never is.
    ``knows_erased`` are the erased accounts that an embedded program has dropped by itself.
    """

    connection: Connection
    session: Session
    delta: bool
    host: bool
    program: bool = False
    started_by: Account | None = None
    wants_echoes: bool = True
    brief: bool = False
    has_read_draft: bool = False
    seq: int = -1
    behind: bool = False
    snapshot_bytes: int = 0
    queued: bool = True
    knows_erased: Collection[int] = ()
    painter: Painter = field(init=False)
    player: Player = field(init=False)  # the same for every tab and reload of one account

    def __post_init__(self) -> None:
        """Start with the connection's name."""
        self.follow_name()

    def follow_name(self) -> None:
        """Paint under the connection's present name."""
        account = self.connection.account
        self.painter = Painter(self.sid, account.id if account else None, self.connection.name)
        self.player = self.painter.player

    @property
    def sid(self) -> str:
        """Its socket id."""
        return self.connection.sid

    @property
    def entry(self) -> state.Json:
        """Its entry in ``players``."""
        return state.player(
            self.painter, host=self.host, program=self.program, watching=self.session.watching
        )

    @property
    def is_flooded(self) -> bool:
        """Whether it is a built-in game that must miss clicks, where a socket would be dropped."""
        return self.session.embedded and self.connection.backlog > _FLOODED_BYTES

    @property
    def is_slow(self) -> bool:
        """Whether states should wait until it has read what it has."""
        # Skipping patches costs a snapshot, which only pays once they outweigh one.
        return self.connection.backlog > SLOW_READER_BYTES + self.snapshot_bytes


class Viewers:
    """Guarded by its canvas's lock. ``entries`` is ``players``; ``local`` are this process's."""

    def __init__(self, canvas: Canvas) -> None:
        """Start with nobody."""
        self.local: dict[str, Viewer] = {}
        self.followers: set[Viewer] = set()  # of writes
        self.cohorts = Cohorts[Viewer]()
        self.by_player: dict[Player, set[Viewer]] = {}
        self.roster = Roster()
        self.entries = self.roster.entries
        self._canvas = canvas
        self._remote: dict[str, Painter] = {}
        self._hosts: dict[str, bool] = {}  # whether each is a program
        self._embedded: set[str] = set()
        self._judges: dict[str, tuple[str, ...]] = {}
        self._departed = OrderedDict[str, Painter]()

    @property
    def online(self) -> int:
        """How many connections there are, in any process. An embedded host is not one."""
        return len(self.entries) - len(self._embedded)

    @property
    def host_away(self) -> bool:
        """Whether something that players send would get no answer."""
        return self.reviewer_away or not self.judged.issuperset(self._canvas.options.judged)

    @property
    def judged(self) -> set[str]:
        """The events that the programs which are here judge."""
        return {event for events in self._judges.values() for event in events}

    @property
    def reviewer_away(self) -> bool:
        """Whether nobody would answer a player's draft. A person cannot stand in for a game."""
        canvas = self._canvas
        return canvas.options.review and not any(
            is_program or not canvas.placard for is_program in self._hosts.values()
        )

    @property
    def only_programs_host(self) -> bool:
        """Whether no person is here as a host."""
        return all(self._hosts.values())

    def is_host(self, sid: str) -> bool:
        """Whether a socket is here as a host."""
        return sid in self._hosts

    def add(self, viewer: Viewer) -> state.Json:
        """Add a viewer, or note its new name or role. Gives its entry."""
        self.local[viewer.sid] = viewer
        self.cohorts.add(viewer)
        self.by_player.setdefault(viewer.player, set()).add(viewer)
        if viewer.host or not viewer.delta:
            self.followers.add(viewer)
        self._set_entry(viewer.session, viewer.entry)
        return self.entries[viewer.sid]

    def add_remote(self, session: Session, entry: dict[str, Any]) -> None:
        """As ``add``, for a viewer in another process."""
        self._remote[session.sid] = Painter(session.sid, entry["id"], entry["name"])
        self._set_entry(session, entry)

    def remove(self, sid: str) -> bool:
        """Remove a socket. False if it had gone already."""
        if sid not in self.entries:
            return False
        self.roster.remove(sid)
        if viewer := self.local.pop(sid, None):
            self.cohorts.remove(viewer)
            self.followers.discard(viewer)
            self.by_player[viewer.player].remove(viewer)
            if not self.by_player[viewer.player]:
                del self.by_player[viewer.player]
        self._embedded.discard(sid)
        self._hosts.pop(sid, None)
        self._judges.pop(sid, None)
        painter = viewer.painter if viewer else self._remote.pop(sid)
        if not self._canvas.has_forgotten(painter.account_id):
            self._departed[sid] = painter
        if len(self._departed) > _MOST_DEPARTED:
            self._departed.popitem(last=False)
        return True

    def painter_of(self, sid: str) -> Painter | None:
        """Who is or was behind a socket, if that is still known."""
        if viewer := self.local.get(sid):
            return viewer.painter
        known = self._remote.get(sid) or self._departed.get(sid)
        drafting = (draft.painter for draft in self._canvas.drafts if draft.painter.sid == sid)
        return known or self._canvas.board.owners.find(sid) or next(drafting, None)

    def has_seen(self, account_id: int) -> bool:
        """Whether an account is here, or is among those who have left."""
        return any(painter.account_id == account_id for painter in self._known())

    def names(self, but: int | None = None) -> set[str]:
        """Of all who are here, have left or have painted, but an account and the erased."""
        gone = self._canvas.forgotten_ids | ({but} if but else set())
        return {p.name for p in (*self._known(), *self._canvas.painters()) if p.unless(gone)}

    def drop_forgotten(self) -> None:
        """Forget the erased among those who have left."""
        gone = self._canvas.forgotten_ids
        self._departed = OrderedDict((s, p) for s, p in self._departed.items() if p.unless(gone))

    def _known(self) -> list[Painter]:
        local = (viewer.painter for viewer in self.local.values())
        return [*local, *self._remote.values(), *self._departed.values()]

    def _set_entry(self, session: Session, entry: state.Json) -> None:
        self.roster.put(session.sid, entry)
        if "host" in entry:
            self._hosts[session.sid] = "program" in entry
        if session.judges:
            self._judges[session.sid] = session.judges
        if session.embedded:
            self._embedded.add(session.sid)
