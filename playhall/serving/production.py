"""The production server, on eventlet. Import it only after ``patch_standard_library``."""

import contextlib
import gc
import logging
import os
import signal
import sys
import threading
from collections.abc import Callable
from functools import partial
from typing import TypeVar, cast

import click
import eventlet
import eventlet.tpool
import eventlet.wsgi
from flask import Flask

from playhall import slices
from playhall.languages import Catalogs
from playhall.lifecycle import Lifecycle
from playhall.serving import eventlet_internals, name_lookups
from playhall.serving.addresses import LISTENING_ON, greeting
from playhall.serving.capacity import Capacity
from playhall.serving.direct import DirectWebSocket, WriteBatch
from playhall.serving.listener import Listener
from playhall.serving.loop import ReadBatch
from playhall.serving.open_files import socket_budget
from playhall.serving.scheduler import SliceScheduler
from playhall.serving.shutdown import GracefulShutdown
from playhall.settings import Settings
from playhall.sockets.upgrade import WEBSOCKET_FACTORY
from playhall.storage import backups
from playhall.tasks import ThreadTasks, run_logged

log = logging.getLogger(__name__)

T = TypeVar("T")

_IDLE_SECONDS = 75
_NICENESS = 5
_CLIENTS_FAULTS = (ConnectionError, TimeoutError, eventlet.wsgi.ChunkReadError)


class GreenTasks(ThreadTasks):
    """Tasks on green threads, with a pool of real ones for long computations."""

    def __init__(self, reads: ReadBatch | None = None) -> None:
        """Without ``reads`` it wakes for every message."""
        self._reads = reads

    def read_batch(self) -> None:
        """See ``Tasks``."""
        if self._reads:
            self._reads.read_now(eventlet.sleep)

    def after(self, delay: float, job: Callable[[], None]) -> None:
        """See ``Tasks``."""
        eventlet_internals.spawn_later(max(delay, 0), partial(run_logged, job))

    def offload(self, job: Callable[[], T]) -> T:
        """See ``Tasks``."""
        return cast("T", eventlet.tpool.execute(_at_low_priority, job))

    def _spawn(self, run: Callable[[], None]) -> None:
        eventlet.spawn_n(run)


class _ServerLog:
    """eventlet gives an exception that escapes the app to ``info``, among its routine messages."""

    def debug(self, message: str) -> None:
        pass

    error = debug  # of a body that its client broke off

    def info(self, message: str) -> None:
        error = sys.exception()
        if message and isinstance(error, Exception) and not _is_clients_fault(error):
            log.error("A request failed", exc_info=error)


class EventletServer:
    """Listens from the start, so that a port in use is reported before any data is touched."""

    def __init__(self, settings: Settings, host: str, port: int) -> None:
        """Make the app with ``tasks``, and then ``run`` it."""
        self._settings = settings
        self._host = host
        self._listener = Listener(host, port)
        eventlet_internals.silence_thread_pool()
        eventlet_internals.speed_up_locks()
        eventlet_internals.split_large_selects()
        name_lookups.install()
        self._loop = eventlet_internals.install_batching_loop() if settings.fast_path else None
        self.tasks = GreenTasks(self._loop.reads if self._loop else None)

    @property
    def port(self) -> int:
        """The one that it listens on."""
        return int(self._listener.getsockname()[1])

    def run(self, app: Flask, lifecycle: Lifecycle, catalogs: Catalogs, note: str = "") -> bool:
        """Serve until a restore is waiting, or a signal comes, and save. True for a signal.

        ``note`` is printed after the greeting.
        """
        settings, host, listener, loop = self._settings, self._host, self._listener, self._loop
        app.config[LISTENING_ON] = host
        budget = socket_budget(settings.limits.connections, eventlet_internals.uses_select())

        stop: list[int] = []
        for number in (signal.SIGINT, signal.SIGTERM):
            signal.signal(number, lambda number, _frame: stop.append(number))

        # eventlet joins a chunked request's pieces without saying so, and Flask would see no body.
        environ: dict[str, object] = {"wsgi.input_terminated": True}
        if loop:
            batch = WriteBatch(loop.reads)
            loop.flush = batch.flush
            environ[WEBSOCKET_FACTORY] = partial(DirectWebSocket, batch=batch)
        _shorten_pauses()
        slices.install(SliceScheduler(eventlet_internals.HubLoop()))
        lifecycle.start()
        click.echo("\n".join(greeting(host, self.port, settings.public_url, self.tasks)) + note)

        # Not socketio.run(), which stops at 1,024 connections and lets two servers share a port.
        capacity = Capacity(app, catalogs, settings.trusted_proxies, budget)
        shutdown = GracefulShutdown(capacity, lifecycle)
        server = eventlet.spawn(
            eventlet.wsgi.server,
            listener,
            shutdown,
            environ=environ,
            protocol=capacity.protocol,
            custom_pool=capacity.pool,
            socket_timeout=_IDLE_SECONDS,
            log=_ServerLog(),
            log_format="",  # no access lines; log_output=False would also hide failures
            debug=False,
        )

        # A signal can interrupt any green thread, so its handler only sets a flag for this one.
        while not stop and not server.dead and not backups.is_waiting(settings):
            eventlet.sleep(0.25)
        try:
            if server.dead:
                server.wait()  # raises whatever ended it
                return True
            shutdown.run(server, listener)
        finally:
            lifecycle.close()
        return bool(stop)


def _is_clients_fault(error: Exception) -> bool:
    """It left or stalled, or it garbled its request, which libraries say with no ``errno``."""
    is_garbled = isinstance(error, OSError) and error.errno is None
    return is_garbled or isinstance(error, _CLIENTS_FAULTS)


def _shorten_pauses() -> None:
    # What is loaded by now stays for good, and need not be searched for garbage again.
    gc.collect()
    gc.freeze()
    # The two young generations are small, since every room waits while one is searched.
    gc.set_threshold(2_500, 2, 700)
    # Each write to a socket lets go of the interpreter, and waits this long to have it back.
    sys.setswitchinterval(0.0005)


def _at_low_priority(job: Callable[[], T]) -> T:
    """On Linux a thread has a priority of its own, so that clients go first on a busy core."""
    if sys.platform == "linux":
        with contextlib.suppress(OSError):
            os.setpriority(os.PRIO_PROCESS, threading.get_native_id(), _NICENESS)
    return job()
