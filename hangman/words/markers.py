"""Numbers, bullets, quotes and markup: what people put around a word."""

import re
from collections.abc import Iterator

_MARKER = re.compile(
    r"(?:[(#]?\d{1,4}(?:\.-|[.):](?!\d)|\s+[-\u2013—]\s)|\(?[a-zA-Z]\)\s|[a-z]\.\s"
    r"|[-*+>\u2013—•◦▪■●○·☐✓➢\uf0a7\uf0b7]+)\s*"
)
_BARE_NUMBER = re.compile(r"\d{1,4}\s+")
_MARKUP = re.compile(r"(?m)^```\w*$|\*\*|</?(?:b|i|u|em|strong)>")


def without_markup(text: str) -> str:
    """Text without the code fences and emphasis that come with a paste."""
    return _MARKUP.sub("", text).replace("&nbsp;", " ")


def without_markers(cells: list[str]) -> Iterator[str]:
    """Each line without its number or bullet. ``3 bears`` is numbered only if most lines are."""
    lines = [line.strip() for cell in cells for line in cell.split("\n")]
    counted = sum(bool(_BARE_NUMBER.match(line)) for line in lines) > max(1, len(lines) / 2)
    for line in lines:
        marker = _MARKER.match(line) or (_BARE_NUMBER.match(line) if counted else None)
        entry = line[marker.end() :] if marker else line
        if entry.count('"') == 1 or (entry[:1] + entry[-1:]) in ('""', "“”", "''", "«»"):
            entry = entry.strip("\"“”'«»")
        if entry:
            yield entry
