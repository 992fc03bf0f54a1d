"""Rollbacks, moments, restores and taking them back."""

import base64
import itertools
import random
import zlib

import pytest

from pixelsmash.saves import thinning
from tests.harness.people import Person
from tests.harness.refusals import event_refusal
from tests.pixelsmash.unit.canvases import Room, pixel, read, registry_of

DAY = 24 * 3600


def coat(client, color, width=4, **state):
    assert client.call("set-pixel", [pixel(x, 0, color, **state) for x in range(width)])["ok"]


def moments(host):
    return host.call("moments")["moments"]


def colors_at(host, moment):
    plane = host.call("read-moment", {"id": moment["id"]})["colorPlane"]
    return list(zlib.decompress(base64.b64decode(plane)))


@pytest.fixture
def room(memory):
    return Room(memory)


@pytest.fixture
def mural(memory, room, ada):
    """Ada has painted 1, 2, 3 and left the last pixel blank."""
    ada.visit(room.id).call("set-pixel", [pixel(x, 0, x + 1) for x in range(3)])
    memory.tasks.advance(2)
    return room


@pytest.mark.parametrize("pause", ["none", "unloaded", "restart", "crash"])
def test_a_rollback_reaches_under_every_coat_a_week_later(memory, room, pause):
    artist, vandal = room.guest(), room.guest()
    artist.call("set-pixel", [pixel(x, 0, x + 1) for x in range(3)])
    for color in range(1, 16):
        coat(vandal, color)
        memory.tasks.advance(0.7)
    artist.call("set-pixel", pixel(1, 0, 7))
    artist.close()
    vandal.close()
    if pause == "unloaded":
        memory.tasks.advance(45)
        assert registry_of(memory).if_open(room.id) is None
    elif pause != "none":
        getattr(memory, pause)(down_for=8 * DAY)

    answer = room.host().call("rollback", {"sid": vandal.sid})

    assert answer == {"ok": True, "restored": 3, "seq": 18}
    assert (room.row(), room.row("owner")) == ([1, 7, 3, 0], [artist.sid] * 3 + [None])
    assert room.host().call("rollback", {"sid": vandal.sid})["restored"] == 0


def test_a_rollback_counts_only_pixels_that_look_different(mural):
    vandal = mural.guest()
    coat(vandal, 2)
    assert mural.host().call("rollback", {"sid": vandal.sid})["restored"] == 3
    assert vandal.sid not in mural.row("owner")


def test_a_rollback_says_when_physics_has_moved_the_paint(memory):
    room = Room(memory, physics={"engine": "wind", "interval": 100})
    vandal, host = room.guest(), room.host()
    vandal.call("set-pixel", pixel(3, 0, 15))
    memory.tasks.advance(0.11)
    answer = host.call("rollback", {"sid": vandal.sid})
    assert (answer["restored"], answer["incomplete"], room.row()) == (0, "physics", [0, 0, 13, 0])
    assert "Physics has moved" in answer["message"]


@pytest.mark.parametrize("vandals", [1, 2])
def test_no_flood_pushes_out_what_it_covered_and_the_disk_stays_in_budget(make_hall, vandals):
    budget, width, dice = 60_000, 300, random.Random(1)
    memory = make_hall(limits={"history_bytes": budget})
    room = Room(memory, width=width, colors=256)
    picture = [x % 200 for x in range(width)]
    room.guest("sync=delta").call("set-pixel", [pixel(x, 0, c) for x, c in enumerate(picture)])
    flooding = [room.guest("sync=delta") for _ in range(vandals)]
    for turn in range(60):
        noise = [pixel(x, 0, dice.randrange(256)) for x in range(width)]
        flooding[turn % vandals].call("set-pixel", noise)
        memory.tasks.advance(1.3)
        sizes = memory.hall.server.checkpoints.sizes(room.id)
        assert sum(sizes[name] for name in sizes if "film" not in name) < budget + 22 * width
    for vandal in flooding:
        assert "incomplete" not in room.host().call("rollback", {"sid": vandal.sid})
    assert room.row() == picture


