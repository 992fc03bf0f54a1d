"""Sends a canvas to its viewers in frames, each encoded once however many are watching."""

import itertools
import threading
import time
from collections import defaultdict, deque
from collections.abc import Callable, Mapping
from functools import partial
from typing import NamedTuple

from prometheus_client import CollectorRegistry, Counter, Histogram

from pixelsmash.live import cohorts
from pixelsmash.live.fanout import NAMESPACE, Fanout, Outgoing, PendingEvents, delta_readers
from pixelsmash.live.replica import Replica
from pixelsmash.live.serial import SerialQueue
from pixelsmash.live.snapshots import Packed, addressed
from pixelsmash.live.viewers import Viewer, Viewers
from pixelsmash.rules.board import Changes
from pixelsmash.rules.canvas import Canvas
from pixelsmash.views import delta, state
from playhall.metrics import SECONDS_BUCKETS
from playhall.rooms import Room
from playhall.sockets import Packet, Transport, event_packet
from playhall.tasks import GameTime, Tasks

FRAME_SECONDS = 0.05
_TOLERABLE_DELAY = 0.005
_KEPT_PATCHES = 40
_CATCH_UP_SECONDS = 0.016


class FrameMetrics:
    """What ``/metrics`` reports of all the canvases of one process."""

    def __init__(self, registry: CollectorRegistry) -> None:
        """Report to ``registry``."""
        self.frame_seconds = Histogram(
            "playhall_frame_seconds",
            "From a canvas's frame being due to its last viewer's copy being sent",
            registry=registry,
            buckets=SECONDS_BUCKETS,
        )
        self.dropped_frames = Counter(
            "playhall_dropped_frames", "Frames that a slow viewer skipped", registry=registry
        )


class _Patch(NamedTuple):
    since: int
    seq: int
    packet: Packet


class _Recipients(NamedTuple):
    """A frame's viewers, by what each gets of the board. ``late`` ones get nothing."""

    hosts: list[Viewer]
    patched: list[cohorts.Cohort[Viewer]]
    plain: list[Viewer]
    recovered: list[Viewer]
    late: list[Viewer]


