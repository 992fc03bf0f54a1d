"""All that depends on eventlet's undocumented parts: its hub, raw sockets and HTTP protocol."""

import contextlib
import socket
import sys
import time
from collections.abc import Callable
from functools import partial
from types import SimpleNamespace
from typing import Any

import eventlet
import eventlet.lock
import eventlet.tpool
import eventlet.wsgi
from eventlet.hubs import epolls, get_hub, selects
from greenlet import getcurrent

from playhall.serving.loop import BatchingLoop, ReadBatch
from playhall.serving.selecting import select_in_parts
from playhall.slices import LARGE_BYTES, SlicedReader, wait_turn
from playhall.sockets.streaming import SOCKET, linger
from playhall.sockets.upgrade import DETACH
from playhall.tasks import run_logged

_LINGER_SECONDS = 2.0
_IDLE_WORKERS = 32


def call_later(seconds: float, job: Callable[[], object]) -> Any:
    """``job`` runs on the hub itself, so it must not wait. Gives a timer that has ``cancel``."""
    return get_hub().schedule_call_global(seconds, job)


def spawn_later(seconds: float, job: Callable[[], object]) -> None:
    """Until it is due it is only a timer, with no green thread's memory."""
    call_later(seconds, lambda: eventlet.greenthread.greenlet.greenlet(job).switch())


def install_batching_loop() -> BatchingLoop:
    """Put one in place of the hub's ``wait``."""
    hub = get_hub()
    reads = ReadBatch(_SideEpoll(hub), hub.clock) if isinstance(hub, epolls.Hub) else None
    loop = BatchingLoop(hub.wait, hub.clock, lambda: bool(hub.next_timers), reads)
    hub.wait = loop.wait
    return loop


class _SideEpoll:
    """See ``SidePoller``. The hub may take a socket back by itself, which costs only a waking."""

    def __init__(self, hub: Any) -> None:
        self._hub = hub
        self._epoll = epolls.select.epoll()

    def take(self, fileno: int) -> None:
        hub = self._hub
        if fileno in hub.listeners[hub.READ] and fileno not in hub.listeners[hub.WRITE]:
            with contextlib.suppress(OSError):
                self._epoll.register(fileno, hub.READ_MASK)
                hub.poll.unregister(fileno)

    def give_back(self, fileno: int) -> None:
        with contextlib.suppress(OSError, ValueError):
            self._epoll.unregister(fileno)
            self._hub.register(fileno)

    def read(self, most: int) -> int:
        hub, ready = self._hub, self._epoll.poll(0, most)
        readers = hub.listeners[hub.READ]
        for fileno, _ in ready:
            if listener := readers.get(fileno):
                try:
                    listener.cb(fileno)
                except Exception:  # noqa: BLE001
                    hub.squelch_exception(fileno, sys.exc_info())
            else:  # its handler is waiting, and it would be ready in every lot until then
                self.give_back(fileno)
        return len(ready)


class HubLoop:
    """This thread's hub, as the ``Loop`` of a scheduler."""

    def __init__(self) -> None:
        """Make it on the thread that serves."""
        self._hub = get_hub()
        self._thread_id = eventlet.patcher.original("threading").get_ident
        self._own_thread = self._thread_id()
        self._switch = self._hub.switch
        # For each green thread that is counted: when it began, put off by as long as it has waited.
        self._counted: dict[object, float] = {}
        self.now, self.cpu_time = self._hub.clock, time.thread_time
        self._hub.switch = self.suspend

    def suspend(self) -> Any:
        """See ``Loop``. Every wait of every green thread comes through here."""
        current = getcurrent()
        if current not in self._counted:
            return self._switch()
        self._counted[current] -= self.now()
        try:
            return self._switch()
        finally:
            self._counted[current] += self.now()

    def count_time(self) -> None:
        """See ``Loop``."""
        self._counted[getcurrent()] = self.now()

    def counted_time(self) -> float:
        """See ``Loop``."""
        return float(self.now() - self._counted.pop(getcurrent()))

    def current(self) -> Any:
        """See ``Loop``."""
        current = getcurrent()
        may_wait = self._thread_id() == self._own_thread and current is not self._hub.greenlet
        return current if may_wait else None

    def call_soon(self, job: Callable[[], None]) -> None:
        """See ``Loop``."""
        self._hub.schedule_call_global(0, job)

    def has_work(self) -> bool:
        """See ``Loop``."""
        hub, now = self._hub, self.now()
        return any(due <= now for due, _ in (*hub.timers[:1], *hub.next_timers))


def uses_select() -> bool:
    """Whether the hub has nothing better than ``select()``, as on Windows."""
    return isinstance(get_hub(), selects.Hub)


def split_large_selects() -> None:
    """That hub would end the process at its 513th socket, counting twice one that is behind."""
    selects.select = SimpleNamespace(select=partial(select_in_parts, selects.select.select))


