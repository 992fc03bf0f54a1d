"""A snapshot and its patches describe the same canvas as game-state."""

from tests.harness.accounts import new_account
from tests.harness.waiting import wait_until
from tests.pixelsmash.contract.canvases import paint, pixel, worm
from tests.pixelsmash.contract.mirror import Mirror


def test_a_snapshot_and_its_patches_equal_the_board(connect, any_server, new_canvas):
    account = new_account(any_server, "A&B<3")
    for colors in (256, 65_536):
        canvas = new_canvas(width=12, height=9, colors=colors)
        early = canvas.join(connect, auth={"uuid": account["uuid"]})
        paint(early, pixel(11, 8, colors - 1, status={"flag": True}), pixel(0, 1, 2, status=7))
        early.close()
        viewer, late = canvas.join(connect, delta=True), canvas.join(connect, delta=True)
        mirror = Mirror(viewer)
        assert mirror.pixels == canvas.state()["pixels"]
        assert mirror.painter(11, 8) == {"sid": early.sid, "id": account["id"], "name": "A&B<3"}

        for painter, pixels in (
            (late, [pixel(5, 5, 200, status=None), pixel(0, 1, 3, status="")]),
            (viewer, [pixel(x, y, x * y * 700) for x in range(12) for y in range(8)]),
            (late, [pixel(2, 2, 1), pixel(2, 2, 0, status=[1])]),
        ):
            seq = paint(painter, *pixels)
            assert mirror.reach(seq).pixels == canvas.state()["pixels"]


def test_a_snapshot_has_the_fields_of_game_state_but_pixels(connect, canvas):
    viewer = canvas.join(connect, delta=True)

    seq, data = next(event.args for event in viewer.events if event.name == "canvas-snapshot")

    state = canvas.state()
    del state["pixels"]
    assert seq == state["seq"]
    assert data.keys() - state.keys() == {"colorPlane", "ownerPlane", "owners", "status"}
    assert {field: data[field] for field in state} == state


def test_only_a_host_still_gets_writes_and_worms_in_delta_mode(connect, canvas):
    guest, host = canvas.join(connect, delta=True), canvas.join(connect, delta=True, host=True)
    mirror = Mirror(guest)

    paint(guest, pixel(0, 0, 1))
    guest.call("set-phaser", worm(0, 0, (1, 0, 9)))

    assert host.take("set-pixel") == [pixel(0, 0, 1, owner=guest.sid, status="")]
    assert host.take("set-phaser")["owner"] == guest.sid
    wait_until(lambda: mirror.catch_up().colors[:2] == [1, 9], "the worm's step")
    assert not {"game-state", "set-pixel", "set-phaser"} & {event.name for event in guest.events}
    assert host.received("game-state") == []


def test_a_large_board_sends_one_pixel_as_one_pixel(connect, new_canvas):
    viewer = new_canvas(width=500, height=400).join(connect, delta=True)

    paint(viewer, pixel(499, 399, 5))

    patch = viewer.take("canvas-patch")
    (slot,) = patch["owners"]
    assert patch.keys() == {"since", "owners", "pixels"}
    assert patch["pixels"] == [199_999, 5, int(slot)]
