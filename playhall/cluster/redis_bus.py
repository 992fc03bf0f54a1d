"""The bus as one Redis stream. Unlike a channel, that keeps what a reader missed while away."""

import contextlib
import threading
import time
from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

import msgspec

from playhall.cluster.bus import Bus, NodeLost, ResyncRequested
from playhall.cluster.logs import RedisLog, rooms_with_entries
from playhall.cluster.redis_client import RedisClient
from playhall.events import ClusterEvent, Events
from playhall.outages import RETRY_SECONDS
from playhall.refusals import Unavailable
from playhall.tasks import Tasks, run_logged
from playhall.tokens import new_id

_STREAM = f"{RedisClient.PREFIX}bus"
_KEPT_ENTRIES = 10_000
_MOST_WAITING = 50_000
_BEAT_SECONDS = 1.0
# Counted in this node's own beats as they come back, so that neither an outage of Redis nor a
# slow reader makes the others seem lost.
_MISSED_BEATS = 6
# Past this a command goes ahead without the others: a paused process must not stop the rest.
_MOST_WAIT_SECONDS = 2
_LOCK_SECONDS = 10
_LOCK_POLL_SECONDS = 0.002


class _Entry(NamedTuple):
    """``events`` has each one's type, and its MessagePack."""

    node: str
    is_beat: bool
    events: list[tuple[str, bytes]]


@dataclass(frozen=True)
class _Resync(ClusterEvent):
    pass


@dataclass(frozen=True)
class _Goodbye(ClusterEvent):
    node: str


@dataclass(frozen=True)
class _Ping(ClusterEvent):
    token: str


@dataclass(frozen=True)
class _Pong(ClusterEvent):
    token: str
    node: str


