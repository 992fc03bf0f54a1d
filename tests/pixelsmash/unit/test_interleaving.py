"""A large change gives way as it is applied, sent and saved, and nobody can tell.

Every change here leaves the whole board in one colour, with one owner and one status. So a board
that has two of any is half of a change.
"""

import io
from types import SimpleNamespace

import pytest
from PIL import Image

from tests.pixelsmash.contract.mirror import Mirror, _plane
from tests.pixelsmash.unit.canvases import Room, pixel, read, registry_of

WIDTH, HEIGHT = 8, 5


@pytest.fixture(params=range(2))
def room(request, interleaved, monkeypatch):
    for module in ("board", "physics", "revisions"):
        monkeypatch.setattr(f"pixelsmash.rules.{module}._BAND_PIXELS", 8)
    interleaved.tasks.dice.seed(request.param)
    return Room(interleaved, width=WIDTH, height=HEIGHT)


def coat(color):
    return [pixel(x, y, color, status=f"coat {color}") for y in range(HEIGHT) for x in range(WIDTH)]


def must(client, event, *payload):
    answer = client.call(event, *payload)
    assert answer["ok"], answer
    return answer


def color_of(rows):
    first, *others = (cell["state"] for row in rows for cell in row)
    assert all(other == first for other in others)
    return first["color"]


def colors_seen_by(client):
    """After each of a delta client's snapshots and patches."""
    so_far, mirror, seen = SimpleNamespace(events=[]), None, []
    for event in client.events:
        so_far.events.append(event)
        if event[0] in {"canvas-snapshot", "canvas-patch"}:
            mirror = mirror.catch_up() if mirror else Mirror(so_far)
            seen.append(color_of(mirror.pixels))
    return seen


def change_in_every_way(host, guest):
    must(host, "set-pixel", coat(1))
    first = must(host, "moments")["moments"][-1]["id"]
    must(guest, "set-pixel", coat(2))
    must(host, "rollback", {"sid": guest.sid})
    must(host, "undo")
    must(host, "reset-game")
    must(host, "restore", {"id": first})
    must(host, "configure", {"review": True})
    must(guest, "set-pixel", coat(3))
    must(host, "accept-drafts", {"sid": guest.sid})


def test_no_state_snapshot_patch_picture_or_save_shows_half_of_a_change(room):
    memory, host, plain = room.memory, room.host(), room.guest()
    guest, asker = room.guest("sync=delta"), room.guest("sync=delta")
    registry, fetched, drawn = registry_of(memory), [], []

    def draw():
        picture = Image.open(io.BytesIO(memory.http.get(f"/game/{room.id}.png").data))
        drawn.append(len(picture.convert("RGB").getcolors()))

    memory.tasks.run(
        lambda: change_in_every_way(host, guest),
        lambda: must(asker, "request-state"),
        lambda: fetched.append(color_of(read(memory, room.id)["pixels"])),
        lambda: registry.save(registry.open(room.id)),
        draw,
    )

    states = [color_of(state["pixels"]) for state in plain.received("game-state")]
    saved = [
        set(_plane(must(host, "read-moment", {"id": moment["id"]})["colorPlane"], "B"))
        for moment in must(host, "moments")["moments"]
    ]
    for seen in (states, colors_seen_by(guest), colors_seen_by(asker)):
        assert (set(seen), seen[-1]) == ({0, 1, 2, 3}, 3)
    assert set(fetched) >= {0, 1, 2}
    assert set(drawn) == {1}
    assert [color for [color] in saved][-7:] == [1, 2, 1, 2, 0, 1, 3]
    memory.crash()
    assert color_of(read(memory, room.id)["pixels"]) == 3


def test_a_tick_of_physics_is_seen_whole_and_never_lands_inside_a_batch(room):
    memory, host, viewer = room.memory, room.host(), room.guest("sync=delta")

    def paint_while_it_decays():
        must(host, "configure", {"physics": {"engine": "decay", "interval": 20}})
        for _ in range(3):
            must(host, "set-pixel", coat(9))
            while color_of(read(memory, room.id)["pixels"]) == 9:
                memory.tasks.wait()
        must(host, "configure", {"physics": {"engine": "normal"}})

    memory.tasks.run(paint_while_it_decays, lambda: must(viewer, "request-state"))

    assert 0 < colors_seen_by(viewer)[-1] < 9


def test_a_clients_events_are_applied_answered_and_echoed_in_the_order_sent(room):
    memory, host, rival = room.memory, room.host(), room.guest("sync=delta")
    painter, answers = room.guest("sync=delta"), []
    sent = [coat(1), [pixel(0, 0, 2)], coat(3)[:20], [pixel(0, 0, 4)], coat(5), [pixel(0, 0, 6)]]

    def send_without_waiting():
        for number, pixels in enumerate(sent):
            answers.append(painter.ask("set-pixel", pixels))
            if number % 2:
                painter.ask("chat", {"message": f"after {number}"})

    memory.tasks.run(send_without_waiting, lambda: must(rival, "set-pixel", coat(9)[1:]))

    heard = []
    for name, arguments in host.events:
        if name == "chat":
            heard.append(arguments[0]["message"])
        elif name == "set-pixel":
            heard += [p["state"]["color"] for p in arguments[0] if p["x"] == p["y"] == 0]
    seqs = [answer["seq"] for [answer] in answers]
    assert heard == [1, 2, "after 1", 3, 4, "after 3", 5, 6, "after 5"]
    assert seqs == sorted(set(seqs))
    assert seqs[-1] - seqs[0] >= len(sent), "The rival never wrote in between"
    assert Mirror(host).colors[0] == 6
