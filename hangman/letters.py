"""Which keys a game has, and which key reveals which letter."""

import functools
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable

from hangman.alphabets import ENGLISH, SPANISH, Alphabet, alphabets_of, script_of
from playhall.phrases import Phrase
from playhall.slices import chunks, sliced

LONGEST_WORD = 40
HIDDEN, GAP = " ", "/"
SLASH = "\N{DIVISION SLASH}"  # a word's own slash, which must not be read as a gap
_BY_LANGUAGE = {"en": ENGLISH, "es": SPANISH}
ALPHABETS = {language: alphabet.keys for language, alphabet in _BY_LANGUAGE.items()}
UNPLAYABLE = Phrase(
    "Use a word or phrase of up to {most} characters, written in an alphabet.", most=LONGEST_WORD
)

_RESPELLED = str.maketrans({"Œ": "OE", "ẞ": "SS", "Ĳ": "IJ", "\N{ARABIC TATWEEL}": ""})
# Georgian has capitals in Unicode, but its words are not written in them.
_RESPELLED |= {capital: chr(capital).lower() for capital in range(0x1C90, 0x1CC0)}
_KATAKANA = {code: code - 0x60 for code in range(ord("ァ"), ord("ヶ") + 1)}
# The forms of a letter that Unicode does not take apart.
_FORMS = str.maketrans("ØŁĐÐĦŦÆÞ", "OLDDHTAT") | str.maketrans("ךםןףץ", "כמנפצ")
_FORMS |= str.maketrans("ぁぃぅぇぉっゃゅょゎゕゖ", "あいうえおつやゆよわかけ")
_FORMS |= {ord(unicodedata.normalize("NFKD", k)): ord(k) for k in alphabets_of("HANGUL")[0].keys}
# Persian and Arabic keyboards type the same two letters as different characters.
_TWINS = str.maketrans("يكیک", "یکيك")


def is_turkish(words: Collection[str]) -> bool:
    """Whether the capital of i is İ in these words. One Turkish name in a long list is too few."""
    return 10 * sum(not set("ıİğĞ").isdisjoint(word) for word in sliced(words)) > len(words)


def tidy(word: str, *, turkish: bool = False) -> str:
    """A word as it is played: in upper case and NFC, with single spaces."""
    visible = "".join(c for c in word if unicodedata.category(c) != "Cf")
    upper = (visible.replace("i", "İ") if turkish else visible).upper().translate(_RESPELLED)
    return unicodedata.normalize("NFC", " ".join(upper.split()))


def is_playable(word: str) -> bool:
    """Whether a tidy word fits, has a letter with a key, and has no script without keys."""
    if len(word) > LONGEST_WORD or any(map(_is_broken, _tiles(word))):
        return False
    return any(map(_has_a_key, word))


def read_word(text: str, *, turkish: bool = False) -> str | None:
    """What a person typed, made tidy, or None if it cannot be played."""
    if len(text) > 10 * LONGEST_WORD:  # NFC is slow on long runs of marks
        return None
    return word if is_playable(word := tidy(text, turkish=turkish)) else None


def keyboard_for(words: Iterable[str], language: str) -> str:
    """The keys for tidy, playable words: for each of their scripts, the alphabet that fits best."""
    by_script: dict[str, Counter[str]] = defaultdict(Counter)
    characters = Counter[str]()
    for some in chunks(words):
        characters.update("".join(some))
    for character, count in sliced(characters.items()):
        if _is_letter(character):
            by_script[_script(character)][character] = count

    def best(script: str) -> str:
        def fit(alphabet: Alphabet) -> tuple[int, int, bool]:
            counts, own = by_script[script].items(), alphabet.keys + alphabet.variants
            return (
                sum(count for letter, count in counts if key_of(letter, alphabet.keys)),
                sum(count for letter, count in counts if letter in own),
                alphabet is _BY_LANGUAGE[language],
            )

        return max(alphabets_of(script), key=fit).keys

    return "".join(map(best, sorted(by_script)))


def keyboard_for_setter(word: str, keys: str, language: str) -> str:
    """The game's ``keys`` if they will do, since other ones say something about this one word."""
    will_do = all(key_of(letter, keys) for letter in word if _has_a_key(letter))
    return keys if will_do else keyboard_for([word], language)


@functools.lru_cache(maxsize=4096)
def key_of(character: str, keys: str) -> str | None:
    """The key that reveals a tidy character, or None if no key does."""
    if not _is_letter(character):
        return None
    plain = _plain(character)
    return next((key for key in (character, plain, plain.translate(_TWINS)) if key in keys), None)


def typed_key(character: str, keys: str) -> str | None:
    """The key that a player means by a character, in any case and with any accent."""
    typed = tidy(character, turkish="İ" in keys)
    return key_of(typed, keys) if len(typed) == 1 else None


@functools.lru_cache(maxsize=1024)
def keys_of(word: str, keys: str) -> frozenset[str]:
    """The keys that a tidy word needs."""
    return frozenset(key for character in word if (key := key_of(character, keys)))


def masked(word: str, guessed: Collection[str], keys: str) -> str:
    """What guessers see of a tidy word."""
    return _masked(word, "".join(guessed), keys)


@functools.lru_cache(maxsize=64)  # every seat's view asks, at every move
def _masked(word: str, guessed: str, keys: str) -> str:
    def shown(tile: str) -> str:
        key = key_of(tile[0], keys)
        return HIDDEN if key and key not in guessed else {" ": GAP, GAP: SLASH}.get(tile, tile)

    return "".join(map(shown, _tiles(word)))


def _tiles(word: str) -> list[str]:
    """Each character with the combining marks that follow it."""
    tiles: list[str] = []
    for character in word:
        if tiles and unicodedata.category(character)[0] == "M":
            tiles[-1] += character
        else:
            tiles.append(character)
    return tiles


@functools.lru_cache(maxsize=4096)
def _is_broken(tile: str) -> bool:
    if _is_letter(tile[0]):
        return not alphabets_of(_script(tile[0]))
    return len(tile) > 1 or unicodedata.category(tile)[0] in "CM" or tile == "\ufffd"


@functools.lru_cache(maxsize=4096)
def _has_a_key(character: str) -> bool:
    alphabets = alphabets_of(_script(character)) if _is_letter(character) else ()
    return any(key_of(character, alphabet.keys) for alphabet in alphabets)


def _is_letter(character: str) -> bool:
    """Modifier letters, such as Hawaiian's okina and Japanese's long-vowel mark, count as signs."""
    return character.isalpha() and unicodedata.category(character) != "Lm"


def _plain(letter: str) -> str:
    return unicodedata.normalize("NFKD", letter)[0].translate(_KATAKANA).translate(_FORMS)


def _script(letter: str) -> str:
    return script_of(_plain(letter))
