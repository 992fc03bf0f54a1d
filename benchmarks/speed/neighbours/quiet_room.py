"""A few quiet rooms, in a process of their own. In each, two people play tic-tac-toe on a beat.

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
from collections.abc import Iterator, Mapping
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from multiprocessing.connection import Connection
from typing import Any

import orjson
from wsproto import ConnectionType, WSConnection, events

from benchmarks.speed.processes import LOOPBACK, LoadError

GAME = "examples.tictactoe"
ROOMS = 10
BEAT_SECONDS = 0.2

_DRAWN_GAME = (0, 1, 2, 4, 3, 5, 7, 6, 8)
_TIMEOUT = 60
_SO_TIMESTAMPNS = 35
_TIMESPEC = struct.Struct("ll")
_Move = tuple["_Player", str, object]


class QuietRooms:
    """They play between ``start`` and ``stop``."""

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
def playing(port: int, rooms: Mapping[str, list[str]]) -> Iterator[QuietRooms]:
    """Seat two accounts in each room."""
    context = multiprocessing.get_context("spawn")
    ours, theirs = context.Pipe()
    child = context.Process(target=_serve, args=(theirs, port, rooms))
    child.start()
    theirs.close()
    try:
        yield QuietRooms(ours)
    finally:
        child.kill()
        child.join()


def charged(round_trips: list[float], beat: float) -> list[float]:
    """Each round trip, plus how long after its beat the one before it ended."""
    return list(itertools.accumulate(round_trips, lambda last, own: own + max(0, last - beat)))


def _serve(line: Connection, port: int, rooms: Mapping[str, list[str]]) -> None:
    games = [_moves([_Player(port, room, uuid) for uuid in rooms[room]]) for room in rooms]
    for number, moves in enumerate(games):  # so that they do not all end together
        for player, name, payload in itertools.islice(moves, number):
            player.call(name, payload)
    with ThreadPoolExecutor(len(games)) as pool:
        while True:
            line.send(line.recv())
            now, end = time.monotonic(), [math.inf]
            starts = (now + BEAT_SECONDS * number / len(games) for number in range(len(games)))
            times = pool.map(partial(_play, end), games, starts)
            line.recv()
            end[0] = max(time.monotonic(), now + BEAT_SECONDS)
            line.send([seconds * 1000 for own in times for seconds in own])


def _play(end: list[float], moves: Iterator[_Move], due: float) -> list[float]:
    """Beats that a stall has put off are still played, so that the whole stall is charged."""
    round_trips, is_move = list[float](), list[bool]()
    while True:
        time.sleep(max(0, due - time.monotonic()))
        if due >= end[0]:
            return list(itertools.compress(charged(round_trips, BEAT_SECONDS), is_move))
        due += BEAT_SECONDS
        player, name, payload = next(moves)
        round_trips.append(player.call(name, payload))
        is_move.append(name == "place")


def _moves(players: list["_Player"]) -> Iterator[_Move]:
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
