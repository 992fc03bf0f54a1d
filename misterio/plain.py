"""The WebSocket ``/ws``: one JSON object a message."""

import orjson
from flask import Response, request

from misterio import wire
from misterio.actions import ACTIONS, perform
from misterio.client import Client
from misterio.rules.game import Game
from playhall.accounts.credentials import identify
from playhall.hall import Hall
from playhall.languages import known_language
from playhall.refusals import Code, Refusal, as_refusal
from playhall.schemas import read_json
from playhall.serving.conversation import Conversation, converse
from playhall.tokens import new_id
from playhall.turns.model import Json
from playhall.turns.runner import Runner


def serve(hall: Hall, runner: Runner[Game]) -> Response:
    """Answer the request by holding its WebSocket. A bad message fails, and it stays open."""
    limits, account = hall.settings.limits, identify(hall.accounts, request)
    address, language = request.remote_addr or "", known_language(request.args.get("lang"))
    allowance = hall.rates.allowance(limits.events_per_second)

    def handle(client: Client, text: str | bytes) -> None:
        allowance.spend()
        message = read_json(text, limits.json_depth)
        action = message.get("action") if isinstance(message, dict) else None
        if not isinstance(action, str) or action not in ACTIONS:
            known = ", ".join(ACTIONS)
            raise Refusal(
                Code.UNKNOWN_EVENT, "Send an object whose action is one of: {known}.", known=known
            )
        perform(client, action, message)

    def talk(conversation: Conversation) -> None:
        def post(action: str, fields: Json) -> None:
            conversation.send(orjson.dumps(wire.message(action, fields)).decode())

        client = Client(hall, runner, new_id(), address, language, post)
        client.account = account
        try:
            for text in conversation:
                try:
                    handle(client, text)
                except Exception as error:  # noqa: BLE001
                    reason = client.explain(as_refusal(error, "A Misterio action"))
                    client.send("failed", {"info": reason["message"], "code": reason["code"]})
        finally:
            client.close()

    return converse(talk, limits)
