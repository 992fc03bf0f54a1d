"""From text to rows of cells."""

import re

from playhall.refusals import Code, Refusal

Row = list[str]

SEPARATORS = "\t;,"  # a hint may hold a later one unquoted, so the earlier wins a tie
MOST_CELLS = 100_000

_DECLARED = re.compile(r'(?i)\s*"?sep=([^\w\s"]|\t)"?[\t;,]*\n')
_QUOTED = r'"((?:[^"]|"")*+)"'
_GLOSS = re.compile(r'(?m)^([^\n\t;,"]{1,60}?)(?: [-\u2013—] |: | \(| ?[=|])(?=[^\n])')


def with_separator(text: str) -> tuple[str, str]:
    """The text without Excel's ``sep=`` line, and the character between its columns."""
    if declared := _DECLARED.match(text):
        return text[declared.end() :], declared[1]
    text = _glosses_as_columns(text)
    lines = _sample(re.sub(_QUOTED, "x", text))
    padding = SEPARATORS + " "
    counts = {mark: sum(mark in line.strip(padding) for line in lines) for mark in SEPARATORS}
    return text, max(SEPARATORS, key=counts.__getitem__)


def rows_of(text: str, separators: str) -> list[Row]:
    """Trimmed cells, with no empty ones at a row's end, and one empty row for a run of them.

    Unlike ``csv``, this takes several separators, and a stray quote does not swallow the file.
    """
    ends = re.escape(separators) + r"\n"
    cell = re.compile(rf"(?: *+{_QUOTED} *+|([^{ends}]*+))([{ends}][{re.escape(separators)}]*+)")
    rows: list[Row] = []
    row: Row = []
    blank = rf"(?m)^(?:[ {re.escape(separators)}]*+\n)++"
    for count, (quoted, bare, end) in enumerate(
        match.groups("") for match in cell.finditer(re.sub(blank, "\n", text + "\n"))
    ):
        if count > MOST_CELLS:
            raise Refusal(Code.INVALID, "That file is too long. Keep only the column of words.")
        row.append((quoted.replace('""', '"') or bare).strip())
        if end[0] == "\n":
            rows.append(_trimmed(row))
            row = []
        row += [""] * (len(end) - 1)
    return rows


def filled(row: Row) -> Row:
    """The cells that hold something."""
    return [cell for cell in row if cell]


def _trimmed(row: Row) -> Row:
    while row and not row[-1]:
        row.pop()
    return row


def _sample(text: str) -> list[str]:
    return [line for line in text.split("\n") if line.strip(SEPARATORS + " ")][:1000]


def _glosses_as_columns(text: str) -> str:
    """Where most lines read ``cat - a pet`` or ``cat (gato)``, that mark is a separator."""
    lines = _sample(text)
    glossed = sum(bool(_GLOSS.match(line)) for line in lines)
    return _GLOSS.sub("\\1\t", text) if glossed > max(1, len(lines) / 2) else text