class Broadcast:
    """``lock`` guards the canvas, ``viewers`` and ``pending``. Nothing is sent while it is held.

    Frames and states go out through one queue, so that every viewer gets them in order.
    """

    def __init__(
        self,
        room: Room,
        canvas: Canvas,
        tasks: Tasks,
        metrics: FrameMetrics,
        replica: Replica,
        game_time: Callable[[], GameTime],
    ) -> None:
        """Start with nobody watching. Each frame first has ``replica`` store what waits."""
        self.lock = threading.Lock()
        self.viewers = Viewers(canvas)
        self.pending = PendingEvents()
        self.room = room
        self._canvas = canvas
        self._tasks = tasks
        self._game_time = game_time
        self._metrics = metrics
        self._replica = replica
        self._due_at = 0.0
        self._last_writer = ""
        self._last_written_at = self._crowded_until = 0.0
        self._rows = state.Rows(canvas.board)
        self._sends = SerialQueue(self.lock, tasks)
        self._frame_scheduled = False
        self._next_frame = 0.0
        self._compressions = SerialQueue(self.lock, tasks)  # of snapshots
        self._packed: Packed | None = None
        # While a snapshot is being compressed, frames go on, and are kept to follow it.
        self._awaiting = 0
        self._missed: deque[_Patch] = deque(maxlen=_KEPT_PATCHES)

    def schedule_frame(self) -> None:
        """With ``lock`` held: have a frame sent, at once if the canvas has been quiet."""
        if not self._frame_scheduled:
            self._frame_scheduled, now = True, self._tasks.now()
            self._due_at = max(self._next_frame, now)
            self._tasks.after(self._due_at - now, self.send_frame)

    def note_writer(self, sid: str) -> bool:
        """With ``lock`` held. True if several clients are writing, and a frame will store this."""
        now = self._tasks.now()
        if sid != self._last_writer and now < self._last_written_at + FRAME_SECONDS:
            self._crowded_until = now + FRAME_SECONDS
        self._last_writer, self._last_written_at = sid, now
        if now >= self._crowded_until:
            return False
        self.schedule_frame()
        return True

    def rename_owners(self, names: Mapping[int, str]) -> None:
        """With ``lock`` held: the next snapshot, and the next patch, have these accounts' names."""
        if slots := self._canvas.rename(names):
            self._canvas.board.changes.slots.update(slots)
            self._packed = None

    def resend_states(self) -> None:
        """With ``lock`` held: the board has been replaced, perhaps by an older one."""
        self._packed = None
        self.viewers.cohorts.take_out(self.viewers.local.values())
        for viewer in self.viewers.local.values():
            viewer.seq, viewer.behind = min(viewer.seq, 0), True
        if self.viewers.local:
            self.schedule_frame()

    def game_state(self) -> state.Json:
        """With ``lock`` held: the ``game-state`` object."""
        game = self._header() | {"players": self.viewers.entries.copy()}
        if self._canvas.board.size > state.MOST_PLAIN_PIXELS:
            return game
        return game | {"pixels": self._rows.current()}

    def send_state(self, viewer: Viewer) -> None:
        """Send one viewer the whole state, no older than this call."""
        if not viewer.delta:
            self._sends.call(partial(self._send_game_state, viewer))
            return
        with self.lock:
            self._awaiting += 1
            seq = self._canvas.board.seq
        try:
            self._sends.call(partial(self._send_snapshot_and_missed, self._pack(seq), viewer))
        finally:
            self._sends.submit(self._stop_awaiting)

    def send_frame(self) -> None:
        """Send the pending events, then the board as it stands after them."""
        began = self._tasks.now()
        self._store_writes()
        self._sends.submit(partial(self._send_frame, self._tasks.now() - began))

    def _send_frame(self, storing: float) -> None:
        with self.lock:
            due_at = self._due_at
            self._start_frame(storing)
            board = self._canvas.board
            seq, changes = board.seq, board.take_changes()
            self.pending.listed_arrivals |= self.viewers.roster.refill()
            pending, self.pending = self.pending, PendingEvents()
            if pending.info_changed:
                pending.items.append(Outgoing("canvas-info", self._info(), delta_readers))
            groups = self._group_viewers(header_changed=pending.header_changed)
            fanout = Fanout(pending, self.viewers)
            is_wanted = groups.hosts or groups.patched or (self._awaiting and changes.since < seq)
            patch = delta.patch(board, changes) if is_wanted else None
            game_state = self.game_state() if groups.plain else None
            patched = {
                cohort: list(cohort.members.values()) if fanout.has_events else []
                for cohort in groups.patched
            }

        fanout.send_to_all_but(itertools.chain.from_iterable(patched.values()))
        if game_state:
            _deliver(event_packet(NAMESPACE, "game-state", game_state), groups.plain, seq)
        if patch:
            packet = event_packet(NAMESPACE, "canvas-patch", seq, self._compress(patch))
            _deliver(packet, groups.hosts, seq)  # first, so that they see no write unannounced
            self._send_patch(packet, patched, changes, seq, fanout)
            if self._awaiting:
                self._missed.append(_Patch(changes.since, seq, packet))
        if groups.recovered:
            self._send_snapshot(self._pack(seq), groups.recovered)
        self._metrics.frame_seconds.observe(max(self._tasks.now() - due_at, 0))
        if groups.late:
            self._metrics.dropped_frames.inc(len(groups.late))
            with self.lock:
                self.schedule_frame()

    def _send_patch(
        self,
        packet: Packet,
        patched: Mapping[cohorts.Cohort[Viewer], list[Viewer]],
        sent: Changes,
        seq: int,
        fanout: Fanout,
    ) -> None:
        """Others get a turn between cohorts. If that takes long, the later get newer writes too."""
        newest, read_at, reached = seq, self._tasks.now(), 0
        for cohort, awaiting_events in patched.items():
            if reached >= cohorts.SIZE:
                reached = 0
                time.sleep(0)
                if self._tasks.now() >= read_at + _CATCH_UP_SECONDS:
                    self._store_writes()
                    newest, packet = self._newer_patch(sent, seq, newest) or (newest, packet)
                    read_at = self._tasks.now()
            reached += len(cohort.members)
            fanout.send_to(awaiting_events)
            with self.lock:
                cohort.seq, send = newest, cohort.sender()
            if queued := send(packet):
                with self.lock:
                    slow = [cohort.members[each] for each in queued if each in cohort.members]
                    self.viewers.cohorts.take_out(slow)
                    for viewer in slow:
                        viewer.queued = True

    def _store_writes(self) -> None:
        self._tasks.read_batch()
        if self._replica.queue:
            self._replica.flush()

    def _newer_patch(self, sent: Changes, seq: int, newest: int) -> tuple[int, Packet] | None:
        with self.lock:
            board = self._canvas.board
            is_newer = board.changes.since == seq and newest < board.seq
            # A patch must not overtake the events of what it shows.
            if is_newer and self.pending.is_only_writes and (both := sent.plus(board.changes)):
                data = delta.patch(board, both).data()
                return board.seq, event_packet(NAMESPACE, "canvas-patch", board.seq, data)
        return None

    def _start_frame(self, storing: float) -> None:
        """The seconds spent ``storing`` its writes count as part of it, up to half a frame."""
        self._frame_scheduled, now = False, self._tasks.now() - min(storing, FRAME_SECONDS / 2)
        is_on_time = 0 <= now - self._next_frame < _TOLERABLE_DELAY
        self._next_frame = (self._next_frame if is_on_time else now) + FRAME_SECONDS
        if self._packed and self._packed.seq < self._canvas.board.seq and not self._awaiting:
            self._packed = None
        if self._replica.queue:
            self.schedule_frame()

    def _group_viewers(self, *, header_changed: bool) -> _Recipients:
        """Mark who falls behind with this frame, and put those who keep up in cohorts."""
        seq, groups = self._canvas.board.seq, _Recipients([], [], [], [], [])
        viewers, keeping_up = self.viewers, list[Viewer]()
        viewers.cohorts.take_out(viewers.followers)  # one may have become a host
        for viewer in viewers.cohorts.alone:
            if viewer.seq < 0 or not (viewer.seq < seq or header_changed or viewer.behind):
                continue
            if viewer.queued and viewer.is_slow:
                viewer.behind = True
                groups.late.append(viewer)
            elif not viewer.delta:
                groups.plain.append(viewer)
            elif viewer.behind:
                groups.recovered.append(viewer)
            elif viewer.seq < seq:
                (groups.hosts if viewer.host else keeping_up).append(viewer)
        groups.patched.extend(viewers.cohorts.before(seq, keeping_up))
        return groups

    def _send_game_state(self, viewer: Viewer) -> None:
        with self.lock:
            game_state, seq = self.game_state(), self._canvas.board.seq
        _deliver(event_packet(NAMESPACE, "game-state", game_state), [viewer], seq)

    def _send_snapshot_and_missed(self, packed: Packed, viewer: Viewer) -> None:
        self._send_snapshot(packed, [viewer])
        for since, seq, packet in self._missed:
            if since <= viewer.seq < seq:
                _deliver(packet, [viewer], seq)
        with self.lock:
            if viewer.seq < self._canvas.board.changes.since:
                viewer.behind = True
                self.schedule_frame()

    def _stop_awaiting(self) -> None:
        with self.lock:
            self._awaiting -= 1
            if not self._awaiting:
                self._missed.clear()

    def _pack(self, at_least: int) -> Packed:
        """Everyone who arrives while one is being made shares the next."""

        def pack() -> Packed:
            packed = self._packed
            if packed is None or packed.seq < at_least:
                with self.lock:
                    snapshot = delta.snapshot(self._canvas.board)
                packed = self._packed = Packed.of(snapshot.seq, self._compress(snapshot))
            return packed

        return self._compressions.call(pack)

    def _send_snapshot(self, packed: Packed, viewers: list[Viewer]) -> None:
        with self.lock:
            packets = addressed(packed, self._header(), self.viewers.roster, viewers)
            self.viewers.cohorts.take_out(viewers)
        for packet, readers in packets:
            for viewer in readers:
                viewer.snapshot_bytes = len(packet.wire)
            _deliver(packet, readers, packed.seq)

    def _compress(self, change: delta.Delta) -> state.Json:
        is_slow = change.planes and self._canvas.board.size > state.MOST_PLAIN_PIXELS
        return self._tasks.offload(change.data) if is_slow else change.data()

    def _info(self) -> state.Json:
        return state.info(self._canvas, self._game_time(), host_away=self.viewers.host_away)

    def _header(self) -> state.Json:
        return {
            "id": self.room.id,
            "name": self.room.name,
            **state.describe(self._canvas.options),
            **self._info(),
            "private": self.room.private,
            "seq": self._canvas.board.seq,
        }


def _deliver(packet: Packet, viewers: list[Viewer], seq: int) -> None:
    eio_sids: dict[Transport, list[str]] = defaultdict(list)
    for viewer in viewers:
        viewer.seq, viewer.behind, viewer.queued = seq, False, False
        eio_sids[viewer.connection.transport].append(viewer.connection.eio_sid)
    for transport, own in eio_sids.items():
        if queued := transport.sender_for(own)(packet):
            for viewer in viewers:
                viewer.queued |= viewer.connection.eio_sid in queued