class RedisBus(Bus):
    """One task sends this process's events, and another publishes the others' here.

    Once Redis is found to be down nothing waits for it, and events are kept until it is back.
    """

    is_shared = True

    def __init__(self, redis_client: RedisClient, tasks: Tasks, events: Events) -> None:
        """Send nothing until ``start``."""
        super().__init__()
        self._redis = redis_client
        self._tasks = tasks
        self._events = events
        self._kinds: dict[str, type] = {}
        self._waiting: deque[tuple[str, bytes]] = deque(maxlen=_MOST_WAITING)
        self._sending = threading.Lock()
        self._next_beat = 0.0
        self._beats = 0
        self._last_heard: dict[str, int] = {}
        self._answered: dict[str, set[str]] = {}  # the nodes, by a ping's token
        self._is_closed = False
        self._is_down = True
        self._has_resynced = False
        self._listener: int | None = None
        self._position = (0, 0)
        self._stuck_at: tuple[int, int] | None = None
        self._progress = threading.Condition()
        self._wake = tasks.loop(self._send_and_beat)

    def listen(self) -> None:
        """Carry every ``ClusterEvent``."""
        self._events.listen(ClusterEvent, self._queue)
        self._events.listen(_Resync, lambda _: self._events.publish(ResyncRequested()))
        self._events.listen(_Goodbye, lambda goodbye: self._lose(goodbye.node))
        self._events.listen(_Ping, lambda ping: self._queue(_Pong(ping.token, self.node)))
        self._events.listen(_Pong, lambda p: self._answered.get(p.token, set()).add(p.node))

    def catch_up(self) -> None:
        """See ``Bus``."""
        is_stuck = self._position == self._stuck_at
        if self._is_down or is_stuck or threading.get_ident() == self._listener:
            return
        with self._noting_outage(), self._redis.or_unavailable() as client:
            for entry_id, _ in client.xrevrange(_STREAM, count=1):
                with self._progress:
                    is_read = partial(self._has_read, _position_of(entry_id))
                    if not self._progress.wait_for(is_read, _MOST_WAIT_SECONDS):
                        self._stuck_at = self._position  # one slow listener must not slow them all

    def flush(self) -> None:
        """See ``Bus``."""
        if not self._is_down and (self._waiting or self._sending.locked()):
            self._send(is_beat=False)

    def wait_for_others(self) -> None:
        """See ``Bus``. One that is alive but does not read in time is not waited for."""
        token = new_id()
        answered = self._answered[token] = set()
        self._queue(_Ping(token))
        self.flush()
        with self._progress:
            self._progress.wait_for(
                lambda: self._is_down or answered.issuperset(list(self._last_heard)), _LOCK_SECONDS
            )
        del self._answered[token]

    def forget(self) -> None:
        """See ``Bus``."""
        self.flush()
        with self._redis.or_unavailable() as client:
            newest = client.xrevrange(_STREAM, count=1)
        self.wait_for_others()
        self.catch_up()
        with self._redis.or_unavailable() as client:
            for entry_id, _ in newest:
                milliseconds, sequence = _position_of(entry_id)
                client.xtrim(_STREAM, minid=f"{milliseconds}-{sequence + 1}", approximate=False)

    @contextlib.contextmanager
    def exclusive(self, name: str) -> Iterator[None]:
        """See ``Bus``."""
        lock = self._redis.client.lock(
            f"{RedisClient.PREFIX}lock:{name}",
            _LOCK_SECONDS,
            _LOCK_POLL_SECONDS,
            thread_local=False,
        )
        with self._locks(name):
            is_held = False
            with self._noting_outage(), self._redis.or_unavailable():
                is_held = not self._is_down and lock.acquire(blocking_timeout=_MOST_WAIT_SECONDS)
            try:
                self.catch_up()
                yield
            finally:
                self.flush()
                with self._redis.best_effort():
                    if is_held:
                        lock.release()

    def log(self, room_id: str) -> RedisLog:
        """See ``Bus``."""
        return RedisLog(self._redis, room_id)

    def logs_in_use(self) -> list[str]:
        """See ``Bus``."""
        return rooms_with_entries(self._redis)

    def is_lost(self, node: str) -> bool:
        """See ``Bus``. One that has not been heard yet may just have started, so Redis is asked."""
        if node == self.node or node in self._last_heard:
            return False
        with self._redis.best_effort() as client:
            if not client.exists(_alive_key(node)):
                return True
        self._note_alive(node)
        return False

    def check(self) -> None:
        """See ``Bus``."""
        self._redis.check()

    def start(self) -> None:
        """See ``Bus``."""
        if cursor := self._send(is_beat=True):
            self._position, self._is_down = _position_of(cursor), False
            self._queue(_Resync())
        self._tasks.after(0, partial(self._read, cursor))

    def close(self) -> None:
        """See ``Bus``."""
        self._is_closed = self._is_down = True
        with self._redis.best_effort() as client:
            client.delete(_alive_key(self.node))
            self._queue(_Goodbye(self.node))
            self._send(is_beat=False)

    @contextlib.contextmanager
    def _noting_outage(self) -> Iterator[None]:
        try:
            yield
        except Unavailable:
            self._is_down = True

    def _has_read(self, position: tuple[int, int]) -> bool:
        return self._position >= position or self._is_down

    def _queue(self, event: ClusterEvent) -> None:
        encoded = msgspec.msgpack.encode(event, enc_hook=str.__str__)
        self._waiting.append((_name_of(type(event)), encoded))
        self._wake()

    def _send_and_beat(self) -> float | None:
        if self._is_closed:
            return None
        is_beat = self._tasks.now() >= self._next_beat
        if (is_beat or self._waiting) and self._send(is_beat=is_beat) is None and self._is_down:
            time.sleep(RETRY_SECONDS)  # not the loop's own wait, which each event would end
            return 0
        return self._next_beat - self._tasks.now()

    def _send(self, *, is_beat: bool) -> bytes | None:
        """Gives the entry's id, or None if there was nothing to send or Redis is down."""
        with self._sending:
            events = [self._waiting.popleft() for _ in range(len(self._waiting))]
            if not (events or is_beat):
                return None
            entry = {"": msgspec.msgpack.encode(_Entry(self.node, is_beat, events))}
            try:
                with self._redis.or_unavailable() as client:
                    batch = client.pipeline(transaction=False)
                    if is_beat:
                        batch.set(_alive_key(self.node), 1, ex=int(_MISSED_BEATS * _BEAT_SECONDS))
                    entry_id: bytes = batch.xadd(_STREAM, entry, maxlen=_KEPT_ENTRIES).execute()[-1]
            except Unavailable:
                self._waiting.extendleft(reversed(events))
                self._is_down = True
                return None
        if is_beat:
            self._next_beat = self._tasks.now() + _BEAT_SECONDS
        return entry_id

    def _read(self, cursor: bytes | None) -> None:
        self._listener = threading.get_ident()
        while not self._is_closed:
            try:
                if not (cursor := cursor or self._send(is_beat=True)):
                    raise Unavailable
                with self._redis.or_unavailable() as client:
                    found = client.xread({_STREAM: cursor}, count=500, block=RedisClient.BLOCK_MS)
            except Unavailable:
                self._is_down = True
                time.sleep(RETRY_SECONDS)
                continue
            self._has_resynced = False
            for entry_id, fields in found[0][1] if found else ():
                cursor = entry_id
                run_logged(partial(self._take, fields[b""]))
                with self._progress:
                    self._position = _position_of(entry_id)
                    self._progress.notify_all()

    def _take(self, data: bytes) -> None:
        node, is_beat, events = msgspec.msgpack.decode(data, type=_Entry)
        if node == self.node:
            self._beats += is_beat
            if self._is_down and not self._is_closed:  # Redis takes writes again, and reads
                self._is_down = False
                self._events.publish(_Resync())
            for other, heard in list(self._last_heard.items()):
                if self._beats - heard > _MISSED_BEATS:
                    self._lose(other)
            return
        self._note_alive(node)
        for name, encoded in events:
            run_logged(partial(self._publish, name, encoded))

    def _publish(self, name: str, encoded: bytes) -> None:
        # Every process asks when one starts. One answer follows all the requests of a reading.
        if name == _name_of(_Resync):
            if self._has_resynced:
                return
            self._has_resynced = True
        if name not in self._kinds:
            self._kinds = {_name_of(kind): kind for kind in self._events.kinds()}
        if kind := self._kinds.get(name):
            self._events.publish_here(msgspec.msgpack.decode(encoded, type=kind))

    def _note_alive(self, node: str) -> None:
        if node not in self._last_heard:
            self._queue(_Resync())  # it is new, or was given up too soon
        self._last_heard[node] = self._beats

    def _lose(self, node: str) -> None:
        self._last_heard.pop(node, None)
        self._events.publish(NodeLost(node))


def _name_of(kind: type) -> str:
    return f"{kind.__module__}.{kind.__qualname__}"


def _position_of(entry_id: bytes) -> tuple[int, int]:
    milliseconds, _, sequence = entry_id.partition(b"-")
    return int(milliseconds), int(sequence)


def _alive_key(node: str) -> str:
    return f"{RedisClient.PREFIX}node:{node}"
