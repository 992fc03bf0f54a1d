"""XML loads the same however it was saved, and a fault in it is named by line and element."""

import codecs
import re
from itertools import count
from pathlib import Path
from xml.sax.saxutils import escape

import pytest
from lxml import etree

import cardtable
from cardtable import GameState
from playhall.refusals import Refusal

SAMPLE = (Path(__file__).parents[1] / "table.xml").read_text()
DECLARATION, BODY = SAMPLE.split("\n", 1)
SCHEMA = etree.XMLSchema(file=str(Path(cardtable.__file__).with_name("gamestate.xsd")))
GUID = re.compile(r"[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}")
CDATA = re.compile(r"<!\[CDATA\[(.*?)\]\]>")
XSI = 'xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"'
DOTNET = f'<GameState {XSI} xmlns:xsd="http://www.w3.org/2001/XMLSchema">'
NORTH, KNIGHT = (f"00000000-0000-4000-8000-0000000000{end}" for end in ("a1", "c3"))


def loaded(data):
    """The state that `data` gives, with the Guids that loading made up numbered in order."""
    given, numbers = set(GUID.findall(SAMPLE)), count()
    saved = GameState.from_xml(data).to_xml()
    return GUID.sub(lambda guid: guid[0] if guid[0] in given else f"#{next(numbers)}", saved)


def declared(encoding, body=BODY):
    return f'<?xml version="1.0" encoding="{encoding}"?>\n{body}'


def flags(true, false):
    return SAMPLE.replace(">true<", f">{true}<").replace(">false<", f">{false}<")


def reordered(arrange):
    """Every element's properties rearranged. Lists keep their order."""
    root = etree.fromstring(BODY)
    for parent in list(root.iter()):
        if parent.tag not in {"Deck", "Board", "Actors", "Cards", "Attributes"}:
            parent[:] = arrange(list(parent))
    return etree.tostring(root)


FORMS = {
    "UTF-8": SAMPLE.encode(),
    "UTF-8 with a BOM": SAMPLE.encode("utf-8-sig"),
    "text that kept its BOM": "\ufeff" + SAMPLE,
    "UTF-16": codecs.BOM_UTF16_LE + declared("utf-16").encode("utf-16-le"),
    "UTF-16, big-endian": codecs.BOM_UTF16_BE + declared("utf-16").encode("utf-16-be"),
    "UTF-16 with no BOM": declared("utf-16").encode("utf-16-le"),
    "UTF-16 with no declaration": BODY.encode("utf-16"),
    "UTF-16 from Notepad, still declared UTF-8": SAMPLE.encode("utf-16"),
    "text from a StringWriter, declared UTF-16": declared("utf-16"),
    "the same text saved as UTF-8": declared("utf-16").encode(),
    "no declaration": BODY,
    "a blank line first": "\n" + SAMPLE,
    "CRLF": SAMPLE.replace("\n", "\r\n").encode(),
    "CR": SAMPLE.replace("\n", "\r").encode(),
    "tabs": SAMPLE.replace("  ", "\t"),
    "one line": re.sub(r">\s+<", "><", SAMPLE).strip(),
    "comments between elements": SAMPLE.replace("\n", "<!-- <Card/> -->\n"),
    "comments inside values": SAMPLE.replace(">120<", ">1<!-- ? -->20<").replace(
        ">North<", "><!-- me -->North<"
    ),
    "a stylesheet": f'{DECLARATION}\n<?xml-stylesheet href="table.xsl"?>\n{BODY}',
    "elements reversed": reordered(lambda children: children[::-1]),
    "elements by alphabet": reordered(lambda children: sorted(children, key=lambda e: e.tag)),
    ".NET's declarations": SAMPLE.replace("<GameState>", DOTNET),
    "a schema's location": SAMPLE.replace(
        "<GameState>", f'<GameState {XSI} xsi:noNamespaceSchemaLocation="gamestate.xsd">'
    ),
    "True and False": flags("True", "False"),
    "1 and 0": flags("1", "0"),
    "upper-case Guids": GUID.sub(lambda guid: guid[0].upper(), SAMPLE),
    "values on lines of their own": re.sub(
        r">(true|false|ReadWrite|[-0-9a-f]+)</", r">\n  \1\n</", SAMPLE
    ),
    "decimal points": SAMPLE.replace(">120<", ">120.0<"),
    "empty elements in full": re.sub(r"<(Icon|Actors)/>", r"<\1></\1>", SAMPLE),
    "character references": SAMPLE.replace(">North<", ">&#78;ort&#x68;<"),
    "faces escaped": CDATA.sub(lambda face: escape(face[1]), SAMPLE),
    "faces inline": CDATA.sub(r"\1", SAMPLE),
    "faces inline, indented": CDATA.sub(r"\n    \1\n  ", SAMPLE),
    "faces inline, under .NET's declarations": CDATA.sub(r"\1", SAMPLE).replace(
        "<GameState>", DOTNET
    ),
    "faces in CDATA, indented": CDATA.sub(r"\n    \g<0>\n  ", SAMPLE),
}


