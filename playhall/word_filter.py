"""Finds listed words in a text, as whole words and by how they look."""

import functools
import itertools
import unicodedata
from collections.abc import Iterable, Iterator
from typing import NamedTuple

import regex

from playhall.names import as_seen, lookalikes
from playhall.slices import sliced

_GAP = " "
_STAND_INS = {"0": "o", "1": "il", "3": "e", "4": "a", "5": "s", "7": "t", "8": "b", "9": "g"}
_STAND_INS |= {"@": "a", "$": "s", "!": "i", "¡": "i", "|": "il", "€": "e"}
# Drawn much like small capitals, though Unicode does not list them as confusable.
_NEAR_LETTERS = dict(zip("вкмнтεηκτ", "bkmhtenkt", strict=True))
_SIGNS = "@$!¡|€"
# A word of one letter, in English or Spanish, may stand before a word that is spelt out.
_SHORT_WORDS = frozenset("aeiouyAEIOUY")

# Normalising a long run of marks takes quadratic time.
_PILED_MARKS = regex.compile(r"(\p{M}{8})\p{M}+")
_ENYE = regex.compile(r"([nN])\p{M}*?\u0303")
# The marks of scripts such as Thai are vowels, and stay.
_ACCENTS = regex.compile(r"(?<=\p{Latin})\p{M}+|\p{Inherited}+")
_LETTER = r"\p{L}\p{N}\p{M}\U0001f150-\U0001f189\U0001f1e6-\U0001f1ff"
_WITH_SIGNS = regex.compile(rf"[{_LETTER}{_SIGNS}]+|\p{{Extended_Pictographic}}")
_WITHOUT_SIGNS = regex.compile(rf"[{_LETTER}]+")
_NAMED_LETTER = regex.compile(r".*(?:LATIN|REGIONAL) .*\b([A-Z]|AE|OE)(?: WITH .*)?")


class _Node:
    """A prefix of some listed words."""

    __slots__ = ("after", "is_listed")

    def __init__(self) -> None:
        self.after: dict[str, _Node] = {}
        self.is_listed = False


class _Word(NamedTuple):
    """A word of the text. What comes before ``lead`` may be a word of its own."""

    text: str
    lead: int = 0


class _Partial(NamedTuple):
    """A match under way. One that takes digits for letters needs a real letter too: 455 is 455."""

    node: _Node
    has_letter: bool = False
    has_digit_for_letter: bool = False


class WordFilter:
    """A trie, so the time to search depends on the text and not on the number of words."""

    def __init__(self, words: Iterable[str]) -> None:
        """Each of ``words`` may be a phrase."""
        self._root = _Node()
        for spelling in itertools.chain.from_iterable(map(_spellings, sliced(words, 4))):
            node = self._root
            for letter in spelling:
                node = node.after.get(letter) or node.after.setdefault(letter, _Node())
            node.is_listed = True

    def finds(self, text: str) -> bool:
        """Whether ``text`` has one of the words."""
        return bool(self._root.after) and any(map(self._is_in, set(_readings(_bare(text)))))

    def _is_in(self, words: Iterable[_Word]) -> bool:
        carried: set[_Partial] = set()
        for word in words:
            ended = self._read(word, carried)
            if any(p.node.is_listed and p.has_letter >= p.has_digit_for_letter for p in ended):
                return True
            carried = {p._replace(node=p.node.after[_GAP]) for p in ended if _GAP in p.node.after}
        return False

    def _read(self, word: _Word, partials: set[_Partial]) -> set[_Partial]:
        """The matches that reach the end of a word. Digits and signs around it may be left out."""
        text, ended = word.text, set()
        letters = [i for i, each in enumerate(text) if not (each.isdigit() or each in _SIGNS)]
        starts, ends = {0, word.lead}, {len(text)}
        if letters:
            starts.add(letters[0])
            ends.add(letters[-1] + 1)
        starts.add(len(text) - len(text.lstrip("!¡|")))
        ends.add(len(text.rstrip("!¡|")))
        last_start, twins = max(starts), _twins(text)
        for place, character in enumerate(text):
            if place in starts:
                partials = partials | {_Partial(self._root)}
            elif not partials and place > last_start:
                break
            stayed = partials if _is_drawn_out(text, place) else set()
            partials = stayed.union(_step(partials, character, twins.get(character, "")))
            if place + 1 in ends:
                ended |= partials
        return ended


