"""The declarations and their examples, as the tables of docs/hangman-bytes.md."""

import json

from hangman.protocol.kinds import Bits, Char, Chars, Choice, Flag, Nullable, Text, Unsigned
from hangman.protocol.layout import Count, Field, JsonOnly, Rows
from hangman.protocol.messages import MESSAGES, Message
from tests.hangman.protocol.vectors import VALID

_KIND_NAMES = {Text: "string", Char: "char", Chars: "chars", Flag: "boolean"}


def tables() -> str:
    layouts = _table(("Id", "Name", "From", "Payload"), map(_layout_row, MESSAGES))
    examples = _table(
        ("Name", "JSON", "Packet", "JSON bytes", "Packet bytes"), map(_example_row, MESSAGES)
    )
    return f"### Layouts\n\n{layouts}\n### Examples and sizes\n\n{examples}"


def _table(heads, rows) -> str:
    lines = [f"| {' | '.join(map(str, row))} |\n" for row in (heads, *rows)]
    lines.insert(1, "|---" * len(heads) + "|\n")
    return "".join(lines)


def _layout_row(message: Message):
    sender = "client" if message.from_client else "server"
    return message.id, f"`{message.name}`", sender, _parts(message.parts) or "nothing"


def _example_row(message: Message):
    example = next(vector for vector in VALID if vector.name == message.name)
    text = json.dumps(example.json, ensure_ascii=False, separators=(",", ":"))
    packet = example.packet
    return f"`{message.name}`", f"`{text}`", f"`{packet.hex(' ')}`", len(text.encode()), len(packet)


def _parts(parts) -> str:
    return ", ".join(map(_describe, parts))


def _describe(declaration) -> str:
    match declaration:
        case Field(name, kind):
            return f"`{name}` {_describe(kind)}"
        case Count(name, kind):
            return f"number of `{name}` {_describe(kind)}"
        case Rows(name, fields):
            return f"each of `{name}` ({_parts(fields)})"
        case JsonOnly(name):
            return f"`{name}` in JSON only"
        case Unsigned(size):
            return f"u{8 * size}"
        case Nullable(size):
            return f"u{8 * size}?"
        case Bits(width):
            return f"{width} bits"
        case Choice(names):
            return f"u8 ({', '.join(f'{place} `{name}`' for place, name in enumerate(names))})"
    return _KIND_NAMES[type(declaration)]
