"""``make-guess``."""

from hangman.client import Client
from hangman.rules.commands import Guess
from playhall.turns.model import Json

message_name = "make-guess"


def on_message(client: Client, message: Json) -> None:
    """Guess a letter."""
    client.runner.act(client.attendee, Guess(message["character"]))
