"""``leave``."""

from hangman.client import Client
from playhall.turns.model import Json

message_name = "leave"


def on_message(client: Client, _message: Json) -> None:
    """Give up the seat."""
    client.leave()
