"""The sweep's part inside the server: ``PLAYHALL_GAMES=...,benchmarks.routes``.

A hold is the serving thread's CPU time between two switches of green thread, so other work on the
machine adds nothing to it.
"""

import time
from typing import Any

import greenlet

from benchmarks.routes.stored import fill
from playhall.hall import Hall


class _Holds:
    def __init__(self) -> None:
        self.longest, self._since = 0.0, time.thread_time()

    def switched(self, *_: object) -> None:
        now = time.thread_time()
        self.longest, self._since = max(self.longest, now - self._since), now

    def take(self) -> dict[str, float]:
        longest, self.longest, self._since = self.longest, 0.0, time.thread_time()
        return {"hold": longest, "cpu": time.process_time()}


def register(hall: Hall) -> None:
    """Add the routes under ``/sweep``."""
    app, holds = hall.app, _Holds()
    greenlet.settrace(holds.switched)

    def routes() -> list[Any]:
        rules = (rule for rule in app.url_map.iter_rules() if not rule.rule.startswith("/sweep/"))
        return sorted({rule.endpoint for rule in rules if not rule.websocket})

    app.add_url_rule("/sweep/routes", "sweep_routes", routes)
    app.add_url_rule("/sweep/reading", "sweep_reading", holds.take)
    app.add_url_rule("/sweep/fill/<int:size>", "sweep_fill", lambda size: fill(hall, size))
