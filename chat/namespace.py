"""The Socket.IO namespace ``/chat``: one of the broker's two doors."""

from typing import Any

import orjson
from marshmallow import fields

from playhall.broker.peers import Delivery, Peer
from playhall.hall import Hall
from playhall.schemas import Schema, load
from playhall.sockets.connection import Connection
from playhall.sockets.namespace import Answer, Namespace
from playhall.sockets.packets import event_packet

NAMESPACE = "/chat"


class EnvelopeSchema(Schema):
    """The destination's route validates ``body``."""

    destination = fields.String(required=True)
    body = fields.Raw(load_default=None)


class ChatNamespace(Namespace[Peer]):
    """A subscription's id is its destination, so that asking twice is asking once."""

    _schema = EnvelopeSchema()

    def __init__(self, hall: Hall) -> None:
        """Serve the hall's broker."""
        super().__init__(hall, NAMESPACE)
        self.events = {
            "subscribe": self._subscribe,
            "unsubscribe": self._unsubscribe,
            "send": self._send,
        }

    def admit(self, connection: Connection, auth: dict[str, Any]) -> Peer:
        """Anyone may connect."""

        def deliver(_subscription_id: str, delivery: Delivery) -> None:
            if NAMESPACE not in delivery.encoded:
                event = {
                    "destination": delivery.destination,
                    "body": orjson.Fragment(delivery.body),
                }
                delivery.encoded[NAMESPACE] = event_packet(NAMESPACE, "message", event)
            connection.send(delivery.encoded[NAMESPACE])

        peer = Peer(connection.account, connection.address, connection.language, deliver)
        self.hall.broker.attach(peer)
        return peer

    def greet(self, seat: Peer) -> None:
        """Nothing comes unasked."""

    def leave(self, seat: Peer) -> None:
        """End its subscriptions."""
        self.hall.broker.detach(seat)

    def _subscribe(self, peer: Peer, payload: object) -> None:
        destination = load(self._schema, payload)["destination"]
        self.hall.broker.subscribe(peer, destination, destination)

    def _unsubscribe(self, peer: Peer, payload: object) -> None:
        self.hall.broker.unsubscribe(peer, load(self._schema, payload)["destination"])

    def _send(self, peer: Peer, payload: object) -> Answer:
        envelope = load(self._schema, payload)
        return self.hall.broker.send(peer, envelope["destination"], envelope["body"]).wrapped()