def _step(partials: Iterable[_Partial], character: str, twin: str) -> Iterator[_Partial]:
    is_digit = character.isdigit()
    is_letter = not is_digit and character not in _SIGNS
    for node, has_letter, has_digit in partials:
        for letters in (*_looks(character), *twin):
            for start in (node, node.after.get(_GAP)):  # a phrase may be run together
                if reached := _follow(start, letters):
                    is_for_letter = is_digit and letters != character
                    yield _Partial(reached, has_letter or is_letter, has_digit or is_for_letter)


def _follow(node: _Node | None, letters: str) -> _Node | None:
    for letter in letters:
        node = node and node.after.get(letter)
    return node


def _is_drawn_out(text: str, place: int) -> bool:
    """Whether a letter repeats the one before it, in a run of three or more."""
    letter = text[place].lower()
    is_repeat = place > 0 and letter.isalpha() and text[place - 1].lower() == letter
    return is_repeat and letter * 3 in text[max(place - 2, 0) : place + 2].lower()


def _twins(word: str) -> dict[str, str]:
    """A capital i passes for an L among small letters, and a small L for an i among capitals."""
    others = word.replace("l", "")
    if len(others) > 1 and others.isupper():
        return {"l": "i"}
    return {} if word.isupper() else {"I": "l"}


def _bare(text: str) -> str:
    """With no accents. The tilde of ñ is none: "año" is not "ano"."""
    seen = as_seen(_PILED_MARKS.sub(r"\1", text))
    return _ACCENTS.sub("", _ENYE.sub(lambda found: "ñ" if found[1] == "n" else "Ñ", seen))


def _readings(text: str) -> Iterator[tuple[_Word, ...]]:
    """The ways to divide a text into words: signs as letters or not, and lone letters joined."""
    for pattern in (_WITH_SIGNS, _WITHOUT_SIGNS):
        words, gaps = pattern.findall(text), pattern.split(text)
        yield tuple(map(_Word, words))
        yield _joined(words, [True] * len(gaps))
        yield _joined(words, [gap == _GAP for gap in gaps])
        yield _joined(words, [_GAP not in gap for gap in gaps])


def _joined(words: list[str], may_join: list[bool]) -> tuple[_Word, ...]:
    """Each run of lone letters becomes a word. ``may_join`` is of the gap before each."""
    runs: list[list[str]] = []
    for place, word in enumerate(words):
        if place and may_join[place] and len(word) == len(words[place - 1]) == 1:
            runs[-1].append(word)
        else:
            runs.append([word])
    return tuple(_Word("".join(run), int(len(run) > 3 and run[0] in _SHORT_WORDS)) for run in runs)


def _spellings(entry: str) -> set[str]:
    """As it was typed, and in Latin letters if each of its own looks like one."""
    words = filter(None, (word.strip("!¡|") for word in _WITH_SIGNS.findall(_bare(entry))))
    typed = _GAP.join(words)
    own = "".join(_looks(character)[0] for character in typed)
    latin = "".join(c if c.isascii() else _looks(c)[-1] for c in typed).lower()
    return ({own, latin} if latin.isascii() else {own}) - {""}


@functools.lru_cache(maxsize=4096)
def _looks(character: str) -> tuple[str, ...]:
    """What a character may be read as. The first is what it is."""
    if character.isascii() or character in _SIGNS or character in "ñÑ":
        return character.lower(), *_STAND_INS.get(character, "")
    named = _NAMED_LETTER.fullmatch(unicodedata.name(character, ""))
    own = character.casefold()
    if named and not own.isascii():
        own = named[1].lower()
    alike = [plain.lower() for plain, others in lookalikes().items() if character in others]
    alike = [*"i" * ("l" in alike), *alike, *_NEAR_LETTERS.get(character, "")]
    return own, *(each for each in dict.fromkeys(alike) if each != own and not each.isdigit())
