"""Two people who play tic-tac-toe on an even beat, in a process of their own.

A move's time ends when the kernel receives its acknowledgement, so a busy load generator adds
nothing. The beat does not slow down for the server: a move that has to wait for the one before it
is charged that wait.
"""

import contextlib
import itertools
import math
import multiprocessing
import socket
import struct
import time
from collections.abc import Iterator
from multiprocessing.connection import Connection
from typing import Any

import orjson
from wsproto import ConnectionType, WSConnection, events

from benchmarks.speed.processes import LOOPBACK, LoadError

GAME = "examples.tictactoe"
BEAT_SECONDS = 0.01

_DRAWN_GAME = (0, 1, 2, 4, 3, 5, 7, 6, 8)
_TIMEOUT = 60
_SO_TIMESTAMPNS = 35
_TIMESPEC = struct.Struct("ll")


class QuietRoom:
    """It plays between ``start`` and ``stop``."""

    def __init__(self, line: Connection) -> None:
        """Made by ``playing``."""
        self._line = line

    def start(self) -> None:
        """Returns once the first move is about to be made."""
        self._ask()

    def stop(self) -> list[float]:
        """Each move's milliseconds."""
        return list(self._ask())

    def _ask(self) -> Any:
        try:
            self._line.send(None)
            return self._line.recv()
        except (EOFError, OSError) as error:
            raise LoadError("The quiet room could not play on.") from error


@contextlib.contextmanager
def playing(port: int, room_id: str, uuids: list[str]) -> Iterator[QuietRoom]:
    """Seat these two accounts in the room."""
    context = multiprocessing.get_context("spawn")
    ours, theirs = context.Pipe()
    child = context.Process(target=_serve, args=(theirs, port, room_id, uuids))
    child.start()
    theirs.close()
    try:
        yield QuietRoom(ours)
    finally:
        child.kill()
        child.join()


def charged(round_trips: list[float], beat: float) -> list[float]:
    """Each round trip, plus how long after its beat the one before it ended."""
    return list(itertools.accumulate(round_trips, lambda last, own: own + max(0, last - beat)))


def _serve(line: Connection, port: int, room_id: str, uuids: list[str]) -> None:
    moves = _moves([_Player(port, room_id, uuid) for uuid in uuids])
    while True:
        line.send(line.recv())
        due, stopped, round_trips, is_move = time.monotonic(), math.inf, [], []
        # Beats that a stall has put off are still played, so that the whole stall is charged.
        while due < stopped:
            time.sleep(max(0, due - time.monotonic()))
            due += BEAT_SECONDS
            player, name, payload = next(moves)
            round_trips.append(player.call(name, payload))
            is_move.append(name == "place")
            if stopped == math.inf and any(is_move) and line.poll():
                stopped = time.monotonic()
        line.recv()
        times = itertools.compress(charged(round_trips, BEAT_SECONDS), is_move)
        line.send([seconds * 1000 for seconds in times])


def _moves(players: list["_Player"]) -> Iterator[tuple["_Player", str, object]]:
    while True:
        for player, square in zip(itertools.cycle(players), _DRAWN_GAME):
            yield player, "place", {"square": square}
        yield players[0], "rematch", None
        players.reverse()


class _Player:
    def __init__(self, port: int, room_id: str, uuid: str) -> None:
        self._socket = socket.create_connection((LOOPBACK, port), _TIMEOUT)
        self._socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self._socket.setsockopt(socket.SOL_SOCKET, _SO_TIMESTAMPNS, 1)
        self._protocol = WSConnection(ConnectionType.CLIENT)
        self._messages = self._read()
        path = f"/socket.io/?EIO=4&transport=websocket&roomId={room_id}"
        self._write(events.Request(f"{LOOPBACK}:{port}", path))
        self._wait_for("0")
        self._write(events.TextMessage(f'40/tictactoe,{{"uuid":"{uuid}"}}'))
        self._wait_for('42/tictactoe,["state"')

    def call(self, name: str, payload: object) -> float:
        """The seconds until it was acknowledged."""
        text = f"42/tictactoe,1{orjson.dumps([name, payload]).decode()}"
        frame = self._protocol.send(events.TextMessage(text))
        sent = time.time()
        self._socket.sendall(frame)
        answer, received = self._wait_for("43")
        if '"ok":true' not in answer:
            raise LoadError(f"The quiet room was refused: {answer}")
        return received - sent

    def _wait_for(self, start: str) -> tuple[str, float]:
        return next(message for message in self._messages if message[0].startswith(start))

    def _read(self) -> Iterator[tuple[str, float]]:
        text = ""
        while True:
            data, notes, _, _ = self._socket.recvmsg(1 << 16, socket.CMSG_SPACE(_TIMESPEC.size))
            if not data:
                raise LoadError("The quiet room was disconnected.")
            seconds, nanoseconds = _TIMESPEC.unpack(notes[0][2]) if notes else (time.time(), 0)
            self._protocol.receive_data(data)
            for event in self._protocol.events():
                if isinstance(event, events.TextMessage):
                    text += event.data
                    if event.message_finished:
                        whole, text = text, ""
                        if whole == "2":
                            self._write(events.TextMessage("3"))
                        yield whole, seconds + nanoseconds / 1e9

    def _write(self, event: events.Event) -> None:
        self._socket.sendall(self._protocol.send(event))
