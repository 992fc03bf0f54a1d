"""The lists that come with the game. ``tools/build_hangman_words.py`` writes them."""

from functools import cache
from importlib.resources import files

DIFFICULTIES = ("easy", "medium", "hard")


@cache
def words(language: str, difficulty: str) -> tuple[str, ...]:
    """One list's tidy words, in alphabetical order."""
    source = files("hangman.words") / "lists" / f"{language}-{difficulty}.txt"
    return tuple(source.read_text(encoding="utf-8").split())
