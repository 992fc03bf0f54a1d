"""Canvases outlive the process."""

from functools import partial

import pytest

from tests.harness.accounts import bearer, new_account
from tests.pixelsmash.contract.canvases import Canvas, colors_of, paint, pixel, state_at, worm
from tests.pixelsmash.contract.mirror import Mirror


def test_everything_is_back_after_sigterm(start_server, open_client):
    server = start_server()
    connect = partial(open_client, server.url)
    account = new_account(server, "Bob 🐺")
    canvas = Canvas.create(server, name="Mural", colors=1000, private=True)
    crawling, deleted = Canvas.create(server, colors=1000), Canvas.create(server)
    server.request("DELETE", deleted.path, headers=bearer(deleted.host_token))
    listed = server.request("GET", "/game/").json()
    bob = canvas.join(connect, auth={"uuid": account["uuid"]})
    crawling.join(connect).call("set-phaser", worm(0, 0, *[(0, 0, 1)] * 900))
    paint(bob, pixel(1, 2, 999, status={"flag": "李"}), pixel(3, 0, 4))
    before = canvas.state()

    assert server.stop() == 0
    server.start()

    assert canvas.state() == {**before, "players": {}}
    assert server.request("GET", "/game/").json() == listed
    host = canvas.join(connect, host=True, delta=True)
    assert Mirror(host).painter(1, 2) == {"sid": bob.sid, "id": account["id"], "name": "Bob 🐺"}
    assert Mirror(host).players[host.sid]["host"] is True
    assert (
        paint(canvas.join(connect, auth={"uuid": account["uuid"]}), pixel(0, 0, 1)) > before["seq"]
    )
    rested = crawling.state()
    woken = state_at(crawling.join(connect), rested["seq"] + 1)
    assert colors_of(woken)[0][0] > colors_of(rested)[0][0]


@pytest.mark.parametrize("kind", ["eventlet", "flask"])
def test_what_is_over_a_second_old_is_back_after_sigkill(start_server, open_client, kind):
    server = start_server(kind)
    connect = partial(open_client, server.url)
    canvas = Canvas.create(server, colors=1000)
    painter = canvas.join(connect)
    paint(painter, pixel(1, 2, 999, status="kept"))
    # The worm is the server's own clock: ten steps are two and a half saves.
    painter.call("set-phaser", worm(0, 0, *[(0, 0, 1)] * 900))
    painter.take("game-state", lambda state: colors_of(state)[0][0] >= 10)

    server.kill()
    server.start()

    saved = canvas.state()
    assert saved["pixels"][2][1] == pixel(1, 2, 999, status="kept", owner=painter.sid)
    assert colors_of(saved)[0][0] > 0
    woken = state_at(canvas.join(connect, host=True), saved["seq"] + 1)
    assert colors_of(woken)[0][0] > colors_of(saved)[0][0]
