"""Names compared as a reader would. static/playhall/names.js does the same in the pages."""

import functools
import string
import unicodedata
from collections.abc import Collection, Iterable, Mapping

import regex
from confusable_homoglyphs.utils import load

from playhall.slices import give_way_in_background

# Hangul fillers, the blank Braille pattern and the null notehead are drawn as gaps.
_GAPS = regex.compile(r"[\s\u115f\u1160\u2800\u3164\uffa0\U0001d159]+")
# A hair space is too thin to be seen as one.
_UNSEEN = regex.compile(r"(?![\u115f\u1160\u3164\uffa0])[\p{DI}\p{Cf}\u200a]")
_INK = regex.compile(r"[^\s\p{M}\p{DI}\p{Cf}\p{Cc}\u2800\U0001d159]")
# A letter or a digit of a script that sets its words apart.
_LETTER = r"[[\p{L}\p{M}\p{N}]--[\p{Han}\p{Hiragana}\p{Katakana}\p{Hangul}\p{Thai}]]"
# From this length on, a text that is spelt like a name is taken for it, in any case.
SURELY_A_NAME = 8


def is_visible(text: str) -> bool:
    """Whether ``text`` has a character that can be seen by itself."""
    return _INK.search(text) is not None


def name_key(name: str) -> str:
    """The same for names that differ in case, spacing, unseen characters or Unicode form."""
    return unicodedata.normalize("NFKC", as_seen(name).casefold())


def name_shape(name: str) -> str:
    """The same for names that are drawn alike, such as "Alex" with a Cyrillic A or a capital i."""
    return unicodedata.normalize("NFC", as_seen(name).translate(_lookalike_table()))


def look_alike(one: str, other: str) -> bool:
    """Whether one name could pass for the other."""
    return name_key(one) == name_key(other) or name_shape(one) == name_shape(other)


def first_unlike(names: Iterable[str], taken: Collection[str]) -> str | None:
    """The first of ``names`` that could pass for none of ``taken``."""
    return next((name for name in names if not any(look_alike(name, t) for t in taken)), None)


class Replacer:
    """Replaces some texts where they stand as whole words, the longest first.

    Those that it is ``sparing`` stay whole, so "Ana" can go without harm to "Ana Sol".
    """

    def __init__(
        self,
        replacements: Mapping[str, str],
        sparing: Collection[str] = (),
        *,
        any_case: bool = False,
    ) -> None:
        """Case counts in short texts, unless ``any_case`` will do."""
        texts = sorted(filter(None, {*sparing, *replacements}), key=len, reverse=True)
        self._replacements = [replacements.get(text) for text in texts]
        loose = {text for text in replacements if any_case or len(text) >= SURELY_A_NAME}
        options = (f"({_whole(text, any_case=text in loose)})" for text in texts)
        self._pattern = regex.compile("|".join(options), regex.V1) if any(replacements) else None

    def __call__(self, text: str) -> str:
        """``text`` with the replacements made."""
        give_way_in_background()  # an erasure puts every stored text through this
        return self._pattern.sub(self._replace, text) if self._pattern else text

    def _replace(self, found: "regex.Match[str]") -> str:
        replacement = self._replacements[(found.lastindex or 1) - 1]
        return found[0] if replacement is None else replacement


def _whole(text: str, *, any_case: bool) -> str:
    before = f"(?<!{_LETTER})" if regex.match(_LETTER, text[0], regex.V1) else ""
    after = f"(?!{_LETTER})" if regex.match(_LETTER, text[-1], regex.V1) else ""
    return f"{before}(?{'i' if any_case else ''}:{regex.escape(text)}){after}"


@functools.cache
def lookalikes() -> dict[str, str]:
    """For each ASCII letter or digit, the characters that Unicode says are mistaken for it."""
    confusables, found = load("confusables.json"), {}
    for plain in string.ascii_letters + string.digits:
        listed = (entry["c"] for entry in confusables.get(plain, ()))
        # Of ASCII itself, our typeface confuses only these; "Room 1" is not "Room l".
        found[plain] = "".join(
            each
            for each in listed
            if len(each) == 1
            and (each in "I|" or not each.isascii())
            and unicodedata.is_normalized("NFKD", each)
        )
    return {plain: others for plain, others in found.items() if others}


@functools.cache
def _lookalike_table() -> dict[int, str]:
    return {ord(other): plain for plain, others in lookalikes().items() for other in others}


def as_seen(name: str) -> str:
    """Decomposed, with no unseen characters, and with one space for each gap."""
    return _GAPS.sub(" ", unicodedata.normalize("NFKD", _UNSEEN.sub("", name))).strip()
