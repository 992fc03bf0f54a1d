"""A game whose state grows: what is stored of it, and what its replay sends, grow in proportion."""

import copy
import json
import random
import sqlite3
import zlib
from contextlib import closing
from dataclasses import dataclass, field

import pytest
from sqlalchemy import func, select, update

from playhall.kit import add_turn_game
from playhall.turns import changes, replay_pages, replays, step_erasing
from playhall.turns.model import EVERYONE, Event, Joined, Phase, Status, TurnGame, Wait, only
from playhall.turns.steps import RoundSteps, StepRow
from tests.harness.people import Person
from tests.harness.stored_bytes import places_of, step_records


@dataclass
class Diary:
    phase: Phase = Phase.PLAYING
    names: dict[int, str] = field(default_factory=dict)
    lines: list[tuple[int, str, str]] = field(default_factory=list)
    doodles: int = 0


@dataclass
class Write:
    """With no text it is a doodle, which is no step of the replay."""

    text: str = ""
    secret: str = ""
    last: bool = False


def apply(diary, command, move):
    match command:
        case Joined(name):
            diary.names[move.seat] = name
        case Write(""):
            diary.doodles += 1
        case Write(text, secret, last):
            diary.lines.append((move.seat, f"{diary.names[move.seat]}: {text}", secret))
            diary.phase = Phase.OVER if last else Phase.PLAYING
            yield Event(EVERYONE, "written")
            yield Event(only(move.seat), "kept", {"secret": secret})


def view(diary, seat):
    lines = [[text, secret if by == seat else None] for by, text, secret in diary.lines]
    return {"lines": lines, "story": " ".join(text for text, _ in lines)}


GAME = TurnGame(
    "diary",
    Diary,
    lambda *_: Diary(),
    apply,
    lambda diary: Status(diary.phase, Wait("all", None, None)),
    view,
    follows_names=False,
)


@pytest.fixture
def games():
    return ()


@pytest.fixture
def memory(make_hall):
    memory = make_hall()
    add_turn_game(memory.hall, GAME, "Diary", {"write": Write})
    return memory


class Writer:
    def __init__(self, person, room=None):
        self.person, self._dice = person, random.Random(1)
        self.room = (
            room or person.request("POST", "/diary/rooms", name="Log", private=True).json["id"]
        )
        self.connect()

    def connect(self):
        self.client = self.person.connect("/diary", f"roomId={self.room}")

    def write(self, count=1, *, last=False, secret="hush"):
        for left in reversed(range(count)):
            line = {"text": self._text(), "secret": secret, "last": last and not left}
            assert self.client.call("write", line)["ok"]
        return self

    def _text(self):
        return self._dice.randbytes(24).hex()


def applied(value, change):
    kind, path, *rest = copy.deepcopy(change)
    parent = top = {"value": value}
    *way, key = ["value", *path]
    for part in way:
        parent = parent[part]
    if kind == "set":
        parent[key] = rest[0]
    elif kind == "delete":
        del parent[key]
    elif kind == "append":
        parent[key] += rest[0]
    else:
        parent[key][rest[0] : rest[0] + rest[1]] = rest[2]
    return top["value"]


def pages(person, room):
    have, count = 0, 1
    while have < count:
        answer = person.request("GET", f"/api/rooms/{room}/replay/changes?start={have}")
        have, count = have + len(answer.json["steps"]), answer.json["count"]
        yield answer


def by_changes(person, room):
    seen, shown = {}, []
    for step in (step for page in pages(person, room) for step in page.json["steps"]):
        for change in step["changes"]:
            seen = applied(seen, change)
        shown.append(json.loads(json.dumps(seen)) | {"events": step["events"]})
    return shown


def whole(person, room):
    return person.request("GET", f"/api/rooms/{room}/replay").json


def stored(memory, room, measure):
    with memory.hall.server.database.reading() as session:
        return session.scalar(select(measure).where(StepRow.room_id == room))


def test_five_times_the_game_is_about_five_times_the_bytes_stored_and_sent(memory, ada):
    def sizes(count):
        room = Writer(ada).write(count, last=True).room
        sent = sum(len(page.data) for page in pages(ada, room))
        return stored(memory, room, func.sum(func.length(StepRow.record))), sent

    for short, long in zip(sizes(60), sizes(300), strict=True):
        assert long < 6 * short


def test_both_forms_give_each_viewer_the_same_steps_over_many_pages(memory, ada, bo, monkeypatch):
    monkeypatch.setattr(replays, "_PAGE_STEPS", 7)
    monkeypatch.setattr(replay_pages, "_MOST_MADE_BYTES", 20_000)
    first = Writer(ada).write(40, secret="swordfish")
    Writer(bo, first.room).write(5, last=True)

    for person, seat in ((ada, 0), (bo, 1), (Person(memory), None)):
        replay = whole(person, first.room)
        assert [len(step["view"]["lines"]) for step in replay["steps"]] == list(range(1, 46))
        assert (replay["seat"], by_changes(person, first.room)) == (seat, replay["steps"])
        sent = "".join(page.text for page in pages(person, first.room))
        assert ("swordfish" in sent) == (person is ada)
    assert (
        ada.request("GET", f"/api/rooms/{first.room}/replay/changes?start=45").json["steps"] == []
    )


