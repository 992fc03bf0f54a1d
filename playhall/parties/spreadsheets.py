"""CSV in which text stays text, whichever spreadsheet opens it."""

import csv
import functools
import io
import re
import unicodedata
from collections.abc import Iterable

from playhall.slices import sliced

Cell = str | int | None

_FORMULA_STARTS = ("=", "+", "-", "@")
# A spreadsheet that expects another separator starts a cell after it, inside quotes or not.
_AFTER_SEPARATOR = re.compile(r"""([,;\t\r\n])(?=[\s"]*[=+\-@\uff1d\uff0b\uff0d\uff20])""")
_VALUE = re.compile(r"true|false|verdadero|falso|#(n/[ad]|\S+[!?])")
# The only letters that a number, a date or a time has.
_IN_A_NUMBER = re.compile(
    r"[aepmt]|[ap]m|de|jan(uary)?|feb(ruary|rero)?|mar(ch|zo)?|apr(il)?|mayo?|jun(e|io)?|jul(y|io)?"
    r"|aug(ust)?|sep(t|tember|tiembre)?|oct(ober|ubre)?|nov(ember|iembre)?|dec(ember)?"
    r"|ene(ro)?|abr(il)?|ago(sto)?|dic(iembre)?"
)


def as_csv(rows: Iterable[Iterable[Cell]], separator: str) -> bytes:
    """UTF-8 with a byte order mark, without which Excel guesses another encoding."""
    written = io.StringIO()
    writer = csv.writer(written, delimiter=separator)
    safe = functools.cache(as_text)  # a room's players have the same notes
    writer.writerows([safe(c) if isinstance(c, str) else c for c in row] for row in sliced(rows, 2))
    return written.getvalue().encode("utf-8-sig")


def as_text(text: str) -> str:
    """With an apostrophe before whatever would be read as a formula, a number or a date."""
    plain = unicodedata.normalize("NFKC", text).casefold().strip()
    is_number = any(map(str.isdigit, plain)) and all(
        map(_IN_A_NUMBER.fullmatch, re.findall(r"[^\W\d_]+", plain))
    )
    is_formula = plain.lstrip('"').startswith(_FORMULA_STARTS) or text.startswith(("\t", "\r"))
    is_risky = is_formula or is_number or _VALUE.fullmatch(plain)
    return ("'" if is_risky else "") + _AFTER_SEPARATOR.sub(r"\1'", text)