def test_a_rollback_says_when_what_was_covered_has_been_forgotten(make_hall):
    memory = make_hall(limits={"history_bytes": 360})
    room = Room(memory)
    first, second = room.guest(), room.guest()
    for painter, color in ((first, 1), (second, 2)):
        coat(painter, color)
        memory.tasks.advance(2)
    assert "incomplete" not in room.host().call("rollback", {"sid": second.sid})
    assert room.host().call("rollback", {"sid": first.sid})["incomplete"] == "history"
    assert set(room.row()) == {0, 1}


def test_moments_show_the_past_and_an_area_or_all_of_one_can_be_restored(memory, mural):
    host = mural.host()
    coat(mural.guest(), 9, status="mine")
    memory.crash(down_for=DAY)
    host = mural.host()
    blank, painted, ruined = moments(host)
    assert [colors_at(host, each) for each in (blank, painted, ruined)] == [
        [0, 0, 0, 0],
        [1, 2, 3, 0],
        [9, 9, 9, 9],
    ]

    area = {"x": 1, "y": 0, "width": 2, "height": 50}
    assert host.call("restore", {"id": painted["id"], "area": area})["restored"] == 2
    assert (mural.row(), mural.row("status")) == ([9, 2, 3, 9], ["mine", "", "", "mine"])
    assert host.call("restore", {"id": painted["id"]})["restored"] == 2
    assert mural.row() == [1, 2, 3, 0]
    assert event_refusal(host.call("restore", {"id": 999})) == "NOT_FOUND"


@pytest.mark.parametrize("kind", ["reset", "physics", "rollback", "restore"])
def test_each_action_can_be_taken_back_once_keeping_what_was_painted_since(memory, mural, kind):
    host, before = mural.host(), read(memory, mural.id)
    event, payload = {
        "reset": ("reset-game", None),
        "physics": ("configure", {"physics": {"engine": "snow", "interval": 100}}),
        "rollback": ("rollback", {"sid": mural.row("owner")[0]}),
        "restore": ("restore", {"id": moments(host)[0]["id"]}),
    }[kind]
    assert host.call(event, payload)["ok"]
    memory.tasks.advance(3 if kind == "physics" else 0)
    mural.guest().call("set-pixel", pixel(1, 0, 8))
    memory.crash()
    host = mural.host()
    [action] = [each for each in moments(host) if "action" in each]
    assert (action["action"]["kind"], action["action"]["canUndo"]) == (kind, True)

    assert host.call("undo", {"id": action["id"]})["ok"]

    memory.tasks.advance(3)
    after = read(memory, mural.id)
    assert mural.row() == [1, 8, 3, 0]
    assert after["pixels"][0][0] == before["pixels"][0][0]
    assert after["physics"] == memory.http.get("/game/").json[-1]["physics"] == before["physics"]
    assert event_refusal(host.call("undo")) == "NOT_FOUND"


def test_rolling_back_the_wrong_player_and_taking_it_back_keeps_their_covered_work(mural):
    host, artist, vandal = mural.host(), mural.row("owner")[0], mural.guest()
    coat(vandal, 9)
    host.call("rollback", {"sid": artist})
    host.call("undo")
    host.call("rollback", {"sid": vandal.sid})
    assert mural.row() == [1, 2, 3, 0]


def test_restored_pixels_have_their_painters_present_name(memory, mural, ada):
    host = mural.host()
    host.call("reset-game")
    ada.request("PATCH", "/api/accounts/me", name="Augusta")
    host.call("undo")
    [snapshot] = mural.host().received("canvas-snapshot")
    assert [owner["name"] for owner in snapshot["owners"].values()] == ["Augusta"]


def test_moments_thin_out_but_keep_a_picture_that_stood_and_the_last_actions(memory, mural):
    memory.restart(down_for=DAY)
    host, vandal = mural.host(), mural.guest("sync=delta")
    for turn in range(3 * thinning.MOST_MOMENTS):
        coat(vandal, 4 + turn % 12)
        memory.tasks.advance(1.3)
        if turn == 20:
            host.call("reset-game")
    kept = moments(host)
    assert thinning.MOST_MOMENTS <= len(kept) <= thinning.MOST_MOMENTS + 20
    assert [1, 2, 3, 0] in [colors_at(host, each) for each in kept[:3]]
    assert [each["action"]["canUndo"] for each in kept if "action" in each] == [True]
    assert colors_at(host, kept[-1]) == mural.row()


