"""``hello``."""

from hangman.client import Client
from playhall.accounts.credentials import require_account
from playhall.refusals import Code, Refusal
from playhall.turns.model import Json

message_name = "hello"


def on_message(client: Client, message: Json) -> None:
    """Attach an account, in place of any that the connection came with."""
    if client.in_game:
        raise Refusal(Code.INVALID, "Send hello before you join a game.")
    client.account = require_account(client.hall.accounts, message["uuid"], client.account)
