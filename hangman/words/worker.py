"""The process that reads one file: its bytes on standard input, its options as the argument.

It prints two lines of JSON: the phrases in its answer, and the answer, which has their places.
"""

import json
import os
import sys
from contextlib import suppress
from typing import Any

from hangman.words.files import Cell, read_word_list
from playhall.limits import MIB
from playhall.phrases import Phrase
from playhall.refusals import Refusal

_MEMORY_BYTES = 512 * MIB
_UNREADABLE = 3
_NICENESS = 10


def main() -> None:
    """Read, within limits, and print."""
    options = json.loads(sys.argv[1])
    _limit_self(options.pop("seconds"))
    with_rows = options.pop("rows")
    phrases: dict[Phrase, int] = {}

    def place(phrase: Phrase) -> int:
        return phrases.setdefault(phrase, len(phrases))

    def written(cell: Cell) -> dict[str, object]:
        if cell.reason:
            return {"text": cell.text, "reason": place(cell.reason)}
        return {"text": cell.text, "word": cell.word} if cell.word else {"text": cell.text}

    try:
        found = read_word_list(sys.stdin.buffer.read(), **options)
    except Refusal as refusal:
        answer = {"refusal": place(refusal.message), "fields": list(refusal.errors)}
    else:
        answer = vars(found) | {
            "skipped": [{"text": s.text, "reason": place(s.reason)} for s in found.skipped],
            "notices": [place(notice) for notice in found.notices],
            "rows": [[written(cell) for cell in row] for row in found.rows if with_rows],
        }
    sys.stdout.write(f"{json.dumps([_parts(p) for p in phrases])}\n{json.dumps(answer)}")


def _limit_self(seconds: int) -> None:
    if sys.platform == "win32":
        return
    import resource

    os.nice(_NICENESS)
    for kind, most in (
        (resource.RLIMIT_AS, _MEMORY_BYTES),
        (resource.RLIMIT_CPU, seconds),  # ends it even if the server has gone
        (resource.RLIMIT_CORE, 0),
    ):
        with suppress(ValueError, OSError):  # the system's own is lower, or it has no such limit
            resource.setrlimit(kind, (most, most))


def _parts(value: object) -> Any:
    if not isinstance(value, Phrase):
        return value
    return [value.template, {name: _parts(inner) for name, inner in value.values.items()}]


if __name__ == "__main__":
    try:
        main()
    except BaseException as error:
        # A panic in calamine is no Exception. Any other error is our fault, and ends with 1.
        if isinstance(error, MemoryError) or not isinstance(error, Exception):
            os._exit(_UNREADABLE)
        raise
