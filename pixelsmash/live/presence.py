"""Tells a canvas's viewers who has come and gone: each of them, or in a crowd how many."""

from pixelsmash.live.broadcast import FRAME_SECONDS, Broadcast
from pixelsmash.live.fanout import Audience, Outgoing, readers_of_brief_roster
from pixelsmash.live.viewers import RemoteViewer, Viewer
from pixelsmash.views.state import Json
from playhall.rooms import Session
from playhall.tasks import Tasks

_NEWS_SECONDS_PER_VIEWER = 0.0002
_COUNT_SECONDS_PER_VIEWER = 0.001
_COUNT_SECONDS = 1.0


class Presence:
    """Call it with the canvas's lock held."""

    def __init__(self, broadcast: Broadcast, tasks: Tasks) -> None:
        """The news goes in ``broadcast``'s frames."""
        self._broadcast = broadcast
        self._viewers = broadcast.viewers
        self._roster = broadcast.viewers.roster
        self._tasks = tasks
        self._is_news_scheduled = self._is_count_scheduled = False
        self._may_have_crowd = False  # whether a viewer may have last heard of one

    def add(self, viewer: Viewer, *, is_announced: bool) -> Json:
        """Add a viewer, or note its new name or role. Gives its entry."""
        roster, pending, sid = self._roster, self._broadcast.pending, viewer.sid
        before, entry = roster.entries.get(sid), self._viewers.add(viewer)
        if is_announced:
            pending.arrive(sid, entry, is_listed=sid in roster.listed)
        if viewer.brief and viewer.host:
            viewer.brief = False
            if self._may_have_crowd:
                self._tell(viewer, "players", roster.entries.copy())
                self._tell(viewer, "crowd", {"size": 0})
        elif viewer.brief and before not in (None, entry) and sid not in roster.listed:
            self._tell(viewer, "players", {sid: entry})
        return entry

    def add_remote(self, session: Session) -> None:
        """As ``add``, for a viewer in another process."""
        entry, is_announced = RemoteViewer(*session.details)
        self._viewers.add_remote(session, entry)
        if is_announced:
            is_listed = session.sid in self._roster.listed
            self._broadcast.pending.arrive(session.sid, entry, is_listed=is_listed)

    def remove(self, sid: str) -> bool:
        """Remove a socket. False if it had gone already."""
        was_listed = sid in self._roster.listed
        if was_here := self._viewers.remove(sid):
            self._broadcast.pending.depart(sid, was_listed=was_listed)
        return was_here

    def chat(self, line: Json, audience: Audience) -> list[Outgoing]:
        """A line's events. For a brief roster it brings the entries of the unlisted in it."""
        roster = self._roster
        sids = (str(line.get(name)) for name in ("sid", "winner"))
        named = {
            s: roster.entries[s] for s in sids if s in roster.entries and s not in roster.listed
        }
        if not named:
            return [Outgoing("chat", line, audience)]
        return [
            Outgoing("chat", line, lambda v: not v.brief and audience(v)),
            Outgoing("chat", line | {"players": named}, lambda v: v.brief and audience(v)),
        ]

    def schedule(self) -> None:
        """After a change. The more viewers, the longer its news may wait.

        Sent to all at every frame, arrivals would leave no time to let anyone in.
        """
        viewers = len(self._viewers.local)
        delay = viewers * _NEWS_SECONDS_PER_VIEWER
        if delay <= FRAME_SECONDS or self._broadcast.pending.info_changed:
            self._broadcast.schedule_frame()
        elif not self._is_news_scheduled:
            self._is_news_scheduled = True
            self._tasks.after(delay, self._send_news)
        self._may_have_crowd |= self._roster.crowd > 0
        if self._may_have_crowd and not self._is_count_scheduled:
            self._is_count_scheduled = True
            delay = max(viewers * _COUNT_SECONDS_PER_VIEWER, _COUNT_SECONDS)
            self._tasks.after(delay, self._send_count)

    def _tell(self, viewer: Viewer, name: str, payload: object) -> None:
        event = Outgoing(name, payload, lambda other: other is viewer, viewer.player)
        self._broadcast.pending.items.append(event)
        self._broadcast.schedule_frame()

    def _send_news(self) -> None:
        with self._broadcast.lock:
            self._is_news_scheduled = False
            if self._broadcast.pending.header_changed:
                self._broadcast.schedule_frame()

    def _send_count(self) -> None:
        with self._broadcast.lock:
            self._is_count_scheduled, pending = False, self._broadcast.pending
            pending.listed_arrivals |= self._roster.refill()
            self._may_have_crowd = (size := self._roster.crowd) > 0
            pending.items.append(Outgoing("crowd", {"size": size}, readers_of_brief_roster))
            self._broadcast.schedule_frame()
