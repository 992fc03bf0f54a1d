"""Every phrase in the code has its Spanish, and the catalogs hold nothing else."""

import ast
import json
import re
from pathlib import Path

import pytest
from babel.messages.pofile import read_po

from playhall.languages import Catalogs
from playhall.phrases import Phrase
from playhall.settings import BUILT_IN_GAMES

ROOT = Path(__file__).parents[3]
PACKAGES = ("playhall", *BUILT_IN_GAMES)
TEMPLATE_ARGUMENT = {"Phrase": 0, "Refusal": 1}
CALL = re.compile(r'(?<![\w.])[_t]\(\s*("(?:[^"\\]|\\.)*")')


def entries(package, domain):
    path = ROOT / package / "locale" / "es" / f"{domain}.po"
    if not path.exists():
        return {}
    with path.open("rb") as file:
        return {message.id: message.string for message in read_po(file) if message.id}


def server_phrases(package):
    found = set()
    for path in (ROOT / package).rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_text())):
            name = getattr(getattr(node, "func", None), "id", None)
            if name in TEMPLATE_ARGUMENT:
                template = node.args[TEMPLATE_ARGUMENT[name]]
                if isinstance(template, ast.Constant) and re.sub(r"{\w+}|\W", "", template.value):
                    found.add(template.value)
    return found


def page_phrases(package):
    paths = [
        *(ROOT / "templates" / package).rglob("*.html"),
        *(ROOT / "static" / package).rglob("*.js"),
    ]
    return {json.loads(text) for path in paths for text in CALL.findall(path.read_text())}


@pytest.mark.parametrize("package", PACKAGES)
@pytest.mark.parametrize(("domain", "find"), [("server", server_phrases), ("pages", page_phrases)])
def test_a_catalog_has_the_phrases_in_use_and_no_others(package, domain, find):
    used, own = find(package), entries(package, domain).keys()
    assert used - own - entries("playhall", domain).keys() == set()
    assert own - used == set()


@pytest.mark.parametrize("package", PACKAGES)
@pytest.mark.parametrize("domain", ["server", "pages"])
def test_a_translation_has_the_same_fields_as_its_phrase(package, domain):
    for english, spanish in entries(package, domain).items():
        assert spanish, english
        assert set(re.findall(r"{\w*}", spanish)) == set(re.findall(r"{\w*}", english)), english


def test_a_phrase_inside_a_phrase_is_translated_and_a_users_text_is_not():
    phrase = Phrase(
        "{field}: {problem}", field="{This is required.}", problem=Phrase("This is required.")
    )
    assert Catalogs(["playhall"]).translate(phrase, "es") == "{This is required.}: Es obligatorio."
