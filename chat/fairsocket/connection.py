"""Joins one client's STOMP session to the broker.

Nothing here logs a frame or a destination: either can hold an account's uuid.
"""

import contextlib
import threading

from chat.fairsocket.writers import Writer
from chat.sockjs.frames import HEARTBEAT_SECONDS, Closure
from chat.stomp.frames import ProtocolError
from chat.stomp.requests import Connect, Disconnect, Request, Send, Subscribe, Unsubscribe
from chat.stomp.session import Session, State
from playhall.accounts import Account
from playhall.broker import Delivery, Peer
from playhall.hall import Hall
from playhall.kit import Caller
from playhall.refusals import Refusal
from playhall.slices import give_way

NORMAL_CLOSURE = Closure(1000, "Normal closure")
_PROTOCOL_ERROR, _POLICY_VIOLATION = 1002, 1008


class StompConnection:
    """It is the broker's peer from CONNECT until ``end``."""

    _peer: Peer

    def __init__(self, hall: Hall, caller: Caller, writer: Writer) -> None:
        """Wait for CONNECT."""
        self.caller = caller
        self._hall = hall
        self._writer = writer
        self._session = Session(hall.tasks.now(), hall.settings.limits.message_bytes)
        self._kept_alive_at = hall.tasks.now()
        self._attached = False
        # Held while a client's frames are applied. Deliveries never take it.
        self._applying = threading.RLock()

    def receive(self, data: bytes | str) -> None:
        """Apply the frames that ``data`` completes, in order."""
        with self._applying:
            self._session.receive(data, self._hall.tasks.now())
            try:
                while request := self._session.next_request():
                    self._apply(request)
                    self._send(self._session.answer(request))
                    if isinstance(request, Disconnect):
                        self.end()
                    give_way()  # thousands of frames may come at once
            except ProtocolError as error:
                self.fail(error)

    def tick(self) -> None:
        """Send heart-beats, and check for the client's. A client being served is not waited for."""
        now = self._hall.tasks.now()
        if now - self._kept_alive_at >= HEARTBEAT_SECONDS:
            self._kept_alive_at = now
            self._writer.keep_alive()
        if not self._applying.acquire(blocking=False):
            return
        try:
            self._send(self._session.tick(now))
        except ProtocolError as error:
            self.fail(error)
        finally:
            self._applying.release()

    def dismiss(self, reason: Refusal) -> None:
        """Tell the client why the server is sending it away, and end."""
        message = self._hall.server.catalogs.explain(reason, self.caller.language)["message"]
        self._detach()
        # Without the lock: its holder may be waiting for the very caller of this.
        self._send(self._session.fail(ProtocolError(str(message), {"code": reason.code})))
        self._writer.close(Closure(_POLICY_VIOLATION, str(message)))

    def fail(self, error: ProtocolError) -> None:
        """Tell the client what it did wrong, and end."""
        with self._applying:
            if self._session.state is not State.CLOSED:
                self._detach()  # first, so that no message follows the ERROR
                self._send(self._session.fail(error))
                self.end(Closure(_PROTOCOL_ERROR, str(error)))

    def end(self, closure: Closure = NORMAL_CLOSURE) -> None:
        """Leave the broker and hang up. Repeating it changes nothing."""
        with self._applying:
            self._session.close()
            self._detach()
            self._writer.close(closure)

    def _apply(self, request: Request) -> None:
        broker = self._hall.broker
        # The broker has told the client of any refusal, and the connection stays.
        with contextlib.suppress(Refusal):
            match request:
                case Connect(authorization):
                    self._attach(self._account(authorization))
                case Subscribe(subscription, destination):
                    self._spend(destination)
                    broker.subscribe(self._peer, destination, subscription)
                case Unsubscribe(subscription):
                    broker.unsubscribe(self._peer, subscription)
                case Send(destination, body):
                    self._spend(destination)
                    broker.send(self._peer, destination, body)

    def _account(self, authorization: str | None) -> Account | None:
        scheme, _, credential = (authorization or "").partition(" ")
        if scheme.lower() != "bearer":
            return self.caller.account
        account = self._hall.accounts.find(credential.strip())
        if account is None:
            raise ProtocolError("That account is not known here. Connect without one, and log in.")
        return account

    def _attach(self, account: Account | None) -> None:
        self.caller.account_ids.update([account.id] if account else [])
        self._peer = Peer(
            account=account,
            account_ids=self.caller.account_ids,
            address=self.caller.address,
            language=self.caller.language,
            deliver=self._deliver,
        )
        self._attached = True
        self._hall.broker.attach(self._peer)

    def _detach(self) -> None:
        if self._attached:
            self._attached = False
            self._hall.broker.detach(self._peer)

    def _spend(self, destination: str) -> None:
        try:
            self.caller.bucket.spend()
        except Refusal as refusal:
            self._hall.broker.report(self._peer, refusal, destination)
            raise

    def _deliver(self, subscription: str, delivery: Delivery) -> None:
        self._send(self._session.message(subscription, delivery.destination, delivery.body))

    def _send(self, data: bytes) -> None:
        if data:
            self._writer.send(data.decode())