def test_steps_stay_differences_across_doodles_and_new_connections(memory, ada):
    writer = Writer(ada).write(30)
    wholes = stored(memory, writer.room, func.count().filter(StepRow.distance == 0))
    for _ in range(5):
        assert writer.client.call("write", {})["ok"]
        writer.write().client.close()
        writer.connect()
        writer.write()
    writer.write(last=True)

    assert stored(memory, writer.room, func.count().filter(StepRow.distance == 0)) == wholes < 30
    assert len(by_changes(ada, writer.room)) == 41


def test_a_round_that_an_earlier_version_began_goes_on_and_opens(memory, ada):
    writer = Writer(ada).write(30)
    database = memory.hall.server.database
    with closing(sqlite3.connect(database.main.url.database)) as db, db:
        numbers = db.execute("SELECT number FROM steps ORDER BY number").fetchall()
        for (number,), record in zip(numbers, list(step_records(db)), strict=True):
            change = "SET record = ?, distance = 0, checksum = NULL WHERE number = ?"
            db.execute(f"UPDATE steps {change}", (zlib.compress(record), number))
    writer.write(3, last=True)

    assert [len(s["view"]["lines"]) for s in by_changes(ada, writer.room)] == list(range(1, 34))


def test_a_damaged_difference_is_refused_and_never_shown(memory, ada):
    room = Writer(ada).write(30, last=True).room
    with memory.hall.server.database.writing() as session:
        session.execute(update(StepRow).filter_by(distance=3).values(checksum=1))

    for path in ("replay", "replay/changes"):
        assert ada.request("GET", f"/api/rooms/{room}/{path}").json["code"] == "DAMAGED"


def test_taking_steps_back_leaves_the_later_ones_readable(memory, ada):
    room = Writer(ada).write(30, last=True).room
    last = stored(memory, room, func.max(StepRow.number))
    with memory.hall.server.database.transaction() as db:
        RoundSteps(db, room, 1).remove(last - 4, last - 2)

    assert [len(s["view"]["lines"]) for s in whole(ada, room)["steps"][-3:]] == [25, 29, 30]


def test_an_erasure_reaches_differences_while_the_game_goes_on(memory, bo, monkeypatch):
    gone = Person(memory, "Zebulon")
    stayer = Writer(bo).write(25)
    Writer(gone, stayer.room).write(10)
    stayer.write(5)
    rewrite, moves = step_erasing._rewritten, [2]

    def beside_moves(*given):
        stayer.write(moves.pop() if moves else 0)
        return rewrite(*given)

    monkeypatch.setattr(step_erasing, "_rewritten", beside_moves)
    monkeypatch.setattr(step_erasing, "_STEPS_AT_ONCE", 1000)
    folder = memory.hall.settings.data_dir
    assert "steps" in places_of(folder, "Zebulon")

    assert gone.request("DELETE", "/api/accounts/me").status_code == 204
    stayer.write(2, last=True)

    assert "steps" not in places_of(folder, "Zebulon")
    shown = by_changes(bo, stayer.room)
    assert [len(step["view"]["lines"]) for step in shown] == list(range(1, 45))
    assert shown[25]["view"]["lines"][25][0].startswith(f"#{gone.id}: ")


def any_json(dice, depth=0):
    plain = [0, 1, True, 1.5, None, "a", "long " * 20, "long " * 20 + "é"]
    if depth > 2 or dice.random() < 0.3:
        return dice.choice(plain)
    parts = [any_json(dice, depth + 1) for _ in range(dice.randrange(7))]
    return (
        parts if dice.random() < 0.6 else dict(zip(dice.sample("abcdef", 6), parts, strict=False))
    )


def altered(value, dice):
    if isinstance(value, dict) and dice.random() < 0.9:
        kept = {key: altered(part, dice) for key, part in value.items() if dice.random() < 0.9}
        return kept | ({dice.choice("xy"): 1} if dice.random() < 0.2 else {})
    if isinstance(value, list) and dice.random() < 0.9:
        items = [altered(item, dice) if dice.random() < 0.2 else item for item in value]
        for _ in range(dice.randrange(3)):
            start = dice.randint(0, len(items))
            items[start : start + dice.randrange(3)] = [any_json(dice, 2)] * dice.randrange(3)
        return items
    return value if dice.random() < 0.7 else any_json(dice, 2)


def test_changes_give_exactly_the_new_value():
    dice = random.Random(0)
    for _ in range(1500):
        value = any_json(dice)
        wanted = altered(value, dice)
        value, found = json.loads(json.dumps([value, changes.between(value, wanted)]))
        for change in found:
            value = applied(value, change)
        assert json.dumps(value) == json.dumps(wanted)


LOG = [{"line": n % 3, "by": n % 5} for n in range(500)]


@pytest.mark.parametrize(
    "new",
    [
        [*LOG[1:], "new"],
        ["new", *LOG[:-1]],
        [*LOG[:200], *["new"] * 2, *LOG[200:]],
        [*LOG[2:-1], {"line": 9, "by": 4}, "new"],
        LOG[100:],
    ],
)
def test_a_list_that_shifts_is_not_sent_again(new):
    assert len(json.dumps(changes.between(LOG, new))) < 200
