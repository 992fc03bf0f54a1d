"""Who is told of whom, in a crowd."""

import json
import random

import pytest

from pixelsmash.live import roster
from pixelsmash.live.roster import Roster
from playhall.accounts import StandingChanged
from playhall.sockets import JoinedPacket, Part
from playhall.sockets.frames import FrameReader
from playhall.sockets.packets import PIECE_LENGTH
from tests.harness.people import Person
from tests.pixelsmash.unit.canvases import Room, join, read

LISTED = 3
BRIEF = "sync=delta&roster=brief"


@pytest.fixture(autouse=True)
def small_crowds(monkeypatch):
    monkeypatch.setattr(roster, "MOST_LISTED", LISTED)
    monkeypatch.setattr(roster, "_PAGE_ENTRIES", 2)


@pytest.fixture
def room(memory):
    return Room(memory)


@pytest.fixture
def crowd(memory, room):
    viewers = [room.guest(BRIEF) for _ in range(8)]
    memory.tasks.advance(2)
    return viewers


def known(client):
    """The `players` and the size of the crowd, as a client works them out."""
    players, size = {}, 0
    for name, arguments in client.events:
        if name == "canvas-snapshot":
            players, size = arguments[1]["players"], arguments[1].get("crowd", 0)
        elif name == "players":
            players = {sid: entry for sid, entry in (players | arguments[0]).items() if entry}
        elif name == "crowd":
            size = arguments[0]["size"]
    return players, size


def test_a_small_room_is_the_same_with_a_brief_roster(memory, room):
    brief, whole = room.guest(BRIEF), room.guest("sync=delta")
    memory.tasks.advance(2)
    brief.events.clear()
    whole.events.clear()
    passing = room.guest(BRIEF)
    passing.call("chat", {"message": "hello"})
    passing.close()
    memory.tasks.advance(2)
    assert [name for name, _ in brief.events] == ["players", "chat", "players"]
    assert brief.events == whole.events


def test_in_a_crowd_it_has_the_first_the_hosts_and_its_reader(memory, room, crowd):
    host = room.host()
    memory.tasks.advance(2)
    listed = {each.sid for each in (*crowd[:LISTED], host)}
    for viewer in crowd:
        players, size = known(viewer)
        assert (players.keys(), size) == (listed | {viewer.sid}, 9)


def test_hosts_and_those_who_did_not_ask_are_told_of_everyone(memory, room, crowd):
    told = [room.guest("sync=delta"), join(memory, room.id, BRIEF, auth={"hostToken": room.token})]
    room.guest(BRIEF)
    crowd[-1].close()
    memory.tasks.advance(2)
    everyone = read(memory, room.id)["players"]
    assert len(everyone) == 10
    assert [known(client) for client in told] == [(everyone, 0)] * 2


def test_what_a_viewer_is_sent_does_not_grow_with_the_crowd(memory, room, crowd):
    def sent_while_coming_and_going(count):
        crowd[0].events.clear()
        others = [room.guest(BRIEF) for _ in range(count)]
        memory.tasks.advance(2)
        for other in others:
            other.close()
        memory.tasks.advance(2)
        return len(crowd[0].events), len(known(others[-1])[0])

    assert sent_while_coming_and_going(4) == sent_while_coming_and_going(40) == (2, LISTED + 1)


def test_others_take_the_places_of_those_who_leave_until_all_are_listed(memory, room, crowd):
    crowd[0].close()
    memory.tasks.advance(2)
    assert list(known(crowd[1])[0]) == [each.sid for each in crowd[1:4]]
    for viewer in crowd[1:6]:
        viewer.close()
    memory.tasks.advance(2)
    assert known(crowd[-1]) == (read(memory, room.id)["players"], 0)


def test_a_line_of_chat_brings_its_unlisted_speaker_only_to_those_who_hear_it(memory, room, crowd):
    whole = room.guest("sync=delta")
    speaker, entry = crowd[-1], known(crowd[-1])[0][crowd[-1].sid]
    speaker.call("chat", {"message": "hello"})
    speaker.call("chat", {"message": "psst", "to": crowd[4].sid})
    memory.tasks.advance(2)
    assert [line["players"] for line in crowd[4].received("chat")] == [{speaker.sid: entry}] * 2
    assert [line["message"] for line in crowd[0].received("chat")] == ["hello"]
    assert "players" not in whole.received("chat")[0]


def test_an_unlisted_viewer_hears_of_its_new_name_and_as_a_new_host_of_everyone(
    memory, room, crowd
):
    ada = Person(memory, "Ada")
    own, account = (
        join(memory, room.id, BRIEF, auth={"uuid": ada.uuid}),
        memory.hall.accounts.get(ada.id),
    )
    memory.hall.accounts.rename(account, "Adela")
    memory.tasks.advance(2)
    assert known(own)[0][own.sid]["name"] == "Adela"
    assert own.sid not in known(crowd[0])[0]
    memory.hall.accounts.standings.change(account, admin=True)
    memory.hall.events.publish(StandingChanged(ada.id))
    memory.tasks.advance(2)
    assert known(own) == (read(memory, room.id)["players"], 0)
    assert known(crowd[0])[0][own.sid]["host"]


def test_an_unknown_kind_of_roster_is_refused(room):
    assert not room.guest("sync=delta&roster=some").connected


def test_the_shared_parts_always_spell_out_the_entries():
    held, dice = Roster(), random.Random(1)
    for step in range(600):
        sid = str(dice.randrange(60))
        if sid in held.entries and dice.random() < (0.9 if step // 150 % 2 else 0.2):
            held.remove(sid)
        else:
            held.put(sid, {"name": f"ñ{step}"})
        parts, last = held.whole()
        text = b"{" + b"".join(part.data for part in parts) + json.dumps(last)[1:].encode()
        assert list(json.loads(text).items()) == list(held.entries.items())


def test_an_arrival_leaves_the_parts_before_it_as_they_are():
    held = Roster()
    for number in range(9):
        held.put(str(number), {"name": "x"})
    before, _ = held.whole()
    held.put("new", {"name": "y"})
    held.remove("0")
    assert [old is new for old, new in zip(before, held.whole()[0], strict=True)] == [
        *(False, True, True, True)
    ]


def messages(frames):
    """As a client reads a server's frames, which the reader takes once they have a mask."""
    reader = FrameReader(10 * PIECE_LENGTH, deflates=True)
    while frames:
        start = {126: 4, 127: 10}.get(frames[1], 2)
        end = start + (frames[1] if start == 2 else int.from_bytes(frames[2:start]))
        reader.feed(bytes([frames[0], frames[1] | 0x80]) + frames[2:start] + bytes(4))
        reader.feed(frames[start:end])
        frames = frames[end:]
        yield reader.take()[1].decode()


@pytest.mark.parametrize("deflate", [False, True])
@pytest.mark.parametrize("length", [5, 2 * PIECE_LENGTH + 5])
def test_a_joined_packet_reads_as_its_whole_text_in_one_frame_or_in_pieces(deflate, length):
    texts = ["2[", "ñ" * length, "ñ," * 400]
    packet = JoinedPacket([Part(text.encode()) for text in texts], b"ab]")
    whole = "".join(texts) + "ab]"
    assert list(messages(packet.frame(deflate))) == [f"4{whole}"]
    pieces = list(messages(packet.piece_frames(deflate)))
    assert "".join(piece[1:] for piece in pieces) == whole
    assert "".join(piece[0] for piece in pieces) == "2" * (len(pieces) - 1) + "4"
    assert max(map(len, pieces)) <= PIECE_LENGTH + 1
