"""A Socket.IO namespace that answers every event, in order, with success or a refusal."""

import time
from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from typing import Any, Generic, TypeVar
from wsgiref.types import WSGIEnvironment

import flask_socketio
from marshmallow import fields
from werkzeug.wrappers import Request

from playhall.accounts.credentials import identify
from playhall.accounts.register import Account
from playhall.hall import Hall
from playhall.languages import known_language
from playhall.refusals import Code, Refusal, as_refusal
from playhall.rooms.usher import Visit
from playhall.schemas import Schema, load
from playhall.sockets.connection import Connection
from playhall.sockets.engine import CONNECTED
from playhall.sockets.packets import INCOMING, Incoming

Seat = TypeVar("Seat")
Answer = Mapping[str, object] | None


class AuthSchema(Schema):
    """Socket.IO's ``auth``. A game extends it with its own credentials."""

    uuid = fields.String(load_default=None)


class Namespace(flask_socketio.Namespace, ABC, Generic[Seat]):  # type: ignore[misc]
    """Subclasses fill ``events``.

    A handler gets the ``Seat`` that ``admit`` made for the connection, and the payload. It runs
    with no Flask context, which is dear to build for every click.
    """

    auth_schema: Schema = AuthSchema()

    def __init__(self, hall: Hall, path: str) -> None:
        """Serve ``path`` in ``hall``."""
        super().__init__(path)
        self.hall = hall
        self.events: dict[str, Callable[[Seat, object], Answer]] = {}
        self._seated: dict[str, tuple[Connection, Seat]] = {}
        self._seconds = hall.metrics.command_seconds.labels(path)
        hall.metrics.connections.labels(path).set_function(self._seated.__len__)
        hall.engine.socketio.on_namespace(self)
        hall.accounts.on_rename.append(self._rename)

    @abstractmethod
    def admit(self, connection: Connection, auth: dict[str, Any]) -> Seat:
        """Seat a new connection, or refuse it. Send nothing yet."""

    @abstractmethod
    def greet(self, seat: Seat) -> None:
        """Send what a client gets without asking."""

    @abstractmethod
    def leave(self, seat: Seat) -> None:
        """Let go of a connection that has ended."""

    def renamed(self, seat: Seat) -> None:
        """Show the new name of this seat's account."""

    def visit(self, connection: Connection, room_id: str) -> Visit:
        """What the usher needs to know of a connection to a room."""

        def dismiss(reason: Refusal) -> None:
            connection.emit("removed", self._explain(reason, connection.language))
            connection.close()

        watching = connection.query.get("watch") in {"1", "true"}
        return Visit(room_id, connection.sid, connection.account, watching, dismiss)

    def trigger_event(self, event: str, sid: str, *arguments: Any) -> Answer:
        """Called by the library for everything that happens on this namespace."""
        if event == "connect":
            self._connect(sid, *arguments)
        elif sid in self._seated:
            connection, seat = self._seated[sid]
            if event == INCOMING:
                return self._answer(connection, seat, arguments[0])
            if event == "disconnect":
                self._seated.pop(sid, None)
            try:
                (self.greet if event == CONNECTED else self.leave)(seat)
            except Exception as error:  # noqa: BLE001
                connection.emit("error", self._explain(error, connection.language))
        return None

    def _connect(self, sid: str, environ: WSGIEnvironment, auth: object = None) -> None:
        request = Request(environ, populate_request=False)
        language = known_language(request.args.get("lang"))
        try:
            if isinstance(auth, Refusal):
                raise auth
            self.hall.start()
            credentials = load(self.auth_schema, auth or {})
            connection = Connection(
                engine=self.hall.engine,
                namespace=self.namespace,
                sid=sid,
                line=self.hall.engine.line_of(sid, self.namespace),
                account=identify(self.hall.accounts, request, credentials["uuid"]),
                address=request.remote_addr or "",
                query=request.args,
                language=language,
                allowance=self.hall.rates.allowance(self.hall.settings.limits.events_per_second),
            )
            self._seated[sid] = (connection, self.admit(connection, credentials))
        except Exception as error:
            reason = self._explain(error, language)
            raise flask_socketio.ConnectionRefusedError(reason["message"], reason) from error

    def _answer(self, connection: Connection, seat: Seat, incoming: Incoming) -> Answer:
        began = time.perf_counter()
        try:
            connection.allowance.spend()
            return {"ok": True, **(self._handler(incoming)(seat, incoming.payload) or {})}
        except Exception as error:  # noqa: BLE001
            reason = self._explain(error, connection.language)
        finally:
            self._seconds.observe(time.perf_counter() - began)
        if not incoming.wants_answer:
            connection.emit("error", reason)
        return {"ok": False, "error": reason}

    def _handler(self, incoming: Incoming) -> Callable[[Seat, object], Answer]:
        if incoming.refusal:
            raise incoming.refusal
        if incoming.name not in self.events:
            raise Refusal(
                Code.UNKNOWN_EVENT,
                "There is no event {name}. Send one of: {known}.",
                name=repr(incoming.name[:40]),
                known=", ".join(self.events),
            )
        return self.events[incoming.name]

    def _explain(self, error: Exception, language: str) -> dict[str, object]:
        refusal = as_refusal(error, f"A handler on {self.namespace}")
        reason = self.hall.catalogs.explain(refusal, language)
        reason.pop("errors", None)
        return reason

    def _rename(self, account: Account) -> None:
        for connection, seat in list(self._seated.values()):
            if connection.account and connection.account.id == account.id:
                connection.account = account
                self.renamed(seat)
