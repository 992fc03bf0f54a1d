"""The Socket.IO namespace ``/``."""

from collections.abc import Iterator
from functools import partial
from typing import Any

from pixelsmash.handlers.client import CanvasClient, Handlers
from pixelsmash.handlers.pause import require_allowed_in_pause
from pixelsmash.handlers.verdicts import Verdicts
from pixelsmash.live.canvas import LiveCanvas
from pixelsmash.live.fanout import NAMESPACE
from pixelsmash.live.registry import CanvasRegistry
from pixelsmash.live.rooms import GAME, default_canvas_id, no_such_canvas
from pixelsmash.live.viewers import Viewer
from pixelsmash.schemas.server_events import SENDS
from pixelsmash.schemas.verdicts import CanvasAuthSchema
from pixelsmash.views.state import MOST_PLAIN_PIXELS
from playhall.accounts import StandingChanged
from playhall.hall import Hall
from playhall.hosting import not_a_host, presents_token
from playhall.kit import WATCH, Answer, Connection, Deferred, Namespace
from playhall.refusals import Code, Damaged, Refusal
from playhall.rooms import Session

DELTA_REQUIRED = "DELTA_REQUIRED"
_SYNCS = ["full", "delta"]
_ROSTERS = ["whole", "brief"]
_QUERY = {
    "gameId?": {"type": "string", "description": "With none, the first public canvas."},
    "sync?": {"enum": _SYNCS},
    "echoes?": {"type": "string", "description": "`off` to get no `set-pixel`."},
    "roster?": {"enum": _ROSTERS, "description": "With `sync=delta`: who is named in a crowd."},
    **WATCH,
}


class CanvasNamespace(Namespace[CanvasClient]):
    """Joins each connection to its canvas, and hands its events to the handlers."""

    auth_schema = CanvasAuthSchema()
    pipelined = ("set-pixel", "set-runs")
    title = "Pixel Smash"
    query = _QUERY
    sends = SENDS

    def __init__(
        self,
        hall: Hall,
        canvases: CanvasRegistry,
        verdicts: Verdicts,
        handlers: Handlers,
        pixels_per_second: int,
    ) -> None:
        """Each connection may write or ask for ``pixels_per_second``."""
        super().__init__(hall, NAMESPACE)
        self._canvases = canvases
        self._verdicts = verdicts
        self._pixels_per_second = pixels_per_second
        self.handlers = handlers
        self._policy = hall.policy
        self._is_shared = hall.server.bus.is_shared

    def admit(self, connection: Connection, auth: dict[str, Any]) -> CanvasClient:
        """Find the canvas that the query names, or else the first public one that opens."""
        self.hall.policy.require_offered(GAME)
        sync = connection.query.get("sync") or "full"
        if sync not in _SYNCS:
            raise Refusal(Code.INVALID, "Connect with sync=delta, or with no sync.")
        if (connection.query.get("roster") or "whole") not in _ROSTERS:
            raise Refusal(Code.INVALID, "Connect with roster=brief, or with no roster.")
        named = connection.query.get("gameId")
        refusal = no_such_canvas()
        for canvas_id in [named] if named else self._public_ids():
            try:
                with self._canvases.watching(canvas_id, connection.address) as live:
                    return self._join(connection, auth, live, sync)
            except Damaged as damage:
                refusal = damage
        raise refusal

    def _public_ids(self) -> Iterator[str]:
        """Oldest first. The others are read only if the first will not do."""
        if first := default_canvas_id(self.hall.rooms):
            yield first
            yield from (room.id for room in self.hall.rooms.public(GAME) if room.id != first)

    def _join(
        self, connection: Connection, auth: dict[str, Any], live: LiveCanvas, sync: str
    ) -> CanvasClient:
        if sync != "delta" and live.canvas.options.size > MOST_PLAIN_PIXELS:
            raise Refusal(
                DELTA_REQUIRED,
                "This canvas has over {most} pixels. Connect with sync=delta.",
                most=MOST_PLAIN_PIXELS,
            )
        program = presents_token(live.room, auth["host_token"])
        if auth["judges"] is not None and not program:
            raise not_a_host()
        started_by = None
        if program and auth["name"]:  # its account, if any, was only its way into the server
            started_by = connection.account
            connection.become_program(auth["name"], self._policy.words)
        session = Session(
            account=connection.account,
            room_id=live.room.id,
            sid=connection.sid,
            guest_name=connection.guest_name,
            watching=connection.asks_to_watch,
            judges=tuple(auth["judges"] or ()),
            dismiss=partial(self.dismiss, connection),
        )
        is_host = program or self._is_host(session, live)
        viewer = Viewer(connection, session, sync == "delta", is_host, program, started_by)
        viewer.wants_echoes = auth["echoes"] and connection.query.get("echoes") != "off"
        viewer.brief = viewer.delta and not is_host and connection.query.get("roster") == "brief"
        with self.hall.members.admitting(session):
            self._verdicts.declare(live, viewer, auth["judges"])
            live.join(viewer)
        return CanvasClient(live, viewer, self.hall.server.rates.bucket(self._pixels_per_second))

    def _is_host(self, session: Session, live: LiveCanvas) -> bool:
        """An admin who comes to watch is a spectator like any other."""
        if session.account_id is not None and session.account_id == live.room.creator_id:
            return True
        return not session.watching and self.hall.accounts.standings.of(session.account).admin

    def greet(self, context: CanvasClient) -> None:
        """Send the state."""
        self._verdicts.add_judge(context.viewer)
        context.live.greet(context.viewer)

    def leave(self, context: CanvasClient) -> None:
        """Leave the canvas. Its pixels and worms stay."""
        context.live.leave(context.viewer)
        self._canvases.stop_watching(context.live.room.id, context.viewer.connection.address)
        self.hall.members.depart(context.viewer.session)
        self._verdicts.remove_judge(context.viewer)

    def renamed(self, context: CanvasClient) -> None:
        """Update ``players``."""
        context.viewer.follow_name()
        context.live.announce(context.viewer)

    def follow_standing(self, changed: StandingChanged) -> None:
        """A new admin hosts at once. One who was a host only as an admin must connect again."""
        for connection, client in self.connections_of(changed.account_id):
            viewer = client.viewer
            is_host = viewer.program or self._is_host(viewer.session, client.live)
            if viewer.host and not is_host:
                self.dismiss(connection, Refusal(Code.FORBIDDEN, "You no longer host this canvas."))
            elif is_host and not viewer.host:
                viewer.host = True
                client.live.announce(viewer)

    def handle(self, name: str, context: CanvasClient, payload: object) -> Answer | Deferred:
        """A lock, a cooldown or a pixel that another process has acknowledged counts here."""
        if context.viewer.connection.is_screen and name != "request-state":
            raise Refusal(Code.FORBIDDEN, "A big screen only watches.")
        if self._is_shared:
            context.live.replica.catch_up()
        if self._policy.current.paused:
            require_allowed_in_pause(context, name, self.hall.accounts)
        return self.handlers[name](context, payload)
