"""A canvas in memory: it applies the operations of its log, and has their results sent."""

import contextlib
import weakref
from collections import deque
from collections.abc import Callable, Collection, Iterable
from functools import partial

import numpy as np

from pixelsmash.live.broadcast import Broadcast, FrameMetrics
from pixelsmash.live.fanout import (
    Outgoing,
    PendingEvents,
    everyone,
    not_watching,
    people_hosting,
    programs,
)
from pixelsmash.live.operations import Crawl, Draft, Operation, Paint, Tick
from pixelsmash.live.presence import Presence
from pixelsmash.live.replica import Replica
from pixelsmash.live.rooms import no_such_canvas
from pixelsmash.live.schedule import Ticker, TickSchedule
from pixelsmash.live.viewers import RemoteViewer, Viewer
from pixelsmash.rules.board import copied
from pixelsmash.rules.canvas import Canvas
from pixelsmash.rules.physics import Plane
from pixelsmash.rules.pixels import Player
from pixelsmash.saves.parts import Action
from pixelsmash.saves.writing import Save
from pixelsmash.views import state
from playhall.accounts import Account
from playhall.kit import Deferred
from playhall.languages import Catalogs
from playhall.phrases import Phrase
from playhall.refusals import Refusal, Unavailable
from playhall.rooms import RemoteSessionChanged, Room, Session, Sessions
from playhall.storage import Log
from playhall.tasks import GameTime, Tasks

HOST_IS_AWAY = Phrase("The host is away. Nothing can be placed until they are back.")
_HOST_IS_BACK = Phrase("The host is back.")
_PIXELS_ALONE = (Paint, Draft, Tick)
_MOST_QUEUED = 500
_BUSY_SECONDS = 0.005


