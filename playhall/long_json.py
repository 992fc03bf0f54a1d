"""Parses long JSON a piece at a time, giving way in between.

It finds the commas and brackets that are outside strings, and cuts there. orjson still judges
every byte, so this takes just what orjson takes.
"""

from collections.abc import Iterator
from typing import Any

import numpy as np
import orjson

from playhall.slices import LARGE_BYTES, admit_large, free_later, give_way, release_large

PIECE_BYTES = 8 * 1024
_DEEPEST_CUT = 254  # a comma's level is kept in a byte
_BRACKET, _QUOTE = 1, 2
_LONGEST_CHARACTER = len(r"\ud83d\ude00")
_STEPS = bytes(1 if byte in b"[{" else 255 if byte in b"]}" else 0 for byte in range(256))


class TooDeep(Exception):
    """The text nests more levels than it may."""


class TooMany(Exception):
    """The text has more arrays and objects than it may."""


class TooWide(Exception):
    """An object has more keys than it may."""


def parse(
    text: bytes, deepest: int, most: int, most_keys: int, piece_bytes: int = PIECE_BYTES
) -> object:
    """As ``orjson.loads``, for up to ``most`` arrays and objects in ``deepest`` levels."""
    documents: list[object] = []
    is_admitted = len(text) > LARGE_BYTES and admit_large()
    try:
        parser = _Parser(text, deepest, most, most_keys, piece_bytes)
        parser.fill(documents, 0, len(text), 1)
        free_later(parser.pieces[::-1])
    finally:
        if is_admitted:
            release_large()
    if len(documents) != 1:
        raise orjson.JSONDecodeError("expected one value", "", 0)
    return documents[0]


class _Parser:
    """The whole text is level 1, and what is inside its outermost brackets is level 2."""

    def __init__(
        self, text: bytes, deepest: int, most: int, most_keys: int, piece_bytes: int
    ) -> None:
        self.pieces: list[object] = []  # each before those that are inside it
        self._text = text
        self._piece_bytes = piece_bytes
        self._most_keys = most_keys
        # For each byte of the text: its level if it is a comma, and if it is a bracket or a quote.
        self._commas, self._marks = bytearray(), bytearray()
        level, is_in_string, scan_bytes = 1, False, 4 * piece_bytes
        while (at := len(self._commas)) < len(text):
            part = _without_escapes(text[at : at + scan_bytes])
            if part.endswith(b"\\"):
                part = _without_escapes(text[at : at + scan_bytes + 1])
            codes = np.frombuffer(part, np.uint8)
            is_quote = codes == ord('"')
            is_outside = np.logical_xor.accumulate(is_quote) == is_in_string
            steps = np.frombuffer(part.translate(_STEPS), np.int8) * is_outside
            levels = np.cumsum(steps, dtype=np.int32) + level
            if levels.max() > deepest + 1:
                raise TooDeep
            if (most := most - int(np.count_nonzero(steps == 1))) < 0:
                raise TooMany
            is_comma = (codes == ord(",")) & is_outside & (levels <= _DEEPEST_CUT)
            self._commas += (levels.astype(np.uint8) * is_comma).tobytes()
            self._marks += ((steps != 0) + is_quote * np.uint8(_QUOTE)).tobytes()
            level, is_in_string = int(levels[-1]), not is_outside[-1]
            give_way()

    def fill(self, container: Any, start: int, end: int, level: int) -> None:
        """Add to an empty list or dict the members that are in ``text[start:end]``."""
        is_list = isinstance(container, list)
        form, add = (b"[%b]", container.extend) if is_list else (b"{%b}", container.update)
        text, at = self._text, start
        while at <= end:
            stop = self._next_cut(at, end, level)
            is_long = stop - at > self._piece_bytes and level < _DEEPEST_CUT
            first = self._marks.find(_BRACKET, at, stop) if is_long else -1
            if first < 0:
                self.pieces.append(members := self._flat(form, at, stop))
            else:  # one long member, which is first read with nothing between its brackets
                last = self._marks.rfind(_BRACKET, at, stop)
                members = orjson.loads(form % (text[at : first + 1] + text[last:stop]))
                member, *others = (members if is_list else members.values()) or [None]
                if others or member not in ([], {}):
                    raise orjson.JSONDecodeError("unmatched bracket", "", 0)
                self.pieces.append(members)
                give_way()
                self.fill(member, first + 1, last, level + 1)
            if not members and (at, stop) != (start, end):
                raise orjson.JSONDecodeError("unexpected comma", "", 0)
            add(members)
            if not is_list and len(container) > self._most_keys:
                raise TooWide
            at = stop + 1
            give_way()

    def _flat(self, form: bytes, at: int, stop: int) -> Any:
        """Members that need no cut at a bracket. One that ends in a long string is cut in that."""
        text = self._text
        last = self._marks.rfind(_QUOTE, at, stop)
        first = self._marks.rfind(_QUOTE, at, max(last, at))
        if first < 0 or last - first <= 4 * self._piece_bytes or text[last + 1 : stop].strip():
            return orjson.loads(form % text[at:stop])
        members = orjson.loads(form % (text[at : first + 1] + text[last:stop]))
        place = -1 if isinstance(members, list) else next(iter(members))
        members[place] = "".join(self._string_parts(first + 1, last))
        give_way()
        return members

    def _string_parts(self, at: int, end: int) -> Iterator[str]:
        """A part that ends inside a character or an escape is refused, so a longer one is tried."""
        while at < end:
            for spare in reversed(range(_LONGEST_CHARACTER)):
                stop = min(at + 4 * self._piece_bytes + _LONGEST_CHARACTER - spare, end)
                try:
                    yield orjson.loads(b'"%b"' % self._text[at:stop])
                    break
                except orjson.JSONDecodeError:
                    if not spare:
                        raise
            at = stop
            give_way()

    def _next_cut(self, at: int, end: int, level: int) -> int:
        """After as many members as fit in a piece, and at least one."""
        if end - at <= self._piece_bytes:
            return end
        cut = self._commas.rfind(level, at, at + self._piece_bytes)
        cut = cut if cut >= 0 else self._commas.find(level, at, end)
        return cut if cut >= 0 else end


def _without_escapes(part: bytes) -> bytes:
    """The same length, and every quote that is left begins or ends a string."""
    return part.replace(b"\\\\", b"__").replace(b'\\"', b"__") if b"\\" in part else part
