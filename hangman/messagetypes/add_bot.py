"""``add-bot``."""

from hangman import bots
from hangman.client import Client
from playhall.turns.model import Json

message_name = "add-bot"


def on_message(client: Client, _message: Json) -> None:
    """Fill a seat with a computer player."""
    client.runner.add_bot(client.attendee, bots.LEVEL)
