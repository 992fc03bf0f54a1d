"""``join``."""

from hangman.client import Client
from playhall.turns.model import Json

message_name = "join"


def on_message(client: Client, message: Json) -> None:
    """Take a seat, or go back to one."""
    client.enter(message["roomCode"], watching=False)