@pytest.mark.parametrize("part", ["journal", "moment@", "colors/0@1"])
def test_damaged_history_costs_only_itself(memory, mural, part, caplog):
    vandal = mural.guest()
    coat(vandal, 9)
    memory.restart()
    checkpoints = memory.hall.server.checkpoints
    name = min(name for name in checkpoints.sizes(mural.id) if name.startswith(part))
    checkpoints.save(mural.id, {name: b"\xc1 damaged"})
    host = mural.host()
    answers = [host.call("read-moment", {"id": each["id"]}) for each in moments(host)]
    assert {each["error"]["code"] for each in answers if not each["ok"]} <= {"NOT_FOUND"}
    assert host.call("rollback", {"sid": vandal.sid})["restored"] == 4
    assert "damaged" in caplog.text


@pytest.mark.parametrize(
    ("event", "payload"),
    [
        ("rollback", {"sid": "any"}),
        ("moments", None),
        ("read-moment", {"id": 0}),
        ("restore", {"id": 0}),
        ("undo", None),
        ("configure", {"physics": {"engine": "wind"}}),
    ],
)
def test_history_and_physics_are_for_hosts_and_not_for_a_built_in_game(memory, event, payload):
    game = Room(memory, mode="boxes", width=17, height=14)
    for client in (game.host(), Room(memory).guest()):
        assert event_refusal(client.call(event, payload)) == "FORBIDDEN"


def test_actions_are_taken_back_in_reverse_order_except_for_physics(memory, mural):
    host = mural.host()

    def can_undo():
        return [each["action"]["canUndo"] for each in moments(host) if "action" in each]

    for engine in ("snow", "normal"):
        host.call("configure", {"physics": {"engine": engine, "interval": 100}})
        memory.tasks.advance(1)
    snow = next(each for each in moments(host) if "action" in each)
    host.call("reset-game")
    assert can_undo() == [False, False, True]
    assert event_refusal(host.call("undo", {"id": snow["id"]})) == "NOT_FOUND"
    host.call("undo")
    assert can_undo() == [True, True, False, False]
    host.call("undo", {"id": snow["id"]})
    assert (mural.row(), any(can_undo())) == ([1, 2, 3, 0], False)


def test_a_painter_whom_the_board_has_forgotten_can_still_be_rolled_back(memory):
    room = Room(memory, width=100, height=50)
    vandal = room.guest("sync=delta")
    vandal.call("set-pixel", pixel(0, 0, 9))
    others = [pixel(x, y, 1, owner=f"{x} {y}") for x in range(100) for y in range(1, 50)]
    room.host().call("set-pixel", others)
    memory.restart()
    assert room.row("owner")[0] is None
    assert room.host().call("rollback", {"sid": vandal.sid})["restored"] == 1
    assert event_refusal(room.host().call("rollback", {"sid": "nobody"})) == "NOT_FOUND"


def test_a_write_during_a_restore_does_not_come_back_with_a_later_rollback(memory, mural):
    host, vandal = mural.host(), mural.guest()
    painted = moments(host)[-1]
    coat(vandal, 9)
    registry = registry_of(memory)
    act = registry.act

    def paint_first(*arguments):
        registry.act = act
        vandal.call("set-pixel", pixel(0, 0, 8))
        return act(*arguments)

    registry.act = paint_first
    host.call("restore", {"id": painted["id"]})
    host.call("rollback", {"sid": vandal.sid})
    assert mural.row() == [1, 2, 3, 0]