class LiveCanvas:
    """Safe to call from any thread. ``lock`` guards ``canvas``, ``saves`` and ``viewers``.

    ``saves`` have been taken, and wait to be stored in that order. Of several processes, the one
    that ``is_leader`` ticks, stores them and runs the embedded host.
    """

    def __init__(
        self,
        room: Room,
        canvas: Canvas,
        log: Log,
        reload: Callable[["LiveCanvas"], None],
        *,
        tasks: Tasks,
        game_time: Callable[[], GameTime],
        sessions: Sessions,
        catalogs: Catalogs,
        ticker: Ticker,
        metrics: FrameMetrics,
    ) -> None:
        """Hold a blank canvas. ``reload`` replaces it with its checkpoint."""
        # With no cycle, its memory is free as soon as it is unloaded. Full collections are rare.
        own = weakref.proxy(self)
        self.replica = Replica(own, log, partial(reload, own))
        self._broadcast = Broadcast(room, canvas, tasks, metrics, self.replica, game_time)
        self._presence = Presence(self._broadcast, tasks)
        self.lock = self._broadcast.lock
        self.viewers = self._broadcast.viewers
        self.game_time = game_time
        self.room = room
        self.canvas = canvas
        self.saves: deque[Save] = deque()
        self.is_leader = False
        self.cannot_save = False
        self.closed = False
        self.used_at = tasks.now()
        self._taken_at = 0
        self._gap_at: int | None = None
        self._needs_whole_save = self._is_flush_scheduled = False
        self._tasks = tasks
        self._now = tasks.now
        self._sessions = sessions
        self._catalogs = catalogs
        self._ticker = ticker
        self._schedule = TickSchedule(canvas)
        self._host_was_away = self.viewers.host_away
        self._announced_erased: set[int] = set()

    @property
    def position(self) -> int:
        """How far along its log it is."""
        return self.canvas.position

    @property
    def unsaved(self) -> bool:
        """Whether its checkpoint may be behind it."""
        return bool(self.saves) or self.position != self._taken_at

    def submit(self, operation: Operation) -> state.Json:
        """Store an operation, apply it, and say what came of it."""
        return self._post(operation).result()

    def submit_soon(self, operation: Operation, writer: Viewer) -> Deferred:
        """As ``submit``, once all that has come has been read.

        While several are writing, people are read in batches, and share the commit before the next
        frame. A program may wait for each answer before it goes on, so it does neither.
        """
        answer = self._post(operation)
        with self.lock:
            can_wait = self._broadcast.note_writer(writer.sid) and not writer.program
            if not can_wait and not self._is_flush_scheduled:
                self._is_flush_scheduled = True
                self._tasks.after(0, self._flush)
        writer.connection.transport.batch_reads(writer.connection.eio_sid, can_wait)
        if len(self.replica.queue) > _MOST_QUEUED:
            answer.settle()
        return answer

    def apply(self, operation: Operation, position: int) -> state.Json:
        """Apply the next entry of the log. An action is saved both before and after."""
        with self.lock:
            canvas, seq = self.canvas, self.canvas.board.seq
            try:
                action = operation.as_action(canvas) if canvas.has_history else None
                if self._needs_whole_save or (action and canvas.position != self._taken_at):
                    self.take_save()
            finally:
                canvas.position = position
            answer = self._apply(operation)
            if action:
                self.take_save(action, seq)
                changed = Outgoing("history-changed", {}, people_hosting)
                self._broadcast.pending.items.append(changed)
            return answer

    def take_save(self, action: Action | None = None, seq_before: int | None = None) -> None:
        """With ``lock`` held: add what has changed, if anything, to ``saves``."""
        if self._needs_whole_save or self.position != self._taken_at:
            is_whole, time = self._needs_whole_save, self._tasks.time()
            self.saves.append(Save.take(self.canvas, time, is_whole, action, seq_before))
            self._taken_at, self._needs_whole_save = self.position, self.position == self._gap_at

    def replace_with(self, canvas: Canvas, *, is_base: bool, has_gap: bool) -> None:
        """Go on from a checkpoint. Every viewer gets the whole state again.

        Another process may yet store what a gap has lost, so the first save past it must be whole.
        """
        with self.lock:
            self.canvas.replace_with(canvas)
            self.saves.clear()
            self._taken_at, self._needs_whole_save = canvas.position, has_gap or not is_base
            self._gap_at = canvas.position if has_gap else None
            self._update_schedule()
            self._update_host_away()
            self._announce_erased()
            self._broadcast.resend_states()
            if has_gap:
                for player in self.viewers.by_player:
                    self._send_prompt(player)

    def follow_log(self) -> None:
        """Apply other processes' entries, until it is closed."""
        self.replica.follow()

    def drop_pending_events(self) -> None:
        """After a replay, whose events no viewer is waiting for."""
        with self.lock:
            self._broadcast.pending = PendingEvents()

    def set_leader(self, *, is_leader: bool) -> None:
        """Start or stop doing what only one process must."""
        with self.lock:
            self.is_leader = is_leader
            self._update_schedule()

    def join(self, viewer: Viewer) -> None:
        """Add a viewer. It gets nothing, and is not announced, until it has been greeted."""
        with self.lock:
            if self.closed:
                raise no_such_canvas()
            self._add(viewer, is_announced=False)

    def greet(self, viewer: Viewer) -> None:
        """Send a new viewer the state. Only then announce it, or it could miss a host's welcome."""
        self.send_state(viewer)
        self.announce(viewer)
        canvas = self.canvas
        with self.lock:
            if viewer.player in canvas.prompts:
                self._send_prompt(viewer.player)
        for person in canvas.forgotten if viewer.program else ():
            viewer.connection.emit("erased", state.erased(person))
        wait = canvas.policy.wait_ms(canvas.options, viewer.player, self.game_time().now)
        if wait and not viewer.host:
            viewer.connection.emit("cooldown", {"retryAfter": wait})
        if self.viewers.reviewer_away:
            viewer.connection.emit("chat", self._servers_line(HOST_IS_AWAY))

    def send_state(self, viewer: Viewer) -> None:
        """Send a viewer the whole state."""
        self._broadcast.send_state(viewer)

    def announce(self, viewer: Viewer) -> None:
        """Tell the others a viewer's name and roles."""
        with self.lock:
            if viewer.sid in self.viewers.local:
                self._add(viewer, is_announced=True)

    def leave(self, viewer: Viewer) -> None:
        """Remove a viewer. Other processes do so when its session closes."""
        with self.lock:
            self.used_at = self._now()
            self._remove(viewer.sid)

    def add_remote_viewers(self) -> None:
        """Add those that other processes have now. ``follow_remote`` must get all later changes."""
        with self.lock:
            for session in self._sessions.remote_in_room(self.room.id):
                self._add_remote(session)

    def follow_remote(self, change: RemoteSessionChanged) -> None:
        """Add, update or remove a viewer in another process."""
        before, after = change.before, change.after
        with self.lock:
            if after and after.details != (before and before.details):
                self._add_remote(after)
            elif before and not after:
                self._remove(before.sid)

    def follow_names(self, accounts: Iterable[Account]) -> None:
        """Show pixels under their painters' present names, so that a ban hides those too."""
        with self.lock:
            self._broadcast.rename_owners({account.id: account.name for account in accounts})

    def follow_room(self, room: Room) -> None:
        """Take on a room that has changed, and make a new creator's viewers hosts."""
        with self.lock:
            self.room = self._broadcast.room = room
            viewers = self.viewers.local.values()
            new_hosts = [v for v in viewers if v.player == room.creator_id and not v.host]
        for viewer in new_hosts:
            viewer.host = True
            self.announce(viewer)

    def follow_pause(self) -> None:
        """Stop or start the worms and the physics, and tell the viewers."""
        with self.lock:
            self._update_schedule()
            self._broadcast.pending.info_changed = True
            self._broadcast.schedule_frame()

    def send_chat(
        self, line: state.Json, sids: Collection[str] | None, without: Collection[int] = ()
    ) -> None:
        """Send a line of chat to this process's viewers, or to those of them among ``sids``.

        The accounts in ``without`` do not get it, though their programs do: it may be a move.
        """

        def may_hear(viewer: Viewer) -> bool:
            is_blocking = viewer.session.account_id in without and not viewer.program
            return not is_blocking and (sids is None or viewer.sid in sids)

        with self.lock:
            audience = may_hear if without or sids is not None else everyone
            self._broadcast.pending.items += self._presence.chat(line, audience)
            self._broadcast.schedule_frame()

    def send_frame(self) -> None:
        """Send now what waits for the next frame."""
        self._broadcast.send_frame()

    def game_state(self) -> state.Json:
        """The ``game-state`` object."""
        with self.lock:
            return self._broadcast.game_state()

    def colors(self) -> Plane:
        """A copy of the board's colours."""
        with self.lock:
            return copied(self.canvas.board.color, np.uint16)

    def close(self) -> list[Viewer]:
        """Refuse every operation from now on. Gives this process's viewers."""
        with self.lock:
            self.closed = True
            viewers = list(self.viewers.local.values())
            for viewer in viewers:
                self.viewers.remove(viewer.sid)
            self._update_schedule()
            return viewers

    def _send_prompt(self, player: Player) -> None:
        prompt = self.canvas.prompts.get(player, {})
        self._broadcast.pending.items.append(Outgoing("prompt", prompt, not_watching, player))
        self._broadcast.schedule_frame()

    def _flush(self) -> None:
        self._is_flush_scheduled = False
        self.replica.flush()

    def _post(self, operation: Operation) -> Deferred:
        if self.closed:
            raise no_such_canvas()
        if self.cannot_save:
            raise Unavailable
        return self.replica.post(operation)

    def _apply(self, operation: Operation) -> state.Json:
        canvas, broadcast = self.canvas, self._broadcast
        seq = canvas.board.seq
        answer = operation.apply(canvas, broadcast.pending)
        has_changed = canvas.board.seq != seq
        if not isinstance(operation, _PIXELS_ALONE):
            self._update_schedule()
            self._update_host_away()
            self._announce_erased()
        if has_changed or not isinstance(operation, Tick | Crawl):
            broadcast.schedule_frame()
        return answer

    def _advance(self) -> float | None:
        """Run the worms and the physics if they are due. Gives when they next will be."""
        if not self.lock.acquire(blocking=False):  # one task advances all canvases
            return self._now() + _BUSY_SECONDS
        try:
            due = self._schedule.take_due(self._now())
        finally:
            self.lock.release()
        if due:  # in a task of its own, so that all the canvases which are due share a commit
            self._tasks.after(0, partial(self._submit_steps, due))
        return self._schedule.next_at

    def _submit_steps(self, steps: list[Operation]) -> None:
        with contextlib.suppress(Refusal):  # it has closed, or cannot be stored just now
            for step in steps:
                self.submit(step)

    def _add(self, viewer: Viewer, *, is_announced: bool) -> None:
        entry = self._presence.add(viewer, is_announced=is_announced)
        self._sessions.set_details(viewer.session, RemoteViewer(entry, is_announced))
        self._viewers_changed()

    def _add_remote(self, session: Session) -> None:
        if session.details:
            self._presence.add_remote(session)
            self._viewers_changed()

    def _remove(self, sid: str) -> None:
        if self._presence.remove(sid):
            self._viewers_changed()

    def _viewers_changed(self) -> None:
        self._update_schedule()
        self._update_host_away()
        self._presence.schedule()

    def _update_schedule(self) -> None:
        is_running = self.is_leader and self.viewers.online > 0 and not self.closed
        is_paused = self.game_time().is_paused
        if self._schedule.update(self._now(), is_running=is_running, is_paused=is_paused):
            self._ticker.start(self._advance, self.room.name)

    def _update_host_away(self) -> None:
        if (away := self.viewers.host_away) != self._host_was_away:
            self._host_was_away = away
            pending = self._broadcast.pending
            pending.info_changed = True
            if self.canvas.options.review:
                line = self._servers_line(HOST_IS_AWAY if away else _HOST_IS_BACK)
                # Only to those here now: whoever comes before the frame never saw the change.
                present = {v for v in self.viewers.local.values() if v.seq >= 0}
                pending.items.append(Outgoing("chat", line, present.__contains__))

    def _announce_erased(self) -> None:
        """From the canvas, not from ``Forget``, which a process that reloads never applies."""
        forgotten = self.canvas.forgotten
        if news := [person for person in forgotten if person.id not in self._announced_erased]:
            self._announced_erased = self.canvas.forgotten_ids
            self.viewers.drop_forgotten()
            events = (Outgoing("erased", state.erased(person), programs) for person in news)
            self._broadcast.pending.items += events

    def _servers_line(self, text: Phrase) -> state.Json:
        line = state.chat(state.SERVER, text, sid=None)
        return line | {"translations": self._catalogs.translations(text)}
