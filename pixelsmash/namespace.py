"""The Socket.IO namespace ``/``."""

from dataclasses import dataclass
from typing import Any

from pixelsmash.live.broadcast import NAMESPACE
from pixelsmash.live.easel import Easel
from pixelsmash.live.gallery import Gallery, is_host_token
from pixelsmash.live.viewers import Viewer
from pixelsmash.rules.pixels import Worm, Write
from pixelsmash.schemas import events
from pixelsmash.views import state
from pixelsmash.views.state import MOST_PLAIN_PIXELS
from playhall.hall import Hall
from playhall.rates import Allowance
from playhall.refusals import Code, Refusal
from playhall.rooms.directory import Room
from playhall.rooms.talk import Line
from playhall.rooms.usher import Visit
from playhall.schemas import load
from playhall.sockets.connection import Connection
from playhall.sockets.namespace import Answer, Namespace

DELTA_REQUIRED = "DELTA_REQUIRED"


@dataclass(frozen=True, slots=True)
class Seat:
    """A connection at a canvas. ``pixels`` limits how many it may write or ask for."""

    easel: Easel
    viewer: Viewer
    visit: Visit
    pixels: Allowance


class CanvasNamespace(Namespace[Seat]):
    """Parses each event, hands it to the easel, and answers."""

    auth_schema = events.HostAuthSchema()
    _chat_schema = events.ChatSchema()

    def __init__(self, hall: Hall, gallery: Gallery) -> None:
        """Serve the canvases of ``gallery``."""
        super().__init__(hall, NAMESPACE)
        self._gallery = gallery
        self.events = {
            "set-pixel": self._set_pixel,
            "set-phaser": self._set_phaser,
            "draft-pixel": self._draft_pixel,
            "chat": self._chat,
            "request-state": self._request_state,
        }

    def admit(self, connection: Connection, auth: dict[str, Any]) -> Seat:
        """Find the canvas that the query names."""
        sync = connection.query.get("sync") or "full"
        if sync not in {"delta", "full"}:
            raise Refusal(Code.INVALID, "Connect with sync=delta, or with no sync.")
        easel = self._gallery.open(
            connection.query.get("gameId") or self._gallery.first_public().id
        )
        if sync != "delta" and easel.canvas.options.size > MOST_PLAIN_PIXELS:
            raise Refusal(
                DELTA_REQUIRED,
                "This canvas has over {most} pixels. Connect with sync=delta.",
                most=MOST_PLAIN_PIXELS,
            )
        host = _is_host(easel.room, connection, auth["host_token"])
        visit = self.visit(connection, easel.room.id)
        viewer = Viewer(connection, delta=sync == "delta", host=host, watching=visit.watching)
        self.hall.usher.admit(visit)
        try:
            easel.join(viewer)
        except Refusal:
            self.hall.usher.depart(visit)
            raise
        self._gallery.wake_clock()
        pixels = self.hall.rates.allowance(self.hall.settings.limits.pixels_per_second)
        return Seat(easel, viewer, visit, pixels)

    def greet(self, seat: Seat) -> None:
        """Send the state."""
        seat.easel.show(seat.viewer)

    def leave(self, seat: Seat) -> None:
        """Leave the canvas. Its pixels and worms stay."""
        seat.easel.leave(seat.viewer)
        self.hall.usher.depart(seat.visit)

    def renamed(self, seat: Seat) -> None:
        """Update ``players``."""
        seat.easel.rename(seat.viewer)

    def _set_pixel(self, seat: Seat, payload: object) -> Answer:
        writes = _writes(seat, payload)
        applied, seq = seat.easel.paint(seat.viewer, writes)
        return {"applied": applied, "skipped": len(writes) - applied, "seq": seq}

    def _draft_pixel(self, seat: Seat, payload: object) -> None:
        seat.easel.draft(seat.viewer, _writes(seat, payload))

    def _set_phaser(self, seat: Seat, payload: object) -> None:
        _require_player(seat)
        x, y, steps = events.read_worm(payload)
        seat.pixels.spend(len(steps))
        seat.easel.launch(Worm(seat.viewer.painter, x, y, steps))
        self._gallery.wake_clock()

    def _chat(self, seat: Seat, payload: object) -> None:
        chat, viewer = load(self._chat_schema, payload), seat.viewer
        sender = chat["sender"] or viewer.connection.name
        if events.is_servers_name(sender):
            sender = viewer.connection.guest_name
        account = viewer.connection.account
        line = Line(account, sender, chat["message"], chat["metadata"], chat["event"])
        # A host may have to whisper to a whole class at once.
        self.hall.talk.check(line, None if viewer.host else viewer.painter.player)
        event = state.chat(sender, line.text, viewer.sid, host=viewer.host)
        if not chat["to"] and (message_id := self.hall.talk.keep(seat.easel.room, line)):
            event |= state.stored(message_id, line.account_id, line.metadata)
        seat.easel.say(event, chat["to"])

    def _request_state(self, seat: Seat, payload: object) -> None:
        events.read_nothing(payload)
        # Sending a pixel costs about a tenth of what writing one does.
        seat.pixels.spend(seat.easel.canvas.options.size / 10)
        seat.easel.show(seat.viewer)


def _require_player(seat: Seat) -> None:
    if seat.viewer.watching:
        raise Refusal(Code.FORBIDDEN, "You are watching. Join as a player to paint.")


def _writes(seat: Seat, payload: object) -> list[Write]:
    _require_player(seat)
    if isinstance(payload, list) and len(payload) <= events.MOST_WRITES:
        seat.pixels.spend(len(payload))
    return events.read_writes(payload)


def _is_host(room: Room, connection: Connection, token: str | None) -> bool:
    if not token:
        return connection.account is not None and connection.account.id == room.creator_id
    if not is_host_token(room, token):
        raise Refusal(Code.UNAUTHORIZED, "That is not this canvas's host token.")
    return True
