"""``/api/asyncapi.json``: the sockets that are served, from the records that run them."""

import functools
import inspect
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any
from urllib.parse import urlsplit

import orjson
from flask import Response, request
from werkzeug.routing import Rule

from playhall.hall import Hall
from playhall.kit.client import Codec
from playhall.kit.events import ByRole, ClientEvent, Handler, ServerEvent
from playhall.kit.namespace import Namespace
from playhall.kit.shapes import Shape, json_schema, record
from playhall.kit.transports import GameNamespace
from playhall.slices import give_way
from playhall.turns.model import Json

_INTRODUCTION = """\
The sockets of a Playhall server. Its REST routes are in `openapi.json`, beside this document.

- Operations are the server's: it *receives* what a client emits.
- On the server `socketio`, a channel is a Socket.IO namespace, a message's `name` is the event, and
  its payload is the event's argument. No argument counts as null. A message that is marked
  `x-spread` has several arguments, and its payload is their list.
- A `reply` is the acknowledgement. If none was asked for, a refusal comes as the event `error`.
- The payload of `connect` is Socket.IO's `auth`, and the channel's binding has the query.
- A payload that fits its schema can still be refused: by the game's rules, by a limit, or for text
  with control characters. Match on the refusal's `code`.
"""
_REASON = record({"code": str, "message": str, "retryAfter?": int})
_ERROR = ServerEvent("The refusal of an event that asked for no acknowledgement.", _REASON)
_REPLIES = {
    "ok": ("It was done.", record(ok={"const": True})),
    "refusal": ("It changed nothing.", record(ok={"const": False}, error=_REASON)),
    "connected": ("The connection was accepted.", record(sid=str)),
    "connect_error": ("The connection was refused.", record(message=str, data=_REASON)),
}
_LANGUAGE = {"lang?": {"type": "string", "description": "`es` for messages in Spanish."}}
_HEARTBEAT = {"heartbeat?": {"type": "string", "description": "`1` for a noop every 4 seconds."}}
_HEADERS = {"Authorization?": {"type": "string", "description": "`Bearer` and an account's uuid."}}
_RULE_PARAMETER = re.compile(r"<(?:[^<>]*:)?(\w+)>")


def register(hall: Hall) -> None:
    """Games come later, so the document is made when it is first asked for."""
    described = functools.cache(lambda: _describe(hall))

    @hall.app.get("/api/asyncapi.json")
    def asyncapi() -> Response:
        document = {
            "asyncapi": "3.1.0",
            "info": {"title": "Playhall", "version": "1", "description": _INTRODUCTION},
            "defaultContentType": "application/json",
            "servers": _servers(hall.settings.public_url or request.url_root),
        }
        return Response(orjson.dumps(document | described()), mimetype="application/json")


def _servers(url: str) -> Json:
    root = urlsplit(url)
    shared = {"host": root.netloc, "protocol": "wss" if root.scheme == "https" else "ws"}
    prefix = root.path.rstrip("/")
    socketio = "Socket.IO 3 or later, on WebSocket or polling."
    return {
        "socketio": shared | {"pathname": f"{prefix}/socket.io/", "description": socketio},
        "websocket": shared | {"pathname": prefix or "/", "description": "Plain WebSockets."},
    }


@dataclass
class _Channel:
    """A namespace or a route, with its operations."""

    id: str
    fields: Json
    messages: Json = field(default_factory=dict)
    operations: Json = field(default_factory=dict)

    def add(self, action: str, name: str, summary: str, shape: Shape, **more: object) -> Json:
        """Add an event's message, and give its operation."""
        give_way()
        key = _free_id(f"{action}.{name}", self.messages)
        message = _message(summary, shape, f"{self.fields['address']}: {name!r}")
        operation = self.operations[f"{self.id}.{key}"] = {
            "action": action,
            "title": name,
            "summary": summary,
            "channel": {"$ref": f"#/channels/{self.id}"},
            "messages": [self._list(key, {"name": name, **message, **more})],
        }
        return operation

    def reply(self, *names: str, **own: Json) -> Json:
        """Of ``own`` messages, and of the shared ones that have ``names``."""
        shared = {name: {"$ref": f"#/components/messages/{name}"} for name in names}
        listed = [self._list(_free_id(key, self.messages), each) for key, each in own.items()]
        listed += [self._list(name, each) for name, each in shared.items()]
        return {"channel": {"$ref": f"#/channels/{self.id}"}, "messages": listed}

    def _list(self, key: str, message: Json) -> Json:
        self.messages[key] = message
        return {"$ref": f"#/channels/{self.id}/messages/{key}"}