def test_a_flood_of_empty_statuses_does_not_push_out_those_it_covered(make_hall):
    memory = make_hall(limits={"history_bytes": 20_000})
    room = Room(memory, width=2000)
    room.guest("sync=delta").call("set-pixel", pixel(0, 0, 1, status="art"))
    vandal = room.guest("sync=delta")
    for start in range(0, 2000, 200):
        vandal.call("set-pixel", [pixel(x, 0, 9, status="") for x in range(start, start + 200)])
        memory.tasks.advance(6)
    room.host().call("rollback", {"sid": vandal.sid})
    assert room.row("status")[0] == "art"


class Story:
    """A canvas, and a model of it: each pixel's writes in order, with nothing merged or thinned."""

    def __init__(self, memory, seed):
        self.memory, self.dice, self.room = memory, random.Random(seed), Room(memory, colors=999)
        self.people = [Person(memory, name) for name in ("Ada", "Bo", "Cy")]
        self.writes = [[] for _ in range(4)]
        self.undone = []  # the model without each action that stands
        self.sids, self.past, self.colors = {}, [], itertools.count(1)
        self.connect()

    def connect(self):
        self.host = self.room.host()
        self.painters = [person.visit(self.room.id, "sync=delta") for person in self.people]

    def paint(self, who, x):
        color = next(self.colors)
        state = self.dice.choice([{}, {"status": color}])
        assert self.painters[who].call("set-pixel", pixel(x, 0, color, **state))["ok"]
        for writes in (self.writes, *self.undone):
            writes[x] = [*writes[x], (who, color, state.get("status"))]
        self.sids[who] = self.painters[who].sid
        self.memory.tasks.advance(self.dice.choice([0, 1.3]))

    def note_moment(self, *_):
        self.past = [*self.past[-3:], (moments(self.host)[-1]["id"], list(self.writes))]

    def crash(self, *_):
        self.memory.crash()
        self.connect()

    def act(self, writes, event, payload=None):
        answer = self.host.call(event, payload)
        assert answer["ok"], answer
        assert "incomplete" not in answer
        self.undone, self.writes = [*self.undone[-2:], self.writes], writes

    def rollback(self, who, _):
        if who in self.sids:
            writes = [[write for write in each if write[0] != who] for each in self.writes]
            self.act(writes, "rollback", {"sid": self.sids[who]})

    def restore(self, _, x):
        if self.past:
            moment, earlier = self.dice.choice(self.past)
            writes = [*self.writes[:x], *earlier[x : x + 2], *self.writes[x + 2 :]]
            area = {"x": x, "y": 0, "width": 2, "height": 1}
            self.act(writes, "restore", {"id": moment, "area": area})

    def reset(self, *_):
        self.act([[] for _ in range(4)], "reset-game")

    def undo(self, *_):
        if self.undone:
            assert self.host.call("undo")["ok"]
            self.writes = self.undone.pop()

    def expected(self):
        def shown(writes):
            statuses = [status for _, _, status in writes if status]
            return (writes[-1][1] if writes else 0, statuses[-1] if statuses else "")

        return [shown(writes) for writes in self.writes]


@pytest.mark.parametrize("seed", range(4))
def test_any_history_gives_the_picture_of_the_writes_that_still_count(memory, seed):
    story = Story(memory, seed)
    odds = {story.paint: 60, story.note_moment: 7, story.crash: 2, story.rollback: 12}
    odds |= {story.restore: 7, story.reset: 3, story.undo: 9}
    for step in story.dice.choices(list(odds), list(odds.values()), k=150):
        step(story.dice.randrange(3), story.dice.randrange(4))
        assert (
            list(zip(story.room.row(), story.room.row("status"), strict=True)) == story.expected()
        )


@pytest.mark.parametrize(
    ("kilobytes", "joined"),
    [
        ([8, 2, 1, 1], [2, 1, 1]),
        ([3000, 3000, 3000], []),
        ([1500, 900, 500, 500], [900, 500, 500]),
        ([3000] * 11, [3000] * 11),
    ],
)
def test_large_stretches_of_the_journal_are_joined_only_once_it_is_over_its_budget(
    kilobytes, joined
):
    sizes = {f"journal/{position}": size * 1000 for position, size in enumerate(kilobytes)}
    names = thinning.segments_to_join(sizes, 30_000_000, 100)
    assert [sizes[name] // 1000 for name in names] == joined
