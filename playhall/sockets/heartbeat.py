"""Heartbeats for a client that asks for them, so that it can take silence for a dead connection.

The server sends them unprompted and awaits no answer. So they do not depend on a background tab's
timers, or wait behind an upload. static/client/watchdog.js is the other end.
"""

from collections.abc import Callable
from wsgiref.types import WSGIEnvironment

from playhall.tasks import Tasks

HEARTBEAT_SECONDS = 4.0


def wants_heartbeat(environ: WSGIEnvironment) -> bool:
    """Whether the request has the query ``heartbeat=1``."""
    return "heartbeat=1" in environ.get("QUERY_STRING", "").split("&")


def start_heartbeat(tasks: Tasks, beat: Callable[[], bool]) -> None:
    """Call ``beat`` at each interval, until it answers False."""
    tasks.after(HEARTBEAT_SECONDS, lambda: start_heartbeat(tasks, beat) if beat() else None)