def _describe(hall: Hall) -> dict[str, orjson.Fragment]:
    channels: dict[str, _Channel] = {}

    def add(address: str, server: str, title: str, query: Mapping[str, Shape]) -> _Channel:
        key = _free_id(re.sub(r"[{}]", "", address).strip("/") or "root", channels)
        binding = {
            "query": _schema(record({**query, **_LANGUAGE}), f"{address}: the query"),
            "headers": record(_HEADERS),
        }
        own = {"address": address, "title": title, "servers": [{"$ref": f"#/servers/{server}"}]}
        channels[key] = _Channel(key, own | {"bindings": {"ws": binding}})
        return channels[key]

    codecs: dict[str, tuple[GameNamespace, Codec]] = {}
    for path, namespace in hall.server.socketio.extension.server.namespace_handlers.items():
        if not isinstance(namespace, Namespace):
            add(path, "socketio", path, {})
            continue
        query = {**namespace.query, **_HEARTBEAT}
        _add_events(add(path, "socketio", namespace.title or path, query), namespace)
        if isinstance(namespace, GameNamespace) and (codec := namespace.protocol.codec):
            codecs[codec.path] = namespace, codec
    for rule in hall.app.url_map.iter_rules():
        if rule.rule in codecs:
            game, codec = codecs[rule.rule]
            _add_frames(add(rule.rule, "websocket", game.title, {}), game, codec)
        elif rule.websocket:
            address = _RULE_PARAMETER.sub(r"{\1}", rule.rule)
            add(address, "websocket", address, {}).fields |= _about_route(hall, rule)
    return {key: orjson.Fragment(orjson.dumps(part)) for key, part in _parts(channels)}


def _parts(channels: Mapping[str, _Channel]) -> Iterator[tuple[str, Json]]:
    every = channels.values()
    yield "channels", {each.id: each.fields | {"messages": each.messages} for each in every}
    yield "operations", {key: one for each in every for key, one in each.operations.items()}
    shared = {name: {"name": name} | _message(*reply, name) for name, reply in _REPLIES.items()}
    yield "components", {"messages": shared}


def _add_events(channel: _Channel, namespace: Namespace[Any]) -> None:
    auth = {"anyOf": [namespace.auth_schema, {"type": "null"}]}
    connect = channel.add("receive", "connect", "Join the namespace.", auth)
    connect["reply"] = channel.reply("connected", "connect_error")
    for name, handler in namespace.handlers.items():
        summary, payload, answer = _declaration(handler)
        operation = channel.add("receive", name, summary, payload)
        if answer is None:
            operation["reply"] = channel.reply("ok", "refusal")
        else:
            success = {"name": "ok"} | _message(_REPLIES["ok"][0], answer, f"{name!r}: the answer")
            operation["reply"] = channel.reply("refusal", **{f"ok.{name}": success})
    for name, event in {**namespace.sends, "error": _ERROR}.items():
        marks = {"x-spread": True} if event.is_spread else {}
        channel.add("send", name, event.summary, event.shape, **marks)


def _add_frames(channel: _Channel, game: GameNamespace, codec: Codec) -> None:
    received = {name: _declaration(handler)[:2] for name, handler in game.handlers.items()}
    sent = {name: (e.summary, e.shape) for name, e in {**game.sends, **codec.sends}.items()}
    for action, messages in (("receive", received), ("send", sent)):
        for name, (summary, shape) in messages.items():
            frame = functools.partial(codec.frame, name, shape)
            channel.add(action, name, summary, frame, contentType=codec.media_type)


def _about_route(hall: Hall, rule: Rule) -> Json:
    """As in OpenAPI, a view's docstring says what it is."""
    text = inspect.getdoc(hall.app.view_functions[rule.endpoint]) or ""
    parameters: Json = {name: {} for name in sorted(rule.arguments)}
    about = {"summary": text.partition("\n")[0], "parameters": parameters}
    return {key: value for key, value in about.items() if value}


def _declaration(handler: Handler) -> tuple[str, Shape, Shape]:
    """Its summary, its payload, and its success, which is None if that is a bare ``ok``."""
    if isinstance(handler, ClientEvent):
        success = record(ok={"const": True}, **handler.answer) if handler.answer else None
        return handler.summary, handler.payload.shape, success
    if not isinstance(handler, ByRole):
        return "The game does not describe this event.", {}, None
    roles = {role: _declaration(event) for role, event in handler.roles.items()}
    summary = " ".join(f"From a {role}: {each[0]}" for role, each in roles.items())
    payload = _either({role: each[1] for role, each in roles.items()})
    if not any(each[2] for each in roles.values()):
        return summary, payload, None
    return summary, payload, _either({r: each[2] or _REPLIES["ok"][1] for r, each in roles.items()})


def _either(by_role: Mapping[str, Shape]) -> Shape:
    schemas = {role: json_schema(shape, role) for role, shape in by_role.items()}
    first = next(iter(schemas.values()))
    if all(each == first for each in schemas.values()):
        return first
    return {"anyOf": [each | {"title": role} for role, each in schemas.items()]}


def _message(summary: str, shape: Shape, name: str) -> Json:
    return {"summary": summary, "payload": _schema(shape, name)}


def _schema(shape: Shape, name: str) -> Any:
    return _as_draft_7(json_schema(shape, name))


def _as_draft_7(part: Any) -> Any:
    """AsyncAPI's schemas are of that draft, which writes a tuple in another way."""
    if isinstance(part, list):
        return [_as_draft_7(each) for each in part]
    if not isinstance(part, dict):
        return part
    is_tuple = isinstance(part.get("prefixItems"), list)
    renamed = {"prefixItems": "items", "items": "additionalItems"} if is_tuple else {}
    return {renamed.get(key, key): _as_draft_7(each) for key, each in part.items()}


def _free_id(name: str, taken: Mapping[str, object]) -> str:
    """A game may call an event anything, but an id has few characters to choose from."""
    key = re.sub(r"[^\w.-]", "-", name, flags=re.ASCII)
    while key in taken:
        key += "_"
    return key
