"""Every card has a picture that the page can show under its content security policy."""

import re
from pathlib import Path
from xml.etree import ElementTree

import pytest

from misterio.rules.cards import DECK

CARDS = Path(__file__).parents[2] / "static" / "misterio" / "art" / "cards"
SVG = "{http://www.w3.org/2000/svg}"
DRAWING_TAGS = {
    SVG + name for name in ("svg", "title", "defs", "g", "use", "path", "rect", "circle", "ellipse")
}


@pytest.mark.parametrize("name", [*(card.name for card in DECK), "back"])
def test_card_is_a_self_contained_drawing(name: str) -> None:
    slug = re.sub(r"[^a-z]+", "-", name.lower())
    root = ElementTree.parse(CARDS / f"{slug}.svg").getroot()

    assert root.get("viewBox") == "0 0 120 120"
    for element in root.iter():
        assert element.tag in DRAWING_TAGS
        for attribute, value in element.items():
            assert attribute != "style"
            assert not attribute.startswith("on")
            assert not attribute.endswith("href") or value.startswith("#")
            assert not re.search(r"url\((?!#)", value)
