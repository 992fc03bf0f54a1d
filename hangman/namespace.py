"""The Socket.IO namespace ``/hangman``: the messages as JSON."""

from functools import partial
from typing import Any

from hangman.client import Client, Handlers
from hangman.protocol.codec import from_json, to_json
from hangman.rules.game import Game
from playhall.hall import Hall
from playhall.refusals import Refusal
from playhall.sockets.connection import Connection
from playhall.sockets.namespace import Namespace
from playhall.sockets.packets import Encoder
from playhall.turns.model import Json
from playhall.turns.runner import Runner


class HangmanNamespace(Namespace[Client]):
    """Each message is the event of the same name."""

    def __init__(self, hall: Hall, runner: Runner[Game], handlers: Handlers) -> None:
        """Serve the games of ``runner``."""
        super().__init__(hall, "/hangman")
        self._runner = runner
        self._handlers = handlers
        self._encoder = Encoder(self.namespace, to_json)
        self.events = {name: partial(self._handle, name) for name in handlers}

    def admit(self, connection: Connection, auth: dict[str, Any]) -> Client:
        """Anyone may connect; a game is chosen with ``join``."""

        def send(name: str, payload: Json) -> None:
            connection.send(self._encoder.packet(name, payload), more=True)

        account, language = connection.account, connection.language
        return Client(self.hall, self._runner, connection.sid, account, language, send)

    def greet(self, seat: Client) -> None:
        """Nothing comes unasked."""

    def leave(self, seat: Client) -> None:
        """Step away from the game."""
        seat.close()

    def _handle(self, name: str, client: Client, payload: object) -> None:
        try:
            self._handlers[name](client, from_json(name, payload))
        except Refusal as refusal:
            client.refuse(refusal)
            raise
