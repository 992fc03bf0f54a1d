"""The declarations, spelt as a JavaScript module."""

import json
from dataclasses import fields, is_dataclass

from hangman.protocol.layout import JsonOnly, Rows
from hangman.protocol.messages import MESSAGES, Message

MODULE = """\
/** Generated from hangman/protocol/messages.py by `{command}`. */

import * as layout from "./layout.js";

// biome-ignore format: generated
export const MESSAGES = [
{messages}
];
"""


def module(command: str) -> str:
    return MODULE.format(command=command, messages="\n".join(map(_message, MESSAGES)))


def _message(message: Message) -> str:
    parts = [part for part in message.parts if not isinstance(part, JsonOnly)]
    return f'  {{ id: {message.id}, name: "{message.name}", parts: {_lines(parts, "  ")} }},'


def _lines(parts, indent: str) -> str:
    lines = "".join(f"{indent}  {_expression(part, indent + '  ')},\n" for part in parts)
    return f"[\n{lines}{indent}]" if parts else "[]"


def _expression(value, indent: str) -> str:
    """A kind or a part becomes a call to its twin, with the same arguments."""
    if isinstance(value, Rows):
        return f'layout.rows("{value.name}", {_lines(value.fields, indent)})'
    if is_dataclass(value):
        arguments = (_expression(getattr(value, field.name), indent) for field in fields(value))
        return f"layout.{type(value).__name__.lower()}({', '.join(arguments)})"
    return json.dumps(value)
