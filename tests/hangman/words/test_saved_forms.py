"""However a list was saved, it gives the words of the clean one."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from hangman.words.files import read_word_list

WORDS = ["CAT", "NIÑO", "ICE CREAM"]
FORMS = {
    "lines": "cat\nniño\nice cream\n",
    "commas": "cat, niño, ice cream",
    "mixed separators": "cat; niño,\tice cream",
    "wrapped": "cat, niño,\nice cream",
    "trailing separators": "cat;;\nniño;;\n;;\nice cream;;\n",
    "blank rows and spaces": "\n\n cat \n\n\xa0\nniño\nice   cream",
    "duplicates": "cat\nCat\nniño\nnin\u0303o\nice cream\nCAT",
    "quotes": '"cat"\n"niño"\n“ice cream”',
    "a stray quote": '"cat\nniño\nice cream',
    "a declared separator": "sep=|\nWord|Hint\ncat|pet\nniño|boy\nice cream|cold",
    "numbers": "1. cat\n2) niño\n10.- ice cream",
    "bare numbers": "1 cat\n2 niño\n3 ice cream",
    "bullets": "- cat\n• niño\n* ice cream",
    "bullets from Word": "\uf0b7\tcat\n\uf0b7\tniño\n\uf0b7\tice cream",
    "Markdown": "```text\n# Pets\n- **cat**\n- niño\n- ice cream\n```",
    "a numbering column": "1,cat\n2,niño\n3,ice cream",
    "a named numbering column": "Nº;Animal\n1;cat\n2;niño\n3;ice cream",
    "an empty first column": ",,\n,Word,\n,cat,\n,niño,\n,ice cream,",
    "a header": "Palabras\ncat\nniño\nice cream",
    "a title": "Week 3 spelling list\ncat\nniño\nice cream",
    "a title with a comma": "Animals, week 3\ncat\nniño\nice cream",
    "a title set apart": "Farm Animals\n\ncat\nniño\nice cream\n",
    "a title on the same line": "Spelling words: cat, niño, ice cream",
    "a title and a header": "Mis cosas;\n;\nPalabra;Pista\ncat;a, b\nniño;\nice cream;frío",
    "two header rows": "Details,,More\nword,hint,level\ncat,x,1\nniño,y,2\nice cream,z,3",
    "words in the last column": "Clue,Level,Word\npet,1,cat\nboy,1,niño\ncold,2,ice cream",
    "languages": "English\tFrench\ncat\tchat\nniño\tenfant\nice cream\tglace",
    "unnamed translations": "cat,chat\nniño,enfant\nice cream,glace",
    "unnamed hints first": "It likes to purr;cat\nA young boy;niño\nCold and sweet;ice cream",
    "a hint about words": "cat,Has no words\nniño,A young boy\nice cream,Cold and sweet",
    "a hint on two lines": 'Word,Hint\ncat,"A ""pet"",\nsmall"\nniño,boy\nice cream,cold',
    "semicolons in hints": "Word,Hint\ncat,a; b\nniño,c; d\nice cream,e; f",
    "translations in brackets": "cat (chat)\nniño (enfant)\nice cream (glace)",
    "glosses": "cat - a pet\nniño - a boy\nice cream - cold, sweet",
}
ENCODINGS = [
    ("utf-8", ""),
    ("utf-8", "\ufeff"),
    ("utf-16-le", ""),
    ("utf-16-le", "\ufeff"),
    ("utf-16-be", ""),
    ("utf-16-be", "\ufeff"),
    ("utf-32-le", "\ufeff"),
    ("cp1252", ""),
]
VOCABULARY = ["cat", "Niño", "ice cream", "árbol", "pingüino", "don't", "T-shirt", "CAFÉ", "país"]


@pytest.mark.parametrize("form", FORMS)
def test_a_form_gives_the_clean_words(form):
    assert read_word_list(FORMS[form].encode()).words == WORDS


@given(
    words=st.lists(st.sampled_from(VOCABULARY), min_size=2, unique=True),
    encoding=st.sampled_from(ENCODINGS),
    separator=st.sampled_from(",;\t"),
    line_end=st.sampled_from(["\n", "\r\n", "\r"]),
    title=st.sampled_from([None, "Spelling words", "Vocabulario de la unidad 2"]),
    header=st.sampled_from([None, ("#", "Word", "Hint"), ("Nº", "Palabra", "Pista")]),
    columns=st.sampled_from([slice(1, 2), slice(0, 2), slice(1, 3), slice(0, 3)]),
    quote=st.sampled_from(["", '"']),
    padding=st.integers(0, 2),
)
def test_any_way_of_saving_gives_the_clean_words(
    words, encoding, separator, line_end, title, header, columns, quote, padding
):
    rows = [(str(at), word, "It is something") for at, word in enumerate([*words, words[0]], 1)]
    rows = [row[columns] for row in ([header] if header else []) + rows]
    rows = [(title,), (), *rows] if title else rows
    lines = [separator.join(quote + c + quote for c in row) + separator * padding for row in rows]
    codec, mark = encoding
    read = read_word_list((mark + line_end.join(lines) + line_end).encode(codec))
    assert read.words == [word.upper() for word in words]


@pytest.mark.parametrize("line_end", ["\r", "\r\n"])
@pytest.mark.parametrize("codec", ["cp1252", "mac_roman", "cp850"])
@pytest.mark.parametrize("words", ["niño año", "árbol camión", "NIÑO CAMIÓN", "café día"])
def test_a_code_page_is_told_by_its_letters(words, codec, line_end):
    data = words.replace(" ", line_end).encode(codec)
    assert read_word_list(data).words == words.upper().split()


def test_windows_punctuation_is_not_taken_for_mac_letters():
    data = "• don\u2019t\r\n• “cat”".encode("cp1252")
    assert read_word_list(data).words == ["DON\u2019T", "CAT"]


def test_lines_may_differ_in_encoding():
    assert read_word_list("niño\n".encode() + "café".encode("cp1252")).words == ["NIÑO", "CAFÉ"]
