"""What OpenAPI says of a route beyond its schemas: its refusals, its credential and its forms."""

from collections import defaultdict
from collections.abc import Callable
from copy import deepcopy
from dataclasses import dataclass, field, replace
from typing import Any

import marshmallow
from apispec import BasePlugin
from flask import Flask
from marshmallow import fields

from playhall.refusals import Code, Refusal
from playhall.schemas import Schema, described
from playhall.slices import give_way

JSON = "application/json"
FORM = "application/x-www-form-urlencoded"
_NOTES = "openapi_notes"

INTRODUCTION = """\
The REST routes of a Playhall server. Games are played over sockets, which `asyncapi.json`, beside
this document, describes. `docs/protocol.md` and each game's page explain them.

- Any origin may call all but `/metrics`. A final slash is optional, and unknown fields are ignored.
- `POST /api/accounts` gives a `uuid`, which is the bearer token. Most routes need none,
  except on a private or closed server: there all but those that give an account answer 401 without
  one, and 403 to a banned one.
- Match on a refusal's `code`; each status lists those that it can have. A refusal changes nothing,
  except that `UNAVAILABLE` may come after storage has kept the request.
"""
LANGUAGE = {
    "description": "`es` for messages in Spanish. Anything else gives English.",
    "schema": {"type": "string"},
}


class RefusalSchema(Schema):
    """Why a request was refused."""

    code = fields.String(required=True, metadata=described("For programs."))
    message = fields.String(required=True, metadata=described("For people: what to do instead."))
    errors = fields.Dict(
        metadata=described(
            "By field, a list of messages; for an object or a list, these again by key or index. "
            "`_schema` stands for the whole body."
        )
    )


@dataclass
class Notes:
    """What a view's decorators have declared."""

    operation_id: str = ""
    body: type[Schema] | None = None
    needs_account: bool = False
    codes: list[str] = field(default_factory=list)
    invalid_schema: type[RefusalSchema] = RefusalSchema
    headers: list[dict[str, Any]] = field(default_factory=list)
    overrides: dict[str, Any] = field(default_factory=dict)

    def complete(self, operation: dict[str, Any]) -> dict[str, Any]:
        """``operation``, as flask-smorest has it, with what these notes add."""
        added: dict[str, Any] = {
            "operationId": self.operation_id,
            "parameters": [*operation.get("parameters", ()), *deepcopy(self.headers), "lang"],
            "responses": self._refusals() | _without_stock_refusals(operation.get("responses", {})),
        }
        if self.body:
            added["requestBody"] = _request_body(self.body())
        if self.needs_account:
            added["security"] = [{"bearer": []}]
        return operation | added | deepcopy(self.overrides)  # apispec changes what it is given

    def _refusals(self) -> dict[int, Any]:
        by_status = defaultdict(list)
        for code in dict.fromkeys([*self.codes, Code.INTERNAL, Code.UNAVAILABLE]):
            by_status[Refusal(code, "").http_status].append(str(code))
        return {status: self._refusal(status, by_status[status]) for status in sorted(by_status)}

    def _refusal(self, status: int, codes: list[str]) -> dict[str, Any]:
        shape = self.invalid_schema if status == 400 else RefusalSchema
        only_these = {"type": "object", "properties": {"code": {"enum": codes}}}
        return {
            "description": " or ".join(f"`{code}`" for code in codes),
            "content": {JSON: {"schema": {"allOf": [shape, only_these]}}},
        }


def notes_of(view: Callable[..., Any]) -> Notes:
    """They are an attribute, which ``functools.wraps`` passes on to each wrapper of the view."""
    notes: Notes = vars(view).setdefault(_NOTES, Notes())
    return notes


def guards_of(app: Flask) -> dict[str, list[str]]:
    """By a blueprint's name, the codes with which any of its routes may refuse in this app."""
    guards: dict[str, list[str]] = app.extensions.setdefault(__name__, defaultdict(list))
    return guards


class NotesPlugin(BasePlugin):
    """Completes each operation from its view's notes, before apispec resolves its schemas."""

    def __init__(self, app: Flask) -> None:
        """Find the views in ``app``."""
        self._views = app.view_functions
        self._guards = guards_of(app)

    def path_helper(self, *_: Any, **given: Any) -> None:
        """See ``BasePlugin``. flask-smorest adds ``rule``."""
        give_way()
        if notes := getattr(self._views[given["rule"].endpoint], _NOTES, None):
            guarded = self._guards[given["rule"].endpoint.rpartition(".")[0]]
            notes, operations = replace(notes, codes=[*notes.codes, *guarded]), given["operations"]
            operations |= {method: notes.complete(operations[method]) for method in operations}


def _without_stock_refusals(responses: dict[int, Any]) -> dict[int, Any]:
    """flask-smorest refers to its own by name, and they list no codes."""
    return {status: each for status, each in responses.items() if not isinstance(each, str)}


def _request_body(schema: marshmallow.Schema) -> dict[str, Any]:
    parts = {part.data_key or name: part for name, part in schema.fields.items()}
    content: dict[str, Any] = {JSON: {"schema": schema}}
    if not any(isinstance(part, fields.List) for part in parts.values()):  # a form has no lists
        nested = [name for name, part in parts.items() if isinstance(part, fields.Nested)]
        encoding = {name: {"style": "deepObject", "explode": True} for name in nested}
        content[FORM] = {"schema": schema} | ({"encoding": encoding} if nested else {})
    return {"required": bool(schema.validate({})), "content": content}
