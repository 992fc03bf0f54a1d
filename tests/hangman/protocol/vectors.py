"""The vectors that the Python and JavaScript codecs are both held to."""

import json
from dataclasses import dataclass
from pathlib import Path
from typing import Any

_FILE = json.loads(Path(__file__).with_name("vectors.json").read_text(encoding="utf-8"))


@dataclass(frozen=True)
class Vector:
    name: str
    packet: bytes
    payload: dict[str, Any]
    json: dict[str, Any]


VALID = [
    Vector(
        each["name"],
        bytes.fromhex(each["bytes"]),
        each["payload"],
        each["payload"] | each.get("jsonOnly", {}),
    )
    for each in _FILE["valid"]
]
MALFORMED = _FILE["malformed"]
