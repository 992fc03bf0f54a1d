"""The production server's own WebSockets. What holds on the fast path must hold without it."""

import json
import random
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from functools import partial

import pytest
import websocket
from websocket import ABNF

from tests.harness.accounts import bearer
from tests.harness.engineio_wire import PING, PONG, UPGRADE, RawPolling, RawWebSocket
from tests.harness.programs import require_program
from tests.harness.servers import FAST_PATH_OFF, ROOT
from tests.harness.waiting import PATIENCE, wait_until
from tests.pixelsmash.contract.canvases import Canvas, colors_of, paint, pixel
from tests.pixelsmash.contract.mirror import Mirror

KINDS = ["eventlet", FAST_PATH_OFF]

FAULTY_SERVER = """
from playhall.serving.patching import patch_standard_library
patch_standard_library()
from playhall.cli import serve
from playhall.sockets.engineio_queues import PollingAdapter
del PollingAdapter.upgrade
serve()
"""

# A socket whose other end reads nothing, until it reads everything.
SMALL_WRITES = """
from playhall.serving.patching import patch_standard_library
patch_standard_library()
import socket, tracemalloc
from playhall.serving.direct import DirectWebSocket, WriteBatch
from playhall.sockets.websocket import SocketLimits
ours, theirs = socket.socketpair()
websocket = DirectWebSocket(ours, SocketLimits(1000, 1_000_000, 60), WriteBatch())
tracemalloc.start()
for number in range(100_000):
    websocket.write(number.to_bytes(4))
print(tracemalloc.get_traced_memory()[0] / websocket.backlog)
assert theirs.makefile("rb").read(400_000) == b"".join(n.to_bytes(4) for n in range(100_000))
"""

# One socket takes everything, one takes a part, one is gone, and one has closed.
MIXED_READERS = """
from playhall.serving.patching import patch_standard_library
patch_standard_library()
import socket, sys
from playhall.serving.direct import DirectWebSocket, WriteBatch
from playhall.sockets.frames import close_frame
from playhall.sockets.websocket import SocketLimits
batch, data = WriteBatch(), bytes(range(256)) * int(sys.argv[1])
pairs = [socket.socketpair() for _ in range(4)]
for (ours, _), size in zip(pairs, (200_000, 2000)):
    ours.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, size)
websockets = [DirectWebSocket(ours, SocketLimits(1000, 1_000_000, 60), batch) for ours, _ in pairs]
pairs[2][1].close()
for number, each in enumerate(websockets):
    each.write_soon(b"%d" % number)
websockets[3].close()
assert DirectWebSocket.writer_for(websockets)(data) == [websockets[1]]
for each in websockets:
    each.write_soon(b"!")
batch.flush()
for number in (0, 1):
    assert pairs[number][1].makefile("rb").read(len(data) + 2) == b"%d%b!" % (number, data)
assert pairs[3][1].makefile("rb").read() == b"3" + close_frame(1000)
"""

# Each holder waits while it has the lock, so the others must queue.
LOCKS = """
from playhall.serving.patching import patch_standard_library
patch_standard_library()
import threading, time
from playhall.serving.eventlet_internals import speed_up_locks
speed_up_locks()
lock, log = threading.Lock(), []
def hold(name):
    for _ in range(2):
        with lock:
            log.append(name)
            time.sleep(0)
            log.append(name)
threads = [threading.Thread(target=hold, args=(name,)) for name in "abc"]
with lock:
    for thread in threads:
        thread.start()
for thread in threads:
    thread.join()
print("".join(log), lock.locked())
"""


@pytest.fixture(params=KINDS)
def any_server(request, shared_server):
    return shared_server(request.param)


def address(server, query):
    return f"ws://127.0.0.1:{server.port}/socket.io/?EIO=4&transport=websocket&{query}"


def event(number, name, *payload):
    return f"42{number}{json.dumps([name, *payload])}"


@contextmanager
def scribbling(client, side):
    """Paints without pause. Gives the colours so far by index, and each write's `seq`."""
    colors, seqs, is_enough, rng = {}, [], threading.Event(), random.Random(1)

    def scribble():
        while not is_enough.is_set():
            x, y, color = rng.randrange(side), rng.randrange(side), rng.randrange(16)
            seqs.append(paint(client, pixel(x, y, color)))
            colors[y * side + x] = color

    with ThreadPoolExecutor(1) as pool:
        work = pool.submit(scribble)
        try:
            wait_until(lambda: seqs or work.done(), "the first write")
            yield colors, seqs
        finally:
            is_enough.set()
        work.result()


