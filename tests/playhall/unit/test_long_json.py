"""Long JSON is read in pieces, and comes out as orjson would give it."""

import gc
import random

import orjson
import pytest

from playhall import long_json
from playhall.refusals import Refusal
from playhall.schemas import MOST_CONTAINERS, MOST_KEYS, read_json, read_own_json

AWKWARD = ['"', "\\", '\\"', "\\\\", ",", "[", "]", "{", "}", ":", "é", "😀", " ", "a"]


def some_value(dice, depth):
    kind = dice.randrange(5 if depth else 3)
    if kind < 3:
        return ["".join(dice.choices(AWKWARD, k=dice.randrange(6))), dice.randrange(99), None][kind]
    members = [some_value(dice, depth - 1) for _ in range(dice.randrange(6))]
    return members if kind == 3 else {str(some_value(dice, 0)): each for each in members}


def outcome(parse, text):
    try:
        return orjson.dumps(parse(text))
    except orjson.JSONDecodeError:
        return "invalid"


@pytest.mark.parametrize("piece_bytes", [1, 3, 16])
def test_whole_and_damaged_texts_are_judged_as_orjson_judges_them(piece_bytes):
    dice, seen = random.Random(piece_bytes), set()
    for _ in range(150):
        option = dice.choice([0, orjson.OPT_INDENT_2])
        text = orjson.dumps([some_value(dice, 3), some_value(dice, 2)], option=option)
        at = dice.randrange(len(text))
        for each in (
            text,
            text[:at] + dice.choice([b"", *(c.encode() for c in AWKWARD)]) + text[at + 1 :],
        ):
            expected = outcome(orjson.loads, each)
            assert (
                outcome(lambda it: long_json.parse(it, 50, len(it), len(it), piece_bytes), each)
                == expected
            ), each
            seen.add(expected == "invalid")
    assert seen == {True, False}


@pytest.mark.parametrize(
    "text",
    [b"", b"1,2", b"[1,]", b"[,1]", b"[1,,2]", b"[1][2]", b"1],[2", b"[  ]", b'{"a":[1],"a":[2]}'],
)
def test_a_cut_beside_a_comma_or_a_bracket_changes_no_verdict(text):
    assert outcome(lambda it: long_json.parse(it, 50, len(it), len(it), 1), text) == outcome(
        orjson.loads, text
    )


@pytest.mark.parametrize("deepest", [160, 300])
def test_a_long_text_may_be_just_as_deep_as_a_short_one(deepest):
    def nested(depth):
        return "[" * depth + "1," * 20_000 + "1" + "]" * depth

    assert read_json(nested(deepest), deepest) == orjson.loads(nested(deepest))
    with pytest.raises(Refusal, match="levels deep"):
        read_json(nested(deepest + 1), deepest)


def test_too_many_arrays_are_refused_before_any_is_built(monkeypatch):
    def arrays(count):
        return b'["[{[{"' + b",[]" * (count - 1) + b"]"

    assert len(read_json(arrays(MOST_CONTAINERS), 2)) == MOST_CONTAINERS
    assert len(read_own_json(arrays(MOST_CONTAINERS + 1))) == MOST_CONTAINERS + 1
    monkeypatch.setattr(orjson, "loads", None)
    with pytest.raises(Refusal, match="arrays and objects"):
        read_json(arrays(MOST_CONTAINERS + 1), 2)


def test_an_object_may_have_only_so_many_keys():
    def wide(count):
        return orjson.dumps([dict.fromkeys(map(str, range(count)), 0)])

    assert len(read_json(wide(MOST_KEYS), 2)[0]) == MOST_KEYS
    assert len(read_own_json(wide(MOST_KEYS + 1))[0]) == MOST_KEYS + 1
    with pytest.raises(Refusal, match="170000 keys"):
        read_json(wide(MOST_KEYS + 1), 2)


@pytest.mark.parametrize("form", [b'["%b"]', b'{"a":"%b" }', b'{"%b":""}', b'{"%b":1}', b'"%b" 1'])
def test_a_long_string_is_cut_between_its_characters(form):
    dice, seen = random.Random(1), set()
    whole = [rb"\ud83d\ude00", rb"\u00e9", rb"\\", rb"\"", "é".encode(), "😀".encode(), b"u"]
    for broken in (b"", b"", b"", rb"\ud83d", rb"\ude00", b"\xc3", b"\n", b"\\") * 20:
        parts = [*dice.choices(whole, k=12), broken]
        text = form % b"".join(dice.sample(parts, len(parts)))
        expected = outcome(orjson.loads, text)
        assert outcome(lambda it: long_json.parse(it, 50, 9, 9, 1), text) == expected, text
        seen.add(expected == "invalid")
    assert True in seen


def test_a_refused_body_is_freed_without_the_garbage_collector(memory):
    def refuse():
        return memory.http.post("/game/", data=orjson.dumps([[[]]] * 20_000)).status_code

    refuse()
    gc.collect()
    gc.disable()
    try:
        assert (refuse(), gc.collect() < 10_000) == (400, True)
    finally:
        gc.enable()
