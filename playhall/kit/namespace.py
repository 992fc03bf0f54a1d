"""A Socket.IO namespace that answers every event, in order, with success or a refusal."""

import time
from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Mapping
from functools import partial
from typing import Any, Generic, TypeVar
from wsgiref.types import WSGIEnvironment

import flask_socketio
from marshmallow import fields
from werkzeug.wrappers import Request

from playhall.accounts.service import AccountRenamed
from playhall.hall import Hall
from playhall.kit.connection import Connection
from playhall.kit.deferred import Deferred, Outcome
from playhall.kit.events import Answer, Handler, ServerEvent
from playhall.kit.shapes import Shape
from playhall.languages import known_language
from playhall.refusals import Code, Refusal, as_refusal
from playhall.schemas import Schema, load
from playhall.sockets.packets import INCOMING, Incoming
from playhall.sockets.socketio_server import CONNECTED

Context = TypeVar("Context")
Reply = Callable[[Answer], None]


class AuthSchema(Schema):
    """Socket.IO's ``auth``. A game extends it with its own credentials."""

    uuid = fields.String(load_default=None)


class Namespace(flask_socketio.Namespace, ABC, Generic[Context]):  # type: ignore[misc]
    """Subclasses fill ``handlers``, and are served by ``add_namespace``.

    A handler gets the context that ``admit`` made for the connection, and the payload. It runs
    with no Flask context, which is expensive to build for every click.

    The handler of an event in ``pipelined`` may give a ``Deferred``, and may run before the
    connection's earlier ones are resolved, so they must be resolved in order.
    """

    auth_schema: Schema = AuthSchema()
    pipelined: Collection[str] = ()
    # For /api/asyncapi.json, which reads ``handlers`` too. ``query`` is as ``record`` takes it.
    title = ""
    query: Mapping[str, Shape] = {}
    sends: Mapping[str, ServerEvent] = {}

    def __init__(self, hall: Hall, path: str) -> None:
        """Be the namespace ``path`` of ``hall``."""
        super().__init__(path)
        self.hall = hall
        self.handlers: Mapping[str, Handler] = {}
        self._connections: dict[str, tuple[Connection, Context]] = {}
        self._bus = hall.server.bus
        self._seconds = hall.server.metrics.command_seconds.labels(path)

    @abstractmethod
    def admit(self, connection: Connection, auth: dict[str, Any]) -> Context:
        """Accept a new connection, or refuse it. Send nothing yet."""

    def greet(self, context: Context) -> None:
        """Send what a client gets without asking."""

    @abstractmethod
    def leave(self, context: Context) -> None:
        """Let go of a connection that has ended."""

    def handle(self, name: str, context: Context, payload: object) -> Answer | Deferred:
        """Run one of ``handlers``."""
        return self.handlers[name](context, payload)

    def renamed(self, context: Context) -> None:
        """Show the new name of a connection's account."""

    def connections_of(self, account_id: int) -> list[tuple[Connection, Context]]:
        """An account's connections to this process."""
        held = list(self._connections.values())
        return [each for each in held if each[0].account and each[0].account.id == account_id]

    def dismiss(self, connection: Connection, reason: Refusal) -> None:
        """Tell a connection why it must leave its room, and end it."""
        connection.emit("removed", self._explain(reason, connection.language))
        connection.close()

    def trigger_event(self, event: str, sid: str, *arguments: Any) -> Answer:
        """Called for everything that happens on this namespace.

        An event may come with a function that sends its answer, and then none is returned.
        """
        if event == INCOMING:
            self._bus.catch_up()  # which may end this very connection
            found = self._connections.get(sid)
            return self._answer(*found, *arguments) if found else None
        if event == "connect":
            self._connect(sid, *arguments)
        elif event == CONNECTED:
            found = self._connections.get(sid)
            if found and found[0].is_closed:  # the library ignores a close before CONNECT
                found[0].close()
            else:
                self._run_hook(self.greet, found)
        else:
            self._run_hook(self.leave, self._connections.pop(sid, None))
        return None

    def _connect(self, sid: str, environ: WSGIEnvironment, auth: object = None) -> None:
        request, server = Request(environ, populate_request=False), self.hall.server
        try:
            if isinstance(auth, Refusal):
                raise auth
            server.lifecycle.start()
            self._bus.catch_up()
            credentials = load(self.auth_schema, auth or {})
            connection = Connection.of(
                self.hall,
                request,
                credentials["uuid"],
                sid=sid,
                transport=server.socketio,
                namespace=self.namespace,
                eio_sid=server.socketio.eio_sid(sid, self.namespace),
            )
            self._connections[sid] = connection, self.admit(connection, credentials)
            self._bus.flush()
        except Exception as error:
            reason = self._explain(error, known_language(request.args.get("lang")))
            raise flask_socketio.ConnectionRefusedError(reason["message"], reason) from error

    def _run_hook(
        self, hook: Callable[[Context], None], found: tuple[Connection, Context] | None
    ) -> None:
        if found:
            connection, context = found
            try:
                hook(context)
            except Exception as error:  # noqa: BLE001
                connection.emit("error", self._explain(error, connection.language))

    def _answer(
        self,
        connection: Connection,
        context: Context,
        incoming: Incoming,
        reply: Reply | None = None,
    ) -> Answer:
        began, earlier = time.perf_counter(), connection.deferred
        conclude = partial(self._conclude, connection, incoming.wants_answer, began, reply)
        outcome: Outcome
        try:
            if earlier and incoming.name not in self.pipelined:
                earlier.settle()
            connection.bucket.spend()
            self._require_known(incoming)
            answer = self.handle(incoming.name, context, incoming.payload)
            if isinstance(answer, Deferred) and reply:
                if answer.is_ordered:
                    connection.deferred = answer
                answer.then(conclude)
                return None
            outcome = answer.result() if isinstance(answer, Deferred) else dict(answer or {})
        except Exception as error:  # noqa: BLE001
            outcome = as_refusal(error, f"A handler on {self.namespace}")
            # These refer back to this frame, and such a cycle would keep the payload in memory.
            outcome.__traceback__ = outcome.__cause__ = outcome.__context__ = None
        finally:
            self._bus.flush()
        if earlier:
            earlier.settle()
        return conclude(outcome)

    def _conclude(
        self,
        connection: Connection,
        wants_answer: bool,
        began: float,
        reply: Reply | None,
        outcome: Outcome,
    ) -> Answer:
        self._seconds.observe(time.perf_counter() - began)
        if isinstance(outcome, Refusal):
            answer = {"ok": False, "error": self._explain(outcome, connection.language)}
            if not wants_answer:
                connection.emit("error", answer["error"])
        else:
            answer = {"ok": True, **outcome}
        if reply is None:
            return answer
        if wants_answer:
            reply(answer)
        return None

    def _require_known(self, incoming: Incoming) -> None:
        if incoming.refusal:
            raise incoming.refusal
        if incoming.name not in self.handlers:
            raise Refusal(
                Code.UNKNOWN_EVENT,
                "There is no event {name}. Send one of: {known}.",
                name=repr(incoming.name[:40]),
                known=", ".join(self.handlers),
            )

    def _explain(self, error: Exception, language: str) -> dict[str, object]:
        refusal = as_refusal(error, f"A handler on {self.namespace}")
        reason = self.hall.server.catalogs.explain(refusal, language)
        reason.pop("errors", None)
        return reason

    def _rename(self, renamed: AccountRenamed) -> None:
        for connection, context in self.connections_of(renamed.account.id):
            connection.account = renamed.account
            self.renamed(context)


def add_namespace(hall: Hall, namespace: Namespace[Any]) -> None:
    """Serve a namespace, and count its connections."""
    hall.server.socketio.extension.on_namespace(namespace)
    gauge = hall.server.metrics.connections.labels(namespace.namespace)
    gauge.set_function(namespace._connections.__len__)
    hall.events.listen(AccountRenamed, namespace._rename)
