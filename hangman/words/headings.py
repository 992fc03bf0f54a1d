"""What reads as a title or a column's name, in English or Spanish."""

import re
import unicodedata

from hangman.words.cells import Row, filled

_DEEPEST_HEADER = 8
_WORD_COLUMN = re.compile(
    r"((spelling|vocabulary|vocab|key|secret|target|sight|english|spanish) ?)?(word|term)s?"
    r"|(palabra|termino)s?( (clave|secreta|en \w+)s?)?|vocab(ulary|ulario)?|word ?list"
    r"|words? or phrases?|palabras? o frases?"
)
_LIKELY_WORD_COLUMN = re.compile(r"answers?|respuestas?|spelling|phrases?|frases?|name|nombre")
_LANGUAGE = re.compile(r"english|spanish|french|german|ingles|espanol|frances|aleman|en|es")
_SIDE_COLUMN = re.compile(
    r"(hint|clue|definition|meaning|translation|example|sentence|note|level|topic|question"
    r"|pista|significado|ejemplo|nota|tema|pregunta|categoria|number|numero|point|punto)s?"
    r"|category|difficulty|unit|week|date|type|definicion|traduccion|nivel|dificultad|unidad"
    r"|semana|fecha|tipo|description|descripcion|id|no?|num|"
)
_HINT = re.compile(r"(hint|clue|pista|definition|meaning)s?|definicion|significado")
_TITLE = re.compile(
    r"\b(words|palabras|vocab(ulary|ulario)?|(word|spelling) ?(list|test|bank)|list of|lista de"
    r"|(hangman|ahorcado) \w+|\w+ (hangman|ahorcado)|exported|exportado"
    r"|(unit|week|lesson|chapter|grade|year|class|list|sheet|table|column|unidad|semana|leccion"
    r"|tema|capitulo|grado|curso|lista|hoja|tabla|columna) ?\d+)\b"
)
# Sayings that a title's words would catch.
_SAYING = re.compile(r"\b(than|on|for|last|few|of|sin|pocas|mil|ultimas) (words|palabras)$")


def top_of(rows: list[Row]) -> tuple[list[Row], Row, list[Row]]:
    """The titles, the header (or an empty row) and the rest. Blank rows are dropped."""
    set_apart = _opens_with_lone_title(rows)
    rows = [row for row in rows if row]
    if len(rows) == 1 and all(map(claim_to_words, filled(rows[0]))) and is_title(rows[0][0]):
        return [], rows[0], []
    # From below, since a title such as "Spelling words" would pass for a header too.
    for at in reversed(range(min(len(rows) - 1, _DEEPEST_HEADER))):
        row = rows[at]
        if _is_header(row, rows[at + 1]) and all(
            _may_stand_above(above, row) for above in rows[:at]
        ):
            return rows[:at], row, rows[at + 1 :]
    at = int(set_apart)
    while at < min(len(rows), _DEEPEST_HEADER) and _is_title_row(rows[at]):
        at += 1
    return rows[:at], [], rows[at:]


def title_on_own_line(text: str) -> str:
    """Break ``Spelling words: cat, dog`` after its colon."""
    opening = re.match(r"([^\n\t;,:]{1,60}):(?=[^\n]*[;,] ?\w)", text)
    if opening and is_title(opening[1]):
        return f"{opening[0]}\n{text[opening.end() :]}"
    return text


def is_title(cell: str) -> bool:
    """Whether a cell plainly names a list instead of being on it."""
    plain = _plain(cell)
    named = _WORD_COLUMN.fullmatch(plain) or (_TITLE.search(plain) and not _SAYING.search(plain))
    return bool(named) or cell.endswith(":") or cell.startswith("# ")


def claim_to_words(name: str) -> int:
    """How strongly a column's name says that the words are under it: -1 to 2."""
    plain = _plain(name)
    if _WORD_COLUMN.fullmatch(plain):
        return 2
    if _LIKELY_WORD_COLUMN.fullmatch(plain):
        return 1
    return -1 if name and _SIDE_COLUMN.fullmatch(plain) else 0


def _is_header(row: Row, below: Row) -> bool:
    """One telling name is enough at the row's start. Further on, it may be a word of a list."""
    names = filled(row)
    claims = [claim_to_words(name) for name in names]
    if len(names) == 1:
        return claims == [2]
    known = sum(bool(claim_to_words(n) or _LANGUAGE.fullmatch(_plain(n))) for n in names)
    numbered = claims[0] == -1 and below[0].rstrip(".)").isdigit()
    hinted = len(names) == 2 and bool(_HINT.fullmatch(_plain(names[1])))
    has_words = claims[0] == 2 or (2 in claims and (known > 1 or len(names) == 2))
    return has_words or numbered or hinted or known == len(names)


def _may_stand_above(row: Row, header: Row) -> bool:
    """Above a lone ``word``, a line may just be an earlier word of a plain list."""
    if len(filled(header)) > 1:
        return len(filled(row)) < len(filled(header)) or _is_title_row(row)
    return _is_title_row(row) or (_is_capitalised_phrase(row) and filled(header)[0][0].isupper())


def _is_title_row(row: Row) -> bool:
    """A title's own comma may have split it: ``Animals, week 3``. A hint is longer than that."""
    cells = filled(row)
    if len(cells) == 2 and not cells[0].rstrip(".)").isdigit():
        first, second = cells
        return (" " in first and is_title(first)) or (second.count(" ") == 1 and is_title(second))
    return all(map(is_title, cells))


def _opens_with_lone_title(rows: list[Row]) -> bool:
    """``Farm Animals``, a blank line, and then an unbroken list in lower case."""
    rest = rows[2:-1]
    if len(rest) < 2 or rows[1] or not _is_capitalised_phrase(rows[0]):
        return False
    return all(row and filled(row)[0][:100].islower() for row in rest)


def _is_capitalised_phrase(row: Row) -> bool:
    cells = filled(row)
    return len(cells) == 1 and " " in cells[0] and cells[0][0].isupper()


def _plain(cell: str) -> str:
    """Lower case, without accents, brackets or punctuation."""
    letters = unicodedata.normalize("NFD", re.sub(r"\(.*\)", "", cell[:100].lower()))
    return " ".join(re.findall(r"[a-z0-9]+", letters.encode("ascii", "ignore").decode()))
