"""Sends a canvas to its viewers in frames, each encoded once however many are watching."""

import threading
from collections.abc import Iterable

from pixelsmash.live.company import Company
from pixelsmash.live.news import News, Notice, delta_readers, followers_of_writes
from pixelsmash.live.viewers import Viewer
from pixelsmash.rules.canvas import Canvas
from pixelsmash.views import delta, state
from playhall.rooms.directory import Room
from playhall.sockets.packets import Packet, event_packet
from playhall.tasks import Tasks

NAMESPACE = "/"
FRAME_SECONDS = 0.05


class Broadcast:
    """``lock`` guards the canvas, ``company`` and ``news``, and is never held while sending.

    States go out under a second lock, taken first, so that every viewer gets them in order.
    """

    def __init__(self, room: Room, canvas: Canvas, tasks: Tasks) -> None:
        """Start with nobody watching."""
        self.lock = threading.Lock()
        self.company = Company(canvas)
        self.news = News()
        self._room = room
        self._canvas = canvas
        self._tasks = tasks
        self._rows = state.Rows(canvas.board)
        self._sending = threading.Lock()
        self._frame_booked = False
        self._next_frame = 0.0

    def book_frame(self) -> None:
        """With ``lock`` held: have a frame sent, at once if the canvas has been quiet."""
        if not self._frame_booked:
            self._frame_booked = True
            self._tasks.after(self._next_frame - self._tasks.now(), self.send_frame)

    def game_state(self) -> state.Json:
        """With ``lock`` held: the ``game-state`` object."""
        if self._canvas.board.size > state.MOST_PLAIN_PIXELS:
            return self._header()
        return self._header() | {"pixels": self._rows.current()}

    def show(self, viewer: Viewer) -> None:
        """Send one viewer the whole state, now."""
        with self._sending:
            if viewer.delta:
                self._send_snapshot([viewer])
            else:
                with self.lock:
                    game, seq = self.game_state(), self._canvas.board.seq
                _deliver(event_packet(NAMESPACE, "game-state", game), [viewer], seq)

    def send_frame(self) -> None:
        """Send the news, then the board as it stands after that news."""
        with self._sending:
            with self.lock:
                self._frame_booked = False
                self._next_frame = self._tasks.now() + FRAME_SECONDS
                board = self._canvas.board
                seq = board.seq
                news, self.news = self.news, News()
                changes = board.take_changes()
                viewers = [viewer for viewer in self.company.viewers.values() if viewer.seq >= 0]
                owed = self._sort_out(viewers, header_changed=news.header_changed)
                if news.info_changed:
                    news.items.append(Notice("canvas-info", self._info(), delta_readers))
                patched = [v for v in viewers if v.delta and not v.behind and v.seq < seq]
                patch = delta.patch(board, changes) if patched else None
                plain = [viewer for viewer in owed if not viewer.delta]
                game = self.game_state() if plain else None

            self._send_news(news, viewers)
            if patch:
                _deliver(self._encode("canvas-patch", patch), patched, seq)
            if game:
                _deliver(event_packet(NAMESPACE, "game-state", game), plain, seq)
            self._send_snapshot([viewer for viewer in owed if viewer.delta])
            if any(viewer.behind for viewer in viewers):
                with self.lock:
                    self.book_frame()

    def _sort_out(self, viewers: list[Viewer], *, header_changed: bool) -> list[Viewer]:
        """Mark who falls behind with this frame, and give those who can take a whole state."""
        seq = self._canvas.board.seq
        for viewer in viewers:
            if (header_changed or viewer.seq < seq) and (not viewer.delta or viewer.is_slow):
                viewer.behind = True
        return [viewer for viewer in viewers if viewer.behind and not viewer.is_slow]

    def _send_news(self, news: News, viewers: list[Viewer]) -> None:
        for notice in news.notices(with_echoes=any(map(followers_of_writes, viewers))):
            if audience := [viewer for viewer in viewers if notice.audience(viewer)]:
                packet = event_packet(NAMESPACE, notice.event, notice.payload)
                for viewer in audience:
                    viewer.connection.send(packet)

    def _send_snapshot(self, viewers: list[Viewer]) -> None:
        if viewers:
            with self.lock:
                snapshot = delta.snapshot(self._canvas.board, self._header())
            packet = self._encode("canvas-snapshot", snapshot)
            for viewer in viewers:
                viewer.snapshot_bytes = len(packet.data)
            _deliver(packet, viewers, snapshot.seq)

    def _encode(self, event: str, change: delta.Delta) -> Packet:
        is_slow = change.planes and self._canvas.board.size > state.MOST_PLAIN_PIXELS
        data = self._tasks.offload(change.data) if is_slow else change.data()
        return event_packet(NAMESPACE, event, change.seq, data)

    def _info(self) -> state.Json:
        return state.info(self._canvas, host_away=self.company.host_away)

    def _header(self) -> state.Json:
        return {
            "id": self._room.id,
            "name": self._room.name,
            **state.describe(self._canvas.options),
            **self._info(),
            "private": self._room.private,
            "seq": self._canvas.board.seq,
            "players": {sid: viewer.entry for sid, viewer in self.company.viewers.items()},
        }


def _deliver(packet: Packet, viewers: Iterable[Viewer], seq: int) -> None:
    for viewer in viewers:
        viewer.seq, viewer.behind = seq, False
        viewer.connection.send(packet)