def speed_up_locks() -> None:
    """Have ``with lock:`` make two calls where nobody waits, and not five. A pixel takes four."""

    def enter(lock: Any) -> None:
        if lock.counter > 0 and not lock._waiters:
            lock.counter -= 1
        else:
            lock.acquire()

    def leave(lock: Any, _kind: object, _error: object, _traceback: object) -> None:
        if lock.counter or lock._waiters:
            lock.release()
        else:
            lock.counter = 1

    eventlet.lock.Lock.__enter__, eventlet.lock.Lock.__exit__ = enter, leave


def silence_thread_pool() -> None:
    """It would print each exception, which the caller of ``execute`` also gets."""
    eventlet.tpool.QUIET = True


class Workers:
    """Green threads that are used again, so that a connection needs none while it is idle."""

    def __init__(self) -> None:
        """They are made as they are needed."""
        self._hub = get_hub()
        self._idle: list[Any] = []

    def run(self, job: Callable[[], None]) -> None:
        """On the hub: run ``job``, until it ends or waits."""
        if not self._idle:
            eventlet.greenthread.greenlet.greenlet(self._work).switch()
        self._idle.pop().switch(job)

    def _work(self) -> None:
        own, idle, hub = eventlet.getcurrent(), self._idle, self._hub.greenlet
        while len(idle) < _IDLE_WORKERS:
            idle.append(own)
            if job := hub.switch():
                run_logged(job)
            else:  # a late wake-up, for something that an earlier job waited for
                idle.remove(own)
            del job


class RawSocket:
    """The non-blocking socket inside a green one.

    It stays registered with the hub between reads, where eventlet would make two system calls and
    a timer for each.
    """

    __slots__ = ("_listener", "_reader", "recv", "send", "socket")

    def __init__(self, green: Any) -> None:
        """``send`` and ``recv`` raise ``BlockingIOError`` where a green socket would wait."""
        self.socket: socket.socket = green.fd
        self.send, self.recv = self.socket.send, self.socket.recv
        self._reader: Any = None
        self._listener: Any = None

    def wait(self) -> None:
        """Until there may be something to read."""
        self.watch(self._wake)
        self._reader = eventlet.getcurrent()
        try:
            get_hub().switch()
        finally:
            self._reader = None

    def watch(self, on_readable: Callable[[int], None]) -> None:
        """Unless it is watched already, have the hub call that for as long as there is data."""
        if self._listener is None:
            hub = get_hub()
            self._listener = hub.add(hub.READ, self.socket.fileno(), on_readable, _ignore, None)
            self._listener.greenlet = hub.greenlet  # or it would keep the caller's in memory

    def unregister(self) -> None:
        """The hub must forget the socket before its number is used again."""
        if self._listener is not None:
            get_hub().remove(self._listener)
            self._listener = None

    def _wake(self, _fileno: int) -> None:
        if self._reader is None:
            self.unregister()  # the reader waits for something else, and the hub would spin
        else:
            self._reader.switch()


def http_protocol(
    opened: Callable[[socket.socket, str], object], closed: Callable[[socket.socket], object]
) -> Callable[[list[Any], object], None]:
    """The ``protocol`` for eventlet's server. ``opened`` gets each socket and its peer."""

    def close(sock: socket.socket) -> None:
        closed(sock)
        sock.close()

    def serve(state: list[Any], server: object) -> None:
        (address, *_), sock, _ = state
        try:
            opened(sock, address)
            _HttpProtocol(state, server, close)
        finally:
            if state[1] is not _DETACHED:
                closed(sock)

    return serve


def _ignore(*_: object) -> None:
    pass


# What eventlet's server is left to close, of a connection that may outlast its request.
_DETACHED = SimpleNamespace(shutdown=_ignore, close=_ignore)


class _HttpProtocol(eventlet.wsgi.HttpProtocol):  # type: ignore[misc]
    _body: eventlet.wsgi.Input | None = None

    def __init__(
        self, state: list[Any], server: object, close: Callable[[socket.socket], None]
    ) -> None:
        self._close = close
        super().__init__(state, server)

    def parse_request(self) -> bool:
        if self._body is None:  # a connection's first, since a crowd may be coming in
            wait_turn()
        return bool(super().parse_request())

    def get_environ(self) -> dict[str, Any]:
        environ: dict[str, Any] = super().get_environ()
        environ[SOCKET], environ[DETACH] = self.connection, self._detach
        body = self._body = environ["eventlet.input"]
        if body.chunked_input or (body.content_length or 0) > LARGE_BYTES:
            environ["wsgi.input"] = SlicedReader(body)
        return environ

    def finish(self) -> None:
        """A client that is refused while still sending must get to read why."""
        self.environ = None  # it refers to this, and a cycle would wait for the collector
        if self.conn_state[1] is _DETACHED:
            return
        body = self._body
        if body and (body.chunked_input or body.position < (body.content_length or 0)):
            with contextlib.suppress(OSError):
                self.connection.shutdown(socket.SHUT_WR)
                linger(self.connection, _LINGER_SECONDS)
        super().finish()

    def _detach(self) -> Callable[[], None]:
        """Write no response, free the buffers, and leave the socket open."""
        eventlet.wsgi.WSGI_LOCAL.already_handled = True
        self.rfile.close()
        self.wfile.close()
        self.headers: object = {}  # the environ has them all
        self.conn_state[1] = _DETACHED
        return partial(self._close, self.connection)