@pytest.mark.parametrize("form", FORMS)
def test_the_sample_loads_the_same_however_it_was_saved(form):
    assert loaded(FORMS[form]) == loaded(SAMPLE)


def test_loading_keeps_what_the_sample_says():
    saved = etree.fromstring(GameState.from_xml(SAMPLE).to_xml().encode())

    assert saved.findtext("Metadata/Name") == "Two hands"
    assert saved.findtext(f"Deck/Card[Guid='{KNIGHT}']/Geometry/Rotation") == "90"
    assert ">Knight</text>" in saved.findtext(f"Deck/Card[Guid='{KNIGHT}']/Frontface")
    assert saved.findtext(".//Private//BoolAttribute[Name='traitor']/Value") == "true"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "windows-1252", "iso-8859-1"])
def test_accents_survive_in_the_declared_encoding(encoding):
    body = BODY.replace("North", "Íñigo")

    assert "<Name>Íñigo</Name>" in loaded(declared(encoding, body).encode(encoding))


def test_what_was_saved_loads_as_itself():
    saved = GameState.from_xml(SAMPLE).to_xml()

    assert GameState.from_xml(saved).to_xml() == saved


def test_the_schema_describes_the_sample_and_our_states_views_and_deltas():
    state = GameState.from_xml(SAMPLE)
    view = state.prepare_xml(NORTH)
    geometry = "<PositionX>0.00001</PositionX><FrontFacing>False</FrontFacing>"
    card = f"<Card><Guid>{KNIGHT}</Guid><Geometry>{geometry}</Geometry></Card>"
    state.update(f"<GameState><Deck>{card}</Deck></GameState>")
    delta = state.prepare_xml(NORTH, since=view)

    assert "<IsDeleted>true</IsDeleted>" in delta
    for document in (SAMPLE, state.to_xml(), view, state.prepare_xml(None), delta):
        SCHEMA.assertValid(etree.fromstring(document.encode()))


@pytest.mark.parametrize("form", ["elements reversed", "faces inline", "upper-case Guids"])
def test_the_schema_allows_other_ways_to_write_the_sample(form):
    data = FORMS[form]

    SCHEMA.assertValid(etree.fromstring(data.encode() if isinstance(data, str) else data))


def refusal_of(data):
    with pytest.raises(Refusal) as refused:
        GameState.from_xml(data)
    return str(refused.value)


def line_of(text):
    return SAMPLE[: SAMPLE.index(text)].count("\n") + 1


