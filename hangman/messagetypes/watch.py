"""``watch``."""

from hangman.client import Client
from playhall.turns.model import Json

message_name = "watch"


def on_message(client: Client, message: Json) -> None:
    """Come in as a spectator."""
    client.enter(message["roomCode"], watching=True)
