"""``set-word``."""

from hangman.client import Client
from hangman.rules.commands import SetWord
from hangman.schemas import SetWordSchema
from playhall.schemas import load
from playhall.turns.model import Json

message_name = "set-word"


def on_message(client: Client, message: Json) -> None:
    """Pick the word that the others will guess."""
    client.runner.act(client.attendee, SetWord(load(SetWordSchema(), message)["word"]))