# What the sample has, what is put in its place, and the element to blame.
BAD_VALUES = [
    ("<Hidden>true</Hidden>", "<Hidden>maybe</Hidden>", "Hidden"),
    ("<Hidden>true</Hidden>", "<Hidden/>", "Hidden"),
    ("<Hidden>true</Hidden>", "<Hiden>true</Hiden>", "Hiden"),
    ("<Hidden>true</Hidden>", "<Hidden>true</Hidden><Hidden>false</Hidden>", "Hidden"),
    ("<PositionX>80<", "<PositionX>left<", "PositionX"),
    ("<PositionX>80<", "<PositionX>80,5<", "PositionX"),
    ("<PositionX>80<", "<PositionX>NaN<", "PositionX"),
    ("<PositionX>80<", "<PositionX>1e999<", "PositionX"),
    ("<ZIndex>2<", "<ZIndex>2.5<", "ZIndex"),
    ("<Value>9<", "<Value>nine<", "Value"),
    ("<Value>true<", "<Value>2<", "Value"),
    (">ReadWrite<", ">Write<", "Permission"),
    (f"<Guid>{KNIGHT}<", "<Guid>knight<", "Guid"),
    ("<Name>South<", "<Name><b>South</b><", "Name"),
    ("<Deck>", "<Deck><Joker/>", "Joker"),
    ("<Name>South</Name>", f'<Name {XSI} xsi:nil="true"/>', "Name"),
]


@pytest.mark.parametrize(("old", "new", "element"), BAD_VALUES, ids=[row[1] for row in BAD_VALUES])
def test_a_bad_element_is_refused_by_line_and_name(old, new, element):
    message = refusal_of(SAMPLE.replace(old, new, 1))

    assert re.search(rf"[Ll]ine {line_of(old)}\b", message), message
    assert element in message


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_lines_are_counted_as_an_editor_shows_them(encoding):
    text = BODY.replace("<Hidden>true", "<Hidden>maybe")
    data = f"<!-- one\ntwo -->\n{text}".replace("\n", "\r\n").encode(encoding)

    assert re.search(rf"[Ll]ine {line_of('<Hidden>true') + 1}\b", refusal_of(data))


def test_an_unclosed_tag_is_refused_by_line_and_name():
    message = refusal_of(SAMPLE.replace("<Visible>true</Visible>", "<Visible>true<Visible>", 1))

    assert "Visible" in message
    assert re.search(rf"[Ll]ine {line_of('<Visible>')}\b", message), message


@pytest.mark.parametrize("data", ["", b"", "{}", b"\xff\xfe\x00", SAMPLE[:900], SAMPLE + "<More/>"])
def test_what_is_not_xml_is_refused(data):
    assert re.search(r"[Ll]ine \d+", refusal_of(data))


def test_another_kind_of_document_is_told_what_was_expected():
    assert "GameState" in refusal_of("<html/>")


def test_nil_is_refused_saying_so():
    nil = SAMPLE.replace("<GameState>", DOTNET).replace("<Icon/>", '<Icon xsi:nil="true"/>')

    assert "xsi:nil" in refusal_of(nil)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
@pytest.mark.parametrize("subset", ["", '[<!ENTITY who "North">]'])
def test_a_dtd_is_refused(subset, encoding):
    body = BODY.replace("North", "&who;") if subset else BODY

    assert "DTD" in refusal_of(f"<!DOCTYPE GameState {subset}>\n{body}".encode(encoding))


def test_an_entity_cannot_bring_in_a_file(tmp_path):
    (file := tmp_path / "name.txt").write_text("Rumpelstiltskin")
    doctype = f'<!DOCTYPE GameState [<!ENTITY who SYSTEM "{file.as_uri()}">]>'

    assert "Rumpelstiltskin" not in refusal_of(doctype + BODY.replace("North", "&who;"))


def test_an_undeclared_entity_is_refused_by_line():
    message = refusal_of(SAMPLE.replace("North", "North&nbsp;"))

    assert re.search(rf"[Ll]ine {line_of('North')}\b", message), message
    assert "nbsp" in message


@pytest.mark.parametrize(
    "cards", ["", f"<Guid>{KNIGHT}</Guid>" * 2, f"<Guid>{KNIGHT}</Guid><Guid>{NORTH}</Guid>"]
)
def test_slots_must_list_each_card_exactly_once_and_nothing_else(cards):
    before, _, after = SAMPLE.rpartition(f"<Guid>{KNIGHT}</Guid>")

    assert re.search(r"[Ll]ine \d+", refusal_of(before + cards + after))
