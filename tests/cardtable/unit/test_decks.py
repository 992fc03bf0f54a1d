"""The presets: which cards they hold, and what their pictures may cost and contain."""

import re
from itertools import product

import pytest
from lxml import etree

from cardtable.decks import PRESETS

SVG = "{http://www.w3.org/2000/svg}"
FRENCH = [*product([*"A23456789JQK", "10"], ["clubs", "diamonds", "hearts", "spades"])]
CARDS = {
    "standard52": FRENCH,
    "standard54": [*FRENCH, ("Joker", "red"), ("Joker", "black")],
    "spanish40": [*product([*"1234567", "10", "11", "12"], ["oros", "copas", "espadas", "bastos"])],
}


@pytest.fixture(params=PRESETS)
def deck(request):
    return PRESETS[request.param]()


@pytest.mark.parametrize("preset", CARDS)
def test_a_preset_holds_each_of_its_cards_once(preset):
    cards = [(face.attributes["rank"], face.attributes["suit"]) for face in PRESETS[preset]()]

    assert sorted(cards) == sorted(CARDS[preset])


def test_every_card_has_a_name_and_a_front_of_its_own(deck):
    assert all(set(face.attributes) == {"rank", "suit", "name"} for face in deck)
    assert len({face.attributes["name"] for face in deck}) == len(deck)
    assert len({face.front for face in deck}) == len(deck)


def test_a_back_tells_nothing_about_its_card(deck):
    assert len({face.back for face in deck}) == 1


def test_pictures_are_small_enough_to_send_with_every_card(deck):
    assert max(len(face.front.encode()) for face in deck) < 4000
    assert len(deck[0].back.encode()) < 600


def test_a_picture_needs_nothing_outside_itself(deck):
    for picture in [deck[0].back, *(face.front for face in deck)]:
        root = etree.fromstring(picture)
        ids = root.xpath("//@id")

        assert (root.tag, root.get("viewBox")) == (f"{SVG}svg", "0 0 70 100")
        assert len(ids) == len(set(ids))
        assert set(re.findall(r'(?:href="|url\()([^")]*)', picture)) <= {f"#{id_}" for id_ in ids}
        assert picture.isascii(), "A suit's glyph would depend on the reader's fonts"


def test_the_corner_shows_the_rank(deck):
    for face in deck:
        assert "".join(etree.fromstring(face.front).itertext()) == face.attributes["rank"].upper()


def test_a_number_card_has_that_many_pips(deck):
    counts = {"A": 1} | {str(number): number for number in range(1, 11)}
    for face in deck:
        rank, name = face.attributes["rank"], face.attributes["name"]
        if rank in counts and not name.startswith("Sota"):
            pips = etree.fromstring(face.front).findall(f"{SVG}g/{SVG}use[@href='#s']")
            assert len({pip.get("transform") for pip in pips}) == counts[rank], name
