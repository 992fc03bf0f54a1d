"""Whether rows are a table, and which of its columns holds the words."""

from hangman.words.cells import Row, filled
from hangman.words.headings import claim_to_words

_WIDEST_TABLE = 50
_SENTENCE = 3  # words, on average, from which a column reads as hints


def columns_of(rows: list[Row]) -> dict[int, Row]:
    """The filled cells of each column that is mostly text, so not numbers, dates or bullets."""
    columns: dict[int, Row] = {}
    for row in rows:
        for at, cell in enumerate(row):
            if cell:
                columns.setdefault(at, []).append(cell)
    return {at: cells for at, cells in sorted(columns.items()) if _is_text(cells)}


def word_column(header: Row, rows: list[Row]) -> int | None:
    """The place of the words' column, or None if every cell is a word."""
    if max(map(len, rows), default=0) > _WIDEST_TABLE:
        return None
    columns = columns_of(rows)
    if not columns:
        return None
    claims = {at: claim_to_words(header[at]) if at < len(header) else 0 for at in columns}
    hints = {at for at, cells in columns.items() if _reads_as_hints(cells)}
    named = len(filled(header)) > 1
    if not named and not _looks_like_table(rows, columns, hints):
        return None
    return max(columns, key=lambda at: (claims[at], at not in hints))


def _looks_like_table(rows: list[Row], columns: dict[int, Row], hints: set[int]) -> bool:
    """Pairs, or words beside sentences. A wider grid of short cells is a list in lines."""
    wide = sum(len(filled(row)) > 1 for row in rows)
    if wide < 2 or wide * 2 <= len(rows):
        return False
    return len(columns) <= 2 or 0 < len(hints) < len(columns)


def _is_text(cells: Row) -> bool:
    return sum(sum(map(str.isalpha, cell[:20])) > 1 for cell in cells) * 2 >= len(cells)


def _reads_as_hints(cells: Row) -> bool:
    return sum(cell.count(" ") + 1 for cell in cells) >= _SENTENCE * len(cells)
