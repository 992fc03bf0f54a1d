"""A crowd's departures, on the production server's loop and in Socket.IO's records."""

import subprocess
import sys

from playhall.sockets.socketio_manager import Manager

# 300 clients say one thing each and then hang up at once, while a timer counts the iterations.
CROWD = """
from playhall.serving.patching import patch_standard_library
patch_standard_library()
import collections, gc, socket, eventlet, greenlet
from playhall.serving.direct import DirectWebSocket, WriteBatch
from playhall.sockets.websocket import SocketLimits
batch, heard, ended, iteration = WriteBatch(), [], [], 0
def hear(message):
    eventlet.sleep(0)
    heard.append(message)
    return True
def wait_until(is_done):
    global iteration
    while not is_done():
        iteration += 1
        eventlet.sleep(0)
pairs = [socket.socketpair() for _ in range(300)]
for ours, theirs in pairs:
    websocket = DirectWebSocket(ours, SocketLimits(1000, 1000, 600), batch)
    websocket.listen(hear, lambda: ended.append(iteration))
    theirs.sendall(b"\\x81\\x81\\0\\0\\0\\0a")
wait_until(lambda: heard)
for _, theirs in pairs:
    theirs.sendall(b"\\x81\\x81\\0\\0\\0\\0b")
wait_until(lambda: len(heard) == 600)
assert heard.count("a") == heard.count("b") and heard[0] == "a"
threads = [each for each in gc.get_objects() if isinstance(each, greenlet.greenlet) and each]
assert len(threads) < 40, len(threads)
for _, theirs in pairs:
    theirs.close()
wait_until(lambda: len(ended) == 300)
assert max(collections.Counter(ended).values()) <= 128
"""


def test_idle_websockets_hold_no_threads_and_end_a_few_at_a_time():
    subprocess.run([sys.executable, "-c", CROWD], check=True, timeout=120)


def test_a_socket_has_no_room_to_be_searched_and_can_still_be_addressed():
    manager = Manager()
    for sid in "abc":
        manager.basic_enter_room(sid, "/", None, f"eio-{sid}")
        manager.basic_enter_room(sid, "/", sid, f"eio-{sid}")
    manager.basic_enter_room("b", "/", "team")
    manager.basic_disconnect("c", "/")
    assert list(manager.rooms["/"]) == [None, "team"]
    assert list(manager.get_participants("/", "a")) == [("a", "eio-a")]
    assert dict(manager.get_participants("/", ["a", "team", "c"])).keys() == {"a", "b"}
