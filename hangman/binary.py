"""The WebSocket ``/hangman/ws``: the messages as bytes."""

from flask import Response, request

from hangman.client import Client, Handlers
from hangman.protocol.codec import decode, encode
from hangman.rules.game import Game
from playhall.accounts.credentials import identify
from playhall.hall import Hall
from playhall.languages import known_language
from playhall.refusals import Code, Refusal, as_refusal
from playhall.serving.conversation import Conversation, converse
from playhall.tokens import new_id
from playhall.turns.model import Json
from playhall.turns.runner import Runner


def serve(hall: Hall, runner: Runner[Game], handlers: Handlers) -> Response:
    """Answer the request by holding its WebSocket. A bad packet is refused, and it stays open."""
    account, language = identify(hall.accounts, request), known_language(request.args.get("lang"))
    allowance = hall.rates.allowance(hall.settings.limits.events_per_second)

    def handle(client: Client, packet: str | bytes) -> None:
        allowance.spend()
        if isinstance(packet, str):
            raise Refusal(
                Code.INVALID, "Send binary frames here. JSON goes to the namespace /hangman."
            )
        name, payload = decode(packet)
        handlers[name](client, payload)

    def talk(conversation: Conversation) -> None:
        def send(name: str, payload: Json) -> None:
            conversation.send(encode(name, payload))

        client = Client(hall, runner, new_id(), account, language, send)
        try:
            for packet in conversation:
                try:
                    handle(client, packet)
                except Exception as error:  # noqa: BLE001
                    client.refuse(as_refusal(error, "A Hangman message"))
        finally:
            client.close()

    return converse(talk, hall.settings.limits)
