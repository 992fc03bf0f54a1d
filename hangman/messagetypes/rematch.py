"""``rematch``."""

from hangman.client import Client
from playhall.turns.model import Json

message_name = "rematch"


def on_message(client: Client, _message: Json) -> None:
    """Play again in the same room."""
    client.runner.rematch(client.attendee)
