"""The Socket.IO namespace ``/misterio``: each action is the event of the same name."""

from functools import partial
from typing import Any

from misterio.actions import ACTIONS, perform
from misterio.client import Client
from misterio.rules.game import Game
from misterio.wire import message
from playhall.hall import Hall
from playhall.sockets.connection import Connection
from playhall.sockets.namespace import Namespace
from playhall.sockets.packets import Encoder
from playhall.turns.model import Json
from playhall.turns.runner import Runner

Seat = tuple[Client, Connection]


class MisterioNamespace(Namespace[Seat]):
    """An event that a client does not know does no harm here, so our additions are always on."""

    def __init__(self, hall: Hall, runner: Runner[Game]) -> None:
        """Serve the games of ``runner``."""
        super().__init__(hall, "/misterio")
        self._runner = runner
        self._encoder = Encoder(self.namespace, message)
        self.events = {action: partial(_handle, action) for action in ACTIONS}

    def admit(self, connection: Connection, auth: dict[str, Any]) -> Seat:
        """Anyone may connect."""

        def post(action: str, fields: Json) -> None:
            connection.send(self._encoder.packet(action, fields), more=True)

        sid, address, language = connection.sid, connection.address, connection.language
        client = Client(self.hall, self._runner, sid, address, language, post)
        client.account, client.extended = connection.account, True
        return client, connection

    def greet(self, seat: Seat) -> None:
        """Take an account back to its seats."""
        client, connection = seat
        if connection.query.get("resume") != "0":
            client.resume()

    def leave(self, seat: Seat) -> None:
        """Step away from every room."""
        seat[0].close()


def _handle(action: str, seat: Seat, payload: object) -> None:
    perform(seat[0], action, payload)