def test_a_client_that_offers_deflate_gets_and_sends_compressed_messages(any_server):
    canvas = Canvas.create(any_server, width=50, height=30)
    stripes = [pixel(x, y, y % 16) for x in range(50) for y in range(30)]
    sent = "\n".join([event(1, "set-pixel", stripes), event(2, "request-state")])
    program = [require_program("node"), ROOT / "tests/harness/deflate_client.js"]

    output = subprocess.check_output(
        [*program, address(any_server, f"gameId={canvas.id}")],
        input=sent.encode(),
        timeout=PATIENCE,
    )

    received = json.loads(output)
    states = [json.loads(m[2:])[1] for m in received["messages"] if m.startswith('42["game-state"')]
    assert colors_of(states[-1]) == [[y % 16] * 50 for y in range(30)]
    assert received["bytesRead"] < sum(map(len, received["messages"])) / 8
    assert received["bytesWritten"] < len(sent) / 8
    assert received["code"] == 1000


def test_a_slow_reader_gets_states_and_answers_whole_and_in_order(any_server):
    # A state is 0.6 MB, so the kernel takes only a part of the first, and the rest must wait.
    canvas, rounds = Canvas.create(any_server, width=100, height=100), range(1, 4)
    with closing(RawWebSocket(any_server.url, gameId=canvas.id)) as slow:
        for n in rounds:
            for number in range(100 * n, 100 * n + 50):
                slow.send(event(number, "set-pixel", pixel(0, 0, n)))
            slow.send(event(n, "request-state"))
        slow.send(event("", "set-pixel", pixel(1, 0, 9)))
        wait_until(lambda: colors_of(canvas.state())[0][1] == 9, "all to be answered")

        answers, color = [], None
        while rounds[-1] not in answers:
            head, bracket, rest = slow.next_packet("4").partition("[")
            body = json.loads(bracket + rest)
            if body[0] == "game-state":
                color = colors_of(body[1])[0][0]
            elif head.startswith("3"):
                answers.append(int(head[1:]))
                assert body[0]["ok"]
                assert answers[-1] not in rounds or color == answers[-1]

    assert answers == [number for n in rounds for number in (*range(100 * n, 100 * n + 50), n)]


def test_small_messages_wait_for_a_stalled_reader_in_little_more_than_their_size():
    output = subprocess.check_output(
        [sys.executable, "-c", SMALL_WRITES], cwd=ROOT, timeout=PATIENCE
    )
    assert float(output) < 2


@pytest.mark.parametrize("blocks", [60, 300])
def test_buffered_and_shared_frames_arrive_in_order_at_every_kind_of_reader(blocks):
    program = [sys.executable, "-c", MIXED_READERS, str(blocks)]
    assert subprocess.run(program, cwd=ROOT, timeout=PATIENCE, check=False).returncode == 0


def test_a_lock_has_one_holder_and_its_waiters_take_turns():
    output = subprocess.check_output([sys.executable, "-c", LOCKS], cwd=ROOT, timeout=PATIENCE)
    assert output.split() == [b"aabbccaabbcc", b"False"]


def test_an_upgrade_in_mid_stream_loses_and_repeats_nothing(any_server, open_client):
    canvas = Canvas.create(any_server, width=8, height=8)
    painter = canvas.join(partial(open_client, any_server.url), delta=True)
    polling = RawPolling(any_server.url, gameId=canvas.id)
    polling.next_packet('42["game-state"')

    with scribbling(painter, 8) as (_, seqs):
        packets = [polling.receive() for _ in range(6)] + polling.unread()
        polling.send(event(1, "request-state"))
        upgraded = RawWebSocket(any_server.url, sid=polling.session)
        upgraded.send(event(2, "request-state"))
        packets += [upgraded.receive() for _ in range(20)]
    with closing(upgraded):
        upgraded.send(event(3, "chat", {"message": "Over"}))
        while '"message":"Over"' not in packets[-1]:
            packets.append(upgraded.receive())

    events = [json.loads(packet[2:]) for packet in packets if packet.startswith("42")]
    states = [payload["seq"] for name, payload in events if name == "game-state"]
    assert sum(len(payload) for name, payload in events if name == "set-pixel") == len(seqs)
    assert states == sorted(states)
    assert [packet[2] for packet in packets if packet.startswith("43")] == ["1", "2", "3"]


def test_of_two_upgrades_of_one_session_the_first_to_finish_keeps_it(any_server):
    server = any_server
    session = RawPolling(server.url, sync="delta").session
    with closing(websocket.create_connection(address(server, f"sid={session}"), PATIENCE)) as late:
        late.send(f"{PING}probe")
        assert late.recv() == f"{PONG}probe"
        with closing(RawWebSocket(server.url, sid=session)) as first:
            first.send(event(1, "request-state"))
            assert first.answer(1) == {"ok": True}

            late.send(UPGRADE)

            assert late.recv_frame().opcode == ABNF.OPCODE_CLOSE
            first.send("40/nope,")  # the libraries answer this one, as they send the heartbeat
            assert first.next_packet("44/nope,")


