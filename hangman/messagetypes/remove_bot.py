"""``remove-bot``."""

from hangman.client import Client
from playhall.turns.model import Json

message_name = "remove-bot"


def on_message(client: Client, message: Json) -> None:
    """Free a computer player's seat."""
    client.runner.remove_bot(client.attendee, message["id"])
