"""Heartbeats for a client that asks for them, so that it can take silence for a dead connection.

The server sends them unprompted and awaits no answer. So they do not depend on a background tab's
timers, or wait behind an upload. static/client/watchdog.js is the other end.
"""

from collections.abc import Callable
from typing import Any
from wsgiref.types import WSGIEnvironment

from playhall.slices import sliced
from playhall.tasks import Tasks, run_logged

HEARTBEAT_SECONDS = 4.0


def wants_heartbeat(environ: WSGIEnvironment) -> bool:
    """Whether the request has the query ``heartbeat=1``."""
    return "heartbeat=1" in environ.get("QUERY_STRING", "").split("&")


def start_heartbeat(tasks: Tasks, beat: Callable[[], bool]) -> None:
    """Call ``beat`` at each interval, until it answers False."""
    tasks.after(HEARTBEAT_SECONDS, lambda: start_heartbeat(tasks, beat) if beat() else None)


def drop_silent_clients(eio: Any) -> None:
    """Takes the place of Engine.IO's monitor, which wakes the process once for each client."""
    while True:
        eio.sleep(eio.ping_timeout / 2)
        for socket in sliced(list(eio.sockets.values())):
            if socket.closed:
                eio.sockets.pop(socket.sid, None)
            elif not socket.closing:
                run_logged(socket.check_ping_timeout)
