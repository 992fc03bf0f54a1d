"""A canvas that two servers have open."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing
from dataclasses import replace
from functools import partial

import msgspec

from pixelsmash.live.roster import MOST_LISTED
from tests.cluster.seen import agreed_colors, read, state_on
from tests.harness.accounts import bearer, new_account
from tests.harness.engineio_wire import RawWebSocket
from tests.harness.refusals import event_refusal
from tests.harness.waiting import wait_until
from tests.pixelsmash.contract.canvases import Canvas, colors_of, paint, pixel, state_at, worm
from tests.pixelsmash.contract.mirror import Mirror
from tests.pixelsmash.contract.players import Player
from tests.pixelsmash.contract.test_modes import play_battleship


def test_writes_on_both_servers_make_one_board_in_one_order(east, west, view):
    canvas = Canvas.create(east, colors=1000)
    ada, bob = view(east, canvas), view(west, canvas, delta=True)

    def scribble(client, base):
        return [paint(client, pixel(n % 4, 0, base + n, status={"n": n})) for n in range(40)]

    with ThreadPoolExecutor() as pool:
        adas, bobs = pool.map(scribble, (ada, bob), (100, 200))

    assert sorted(adas + bobs) == list(range(1, 81))
    assert state_at(ada, 80)["pixels"] == Mirror(bob).reach(80).pixels
    assert state_on(east, canvas) == state_on(west, canvas)


def test_players_see_each_other_whisper_and_are_kicked(east, west, view):
    canvas, account = Canvas.create(east), new_account(east, "Bob")
    host, bob, guest = (
        view(east, canvas, host=True),
        view(west, canvas, account),
        view(west, canvas),
    )
    host.take("game-state", lambda state: len(state["players"]) == 3)
    assert canvas.listing()["online"] == 3

    host.call("chat", {"to": bob.sid, "message": "psst"})
    host.call("chat", {"message": "aloud"})
    assert [bob.take("chat")["message"] for _ in range(2)] == ["psst", "aloud"]
    assert guest.take("chat")["message"] == "aloud"
    east.request("PATCH", "/api/accounts/me", json={"name": "Rob"}, headers=bearer(account["uuid"]))
    host.take("game-state", lambda state: state["players"][bob.sid]["name"] == "Rob")

    for victim in (bob, guest):
        assert host.call("kick", {"sid": victim.sid})["ok"]
        assert victim.take("removed")["code"] == "KICKED"
    host.take("game-state", lambda state: list(state["players"]) == [host.sid])


def test_a_brief_roster_counts_and_names_the_crowd_of_the_other_server(east, west, open_client):
    canvas = Canvas.create(east)
    query = {"gameId": canvas.id, "sync": "delta", "roster": "brief"}
    first = open_client(east.url, query=query)
    with ExitStack() as crowd:
        for _ in range(MOST_LISTED):
            crowd.enter_context(closing(RawWebSocket(west.url, **query)))
        bob = open_client(west.url, query=query, auth={"uuid": new_account(west, "Bob")["uuid"]})
        first.take("crowd", lambda crowd: crowd["size"] == MOST_LISTED + 2)
        bob.call("chat", {"message": "over here"})
        assert first.take("chat")["players"][bob.sid]["name"] == "Bob"
        assert not any(bob.sid in news for news in first.received("players"))
    first.take("players", lambda news: bob.sid in news)
    first.take("crowd", lambda crowd: crowd["size"] == 0)


def test_a_host_rules_the_players_of_the_other_server(east, west, view):
    canvas = Canvas.create(east)
    vandal, host = view(west, canvas), view(east, canvas, host=True)
    paint(host, pixel(0, 0, 5, status="mine"))
    paint(vandal, pixel(0, 0, 9), pixel(1, 0, 9))

    assert host.call("rollback", {"sid": vandal.sid})["restored"] == 2
    assert agreed_colors(canvas, east, west)[0] == [5, 0, 0, 0]

    host.call("configure", {"review": True})
    vandal.take("game-state", lambda state: state["review"] and not state["hostAway"])
    assert vandal.call("set-pixel", [pixel(2, 0, 7)])["drafted"] == 1
    assert host.take("draft")[0]["state"]["owner"] == vandal.sid

    host.call("placard", {"title": "Closed", "legend": [{"color": 1, "rgb": "#112233"}]})
    host.call("configure", {"locked": True})
    vandal.take("game-state", lambda state: state["locked"] and state["placard"])
    assert event_refusal(vandal.call("set-pixel", [pixel(2, 0, 7)])) == "LOCKED"
    host.call("reset-game")
    assert agreed_colors(canvas, east, west)[0] == [0] * 4


def test_a_worm_takes_each_step_once(east, west, view):
    canvas = Canvas.create(east)
    ada, bob = view(east, canvas), view(west, canvas)

    bob.call("set-phaser", worm(0, 0, *[(1, 0, 2)] * 3))

    for client in (ada, bob):
        assert colors_of(state_at(client, 3))[0] == [0, 2, 2, 2]


def test_snow_falls_alike_on_both_servers_and_no_faster(cluster, east, west, view):
    canvas = Canvas.create(east, colors=65_536, physics={"engine": "snow", "interval": 100})
    ada, bob = view(east, canvas), view(west, canvas)
    state_at(ada, 12), state_at(bob, 12)

    adas, bobs = ({s["seq"]: s["pixels"] for s in c.received("game-state")} for c in (ada, bob))

    assert len(shared := adas.keys() & bobs.keys()) > 3
    assert all(adas[seq] == bobs[seq] for seq in shared)
    entries = cluster.command("XRANGE", f"playhall:{{{canvas.id}}}:log", "-", "+")
    ticks = [msgspec.msgpack.decode(fields[b""])[1][1] for _, fields in entries]
    assert ticks == list(range(ticks[0], ticks[-1] + 1)), "Both servers sent ticks"


def test_a_built_in_game_has_one_host_for_both_servers(east, west, open_client):
    canvas = Canvas.create(east, mode="battleship", width=9, height=10)
    ann, bob = players = [
        Player(canvas, partial(open_client, server.url), name)
        for server, name in ((east, "Ann"), (west, "Bob"))
    ]
    for player in players:
        player.await_round(1)

    winner = play_battleship(ann, bob)

    for player in players:
        assert player.hear_winner()["message"] == f"{winner.name} wins round 1!"
        assert len(player.state["players"]) == 3


def test_a_server_that_opens_a_canvas_late_has_all_of_it(east, west, view):
    canvas = Canvas.create(east, colors=1000)
    host = view(east, canvas, host=True)
    for color in range(1, 301):
        paint(host, pixel(color % 4, color % 3, color))
    host.call("configure", {"cooldown": 50})

    assert state_on(west, canvas) == state_on(east, canvas)
    assert west.request("GET", f"{canvas.path}/timelapse.gif").ok


def test_the_creators_role_and_the_deletion_cross_over(cluster, east, west, view):
    ada, bob = new_account(east), new_account(east)
    canvas = Canvas.create(east, bearer(ada["uuid"]))
    watcher, heir = view(east, canvas), view(west, canvas, bob)
    paint(heir, pixel(0, 0, 1))

    east.request("POST", f"/api/rooms/{canvas.id}/leave", headers=bearer(ada["uuid"]))
    watcher.take("game-state", lambda state: state["players"].get(heir.sid, {}).get("host"))
    assert east.request("DELETE", canvas.path, headers=bearer(bob["uuid"])).ok

    for client in (watcher, heir):
        assert client.take("game-deleted") == {"id": canvas.id}
    assert replace(canvas, server=west).listing() is None
    wait_until(lambda: not cluster.command("KEYS", f"*{canvas.id}*"), "its log to go")
    assert not cluster.sql("SELECT part FROM checkpoints WHERE room_id = %s", canvas.id)


def test_metrics_count_this_servers_sockets_and_everyones_rooms(east, west, view):
    def metric(server, name):
        lines = server.request("GET", "/metrics").text.splitlines()
        return sum(float(line.split()[-1]) for line in lines if line.startswith(f"playhall_{name}"))

    counts = ['command_seconds_count{door="/"}', "frame_seconds_count", "refusals_total"]
    before = [metric(west, name) for name in counts]
    client = view(west, Canvas.create(east))
    state_at(client, paint(client, pixel(0, 0, 1)))
    client.call("reset-game")

    assert all(metric(west, name) > was for name, was in zip(counts, before, strict=True))
    assert [metric(server, 'connections{door="/"}') for server in (east, west)] == [0, 1]
    assert metric(west, 'rooms{game="pixelsmash"}') == len(read(east, "/game/"))


def test_settings_sent_to_both_servers_at_once_all_hold(east, west, view):
    canvas = Canvas.create(east)
    hosts = view(east, canvas, host=True), view(west, canvas, host=True)
    with ThreadPoolExecutor() as pool:
        for turn in range(1, 16):
            changes = {"locked": turn % 2 == 1}, {"cooldown": 500 * turn}
            answers = pool.map(lambda host, change: host.call("configure", change), hosts, changes)
            assert all(answer["ok"] for answer in answers)
            for shown in (state_on(east, canvas), state_on(west, canvas), canvas.listing()):
                assert (shown["locked"], shown["cooldown"]) == (turn % 2 == 1, 500 * turn)


def test_ten_tabs_on_two_servers_place_one_pixel_in_one_cooldown(east, west, view):
    canvas, account = Canvas.create(east, width=10, cooldown=3_600_000), new_account(east, "Bob")
    tabs = [view(server, canvas, account, delta=True) for server in (east, west) * 5]
    with ThreadPoolExecutor(len(tabs)) as pool:
        answers = list(pool.map(lambda x: tabs[x].call("set-pixel", pixel(x, 0, 1)), range(10)))
    assert [event_refusal(answer) for answer in answers if not answer["ok"]] == ["COOLDOWN"] * 9
    assert sum(agreed_colors(canvas, east, west)[0]) == 1


def test_a_server_that_never_had_the_canvas_open_knows_its_history_and_drafts(east, west, view):
    canvas = Canvas.create(east)
    artist, vandal, first = view(east, canvas), view(east, canvas), view(east, canvas, host=True)
    paint(artist, pixel(0, 0, 5))
    for color in (8, 9):
        paint(vandal, pixel(0, 0, color), pixel(1, 0, color))
    first.call("configure", {"review": True})
    artist.call("set-pixel", pixel(2, 0, 7))
    assert first.call("reset-game")["ok"]

    host = view(west, canvas, host=True)
    assert host.call("undo")["restored"] == 2
    assert host.call("rollback", {"sid": vandal.sid})["restored"] == 2
    assert host.call("accept-drafts", {"sid": artist.sid})["ok"]

    assert artist.take("draft-closed")["verdict"] == "accepted"
    assert agreed_colors(canvas, east, west)[0] == [5, 0, 7, 0]
    assert first.call("moments") == host.call("moments")