def test_a_failed_upgrade_leaves_polling_as_it_was(any_server):
    with closing(RawPolling(any_server.url, sync="delta")) as polling:
        url = address(any_server, f"sid={polling.session}")
        with closing(websocket.create_connection(url, PATIENCE)) as attempt:
            attempt.send(f"{PING}probe")
            attempt.recv()
        polling.send(event(1, "request-state"))
        assert polling.answer(1) == {"ok": True}


@pytest.mark.parametrize("kind", KINDS)
def test_a_client_stays_for_as_long_as_it_answers_the_heartbeat(start_server, kind):
    server = start_server(kind, {"PLAYHALL_GAMES": "pixelsmash,tests.harness.hasty"})

    def online():
        return server.request("GET", "/game/").json()[0]["online"]

    polling = RawPolling(server.url, sync="delta")
    if PING in polling.unread():  # a slow first poll brings one, and no other comes before its pong
        polling.send(PONG)
    with (
        closing(RawWebSocket(server.url, sid=polling.session)) as upgraded,
        closing(RawWebSocket(server.url, sync="delta")) as direct,
        closing(RawWebSocket(server.url, sync="delta")) as silent,
    ):
        beats = 0
        while beats < 3 or online() == 3:
            beats += 1
            assert beats < PATIENCE * 10, "The silent client was never dropped"
            for wire in (upgraded, direct):
                wire.next_packet(PING)
                wire.send(PONG)

        assert silent.close_code() == 1000
        for wire in (upgraded, direct):
            wire.send(event(1, "request-state"))
            assert wire.answer(1) == {"ok": True}


@pytest.mark.parametrize(
    ("opcode", "payload", "code"),
    [
        (ABNF.OPCODE_TEXT, b"42\xff", 1007),
        (ABNF.OPCODE_TEXT, b"hello", 1002),
        (ABNF.OPCODE_CONT, b"", 1002),
        (ABNF.OPCODE_CLOSE, b"", 1000),
        (ABNF.OPCODE_CLOSE, b"\x03", 1002),
        (ABNF.OPCODE_CLOSE, (1005).to_bytes(2), 1002),
        (ABNF.OPCODE_CLOSE, (4000).to_bytes(2), 4000),
    ],
)
def test_a_last_frame_is_answered_with_its_close_code(any_server, opcode, payload, code):
    with closing(RawWebSocket(any_server.url, sync="delta")) as wire:
        wire.socket.send_frame(ABNF.create_frame(payload, opcode))
        assert wire.close_code() == code


def test_an_event_for_a_root_namespace_that_no_game_serves_is_ignored(start_server):
    server = start_server(env={"PLAYHALL_GAMES": "tests.harness.echo"})
    with closing(RawWebSocket(server.url)) as wire:
        wire.send(event(1, "set-pixel", pixel(0, 0, 1)))
        wire.socket.ping("still there?")
        assert wire.socket.recv_frame().data == b"still there?"


def test_a_fault_under_a_websocket_is_logged_and_closes_with_1011(start_server):
    server = start_server(command=[sys.executable, "-c", FAULTY_SERVER])
    with closing(websocket.create_connection(address(server, ""), PATIENCE)) as wire:
        assert int.from_bytes(wire.recv_frame().data[:2]) == 1011
    with pytest.raises(AssertionError, match="AttributeError"):
        server.check_log()


def test_viewers_who_join_or_ask_again_while_others_paint_end_with_the_right_board(
    any_server, open_client
):
    # Noise makes the snapshot slow to compress, so that frames go by meanwhile.
    snow = {"engine": "snow", "interval": 500}
    canvas = Canvas.create(any_server, width=1000, height=1000, physics=snow)
    connect = partial(open_client, any_server.url)
    painter = canvas.join(connect, delta=True, host=True)
    painter.take("canvas-patch", lambda patch: "colorPlane" in patch)
    assert painter.call("configure", {"physics": {"engine": "normal"}})["ok"]
    asker = canvas.join(connect, delta=True)
    expected = Mirror(asker).colors

    with scribbling(painter, 1000) as (colors, seqs), ThreadPoolExecutor(3) as pool:
        joining = [pool.submit(canvas.join, connect, delta=True) for _ in range(3)]
        assert asker.call("request-state") == {"ok": True}
        viewers = [asker, *(viewer.result() for viewer in joining)]

    for index, color in colors.items():
        expected[index] = color
    mirrors = [Mirror(viewer).reach(seqs[-1]) for viewer in viewers]
    assert [mirror.colors == expected for mirror in mirrors] == [True] * 4
    assert [mirror.slots == mirrors[0].slots for mirror in mirrors] == [True] * 4
    any_server.request("DELETE", canvas.path, headers=bearer(canvas.host_token))


def test_a_query_in_auth_takes_the_place_of_the_addresss(any_server, open_client):
    first, second = Canvas.create(any_server), Canvas.create(any_server)
    for query, joined in (f"gameId={second.id}", second), ({"gameId": second.id}, first):
        client = open_client(any_server.url, query={"gameId": first.id}, auth={"query": query})
        assert client.take("game-state")["id"] == joined.id
