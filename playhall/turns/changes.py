"""What turns one JSON value into another, at a size that follows how much has changed.

JSON Patch has no way to lengthen a string or to splice a list, which is how games grow.
"""

from collections.abc import Iterator
from operator import eq
from typing import Any

import orjson

from playhall.copy_on_write import common_start

Path = tuple[str | int, ...]
Change = tuple[Any, ...]

# How far the items of a list are looked for, such as a log that drops its oldest lines.
_FARTHEST_SHIFT = 16
_SHORT_TEXT = 64


def between(old: Any, new: Any) -> list[Change]:
    """Changes to apply in order. docs/protocol.md has their four forms."""
    return _changes((), old, new)


def _changes(path: Path, old: Any, new: Any) -> list[Change]:
    # As bytes, since ``==`` holds between 1 and true, and ignores the order of keys.
    encoded = orjson.dumps(new)
    if orjson.dumps(old) == encoded:
        return []
    replaced: list[Change] = [("set", path, new)]
    if isinstance(old, dict) and isinstance(new, dict) and _keeps_order(old, new):
        found = list(_in_object(path, old, new))
    elif isinstance(old, list) and isinstance(new, list):
        found = list(_in_list(path, old, new))
    elif isinstance(old, str) and isinstance(new, str) and len(old) > _SHORT_TEXT:
        return [("append", path, new[len(old) :])] if new.startswith(old) else replaced
    else:
        return replaced
    return found if len(orjson.dumps(found)) < len(encoded) + len(orjson.dumps(path)) else replaced


def _keeps_order(old: dict[str, Any], new: dict[str, Any]) -> bool:
    """Whether new keys all come last, which is where setting them puts them."""
    kept = [key for key in old if key in new]
    return kept == list(new)[: len(kept)]


def _in_object(path: Path, old: dict[str, Any], new: dict[str, Any]) -> Iterator[Change]:
    yield from (("delete", (*path, key)) for key in old if key not in new)
    for key, value in new.items():
        if key in old:
            yield from _changes((*path, key), old[key], value)
        else:
            yield "set", (*path, key), value


def _in_list(path: Path, old: list[Any], new: list[Any]) -> Iterator[Change]:
    before, after = [*map(orjson.dumps, old)], [*map(orjson.dumps, new)]
    start = common_start(before, after)
    end = common_start(before[start:][::-1], after[start:][::-1])
    before, after = before[start : len(old) - end], after[start : len(new) - end]
    dropped, added = _alignment(before, after)
    if dropped or added:
        yield "splice", path, start, dropped, new[start : start + added]
    before, after, place = before[dropped:], after[added:], start + added
    for count, (was, now) in enumerate(zip(before, after, strict=False)):
        if was != now:
            yield from _changes(
                (*path, place + count), old[start + dropped + count], new[place + count]
            )
    if len(before) != len(after):
        shared = min(len(before), len(after))
        yield (
            "splice",
            path,
            place + shared,
            len(before) - shared,
            new[place + shared : len(new) - end],
        )


def _alignment(before: list[bytes], after: list[bytes]) -> tuple[int, int]:
    """How many items to drop from the front, or to add there, so that most of the rest match."""
    reach = range(1, min(_FARTHEST_SHIFT + 1, len(before), len(after)))
    by_ends = max(len(before) - len(after), 0), max(len(after) - len(before), 0)
    shifts = [(0, 0), by_ends, *((n, 0) for n in reach), *((0, n) for n in reach)]
    return max(shifts, key=lambda shift: sum(map(eq, before[shift[0] :], after[shift[1] :])))
