"""Translations. Each package keeps ``locale/<language>/pages.po`` and ``server.po``.

They are read as they are, at start, so a checkout and a wheel need no compile step.
"""

import functools
import io
from collections.abc import Callable, Iterable, Mapping
from importlib import resources

from babel.messages.pofile import read_po

from playhall.phrases import Phrase
from playhall.refusals import Refusal
from playhall.slices import give_way_in_background

ENGLISH = "en"
LANGUAGES = {ENGLISH: "English", "es": "Español"}


class Catalogs:
    """The translations of a set of packages."""

    def __init__(
        self, packages: Iterable[str], note: Callable[[Refusal], None] = lambda _: None
    ) -> None:
        """Read every language; a package may have no catalog.

        ``note`` sees each refusal that is explained to a client.
        """
        self._note = note
        packages = list(packages)
        self._pages = {language: _read(packages, language, "pages") for language in LANGUAGES}
        self._all = {
            language: _read(packages, language, "server") | self._pages[language]
            for language in LANGUAGES
        }

    def for_pages(self, language: str) -> Mapping[str, str]:
        """What a page's scripts may need."""
        return self._pages[language]

    def translate(self, text: str, language: str) -> str:
        """Give ``text`` in ``language``, or as it is where there is no translation."""
        catalog = self._all[language]
        if not isinstance(text, Phrase):
            return catalog.get(text, text)
        values = {
            name: self.translate(value, language) if isinstance(value, Phrase) else value
            for name, value in text.values.items()
        }
        return catalog.get(text.template, text.template).format(**values)

    def translations(self, text: str) -> dict[str, str]:
        """A phrase in each language where it reads differently. Other text has none."""
        if not isinstance(text, Phrase):
            return {}
        versions = {language: self.translate(text, language) for language in LANGUAGES}
        return {language: version for language, version in versions.items() if version != text}

    def explain(self, refusal: Refusal, language: str) -> dict[str, object]:
        """A refusal as it goes on the wire."""
        self._note(refusal)
        answer: dict[str, object] = {
            "code": str(refusal.code),
            "message": self.translate(refusal.message, language),
            **refusal.details,
        }
        if refusal.errors:
            answer["errors"] = self._translate_tree(refusal.errors, language)
        return answer

    def _translate_tree(self, tree: object, language: str) -> object:
        give_way_in_background()
        if isinstance(tree, dict):
            return {
                str(key): self._translate_tree(branch, language) for key, branch in tree.items()
            }
        if isinstance(tree, list):
            return [self._translate_tree(branch, language) for branch in tree]
        return self.translate(tree, language) if isinstance(tree, str) else tree


def known_language(asked: str | None) -> str:
    """``asked`` if Playhall speaks it, or else English."""
    return asked if asked in LANGUAGES else ENGLISH


def _read(packages: list[str], language: str, domain: str) -> dict[str, str]:
    entries: dict[str, str] = {}
    for package in packages:
        path = resources.files(package) / "locale" / language / f"{domain}.po"
        if path.is_file():
            entries |= _parsed(path.read_bytes())
    return entries


@functools.cache
def _parsed(catalog: bytes) -> Mapping[str, str]:
    return {str(m.id): str(m.string) for m in read_po(io.BytesIO(catalog)) if m.id and m.string}
