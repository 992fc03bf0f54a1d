"""The sweep's part inside the server: ``PLAYHALL_GAMES=...,benchmarks.sweep``.

A hold is the serving thread's CPU time between two switches of green thread, so other work on the
machine adds nothing to it.
"""

import signal
import time
import traceback
from collections import Counter
from pathlib import Path
from types import FrameType
from typing import Any

import greenlet

from benchmarks.sweep.stored import fill
from playhall.hall import Hall

_ROOT = str(Path(__file__).parents[2])
_SAMPLE_SECONDS, _LONG_SECONDS = 0.002, 0.003


class _Holds:
    def __init__(self) -> None:
        self._longest, self._since = 0.0, time.thread_time()
        self._places = Counter[str]()

    def switched(self, *_: object) -> None:
        now = time.thread_time()
        self._longest, self._since = max(self._longest, now - self._since), now

    def sample(self, _signal: int, frame: FrameType | None) -> None:
        """Note our own innermost line, if this hold is a long one."""
        if time.thread_time() - self._since > _LONG_SECONDS:
            for each, line in traceback.walk_stack(frame):
                path = each.f_code.co_filename
                if path.startswith(_ROOT) and "site-packages" not in path and path != __file__:
                    self._places[f"{path[len(_ROOT) + 1 :]}:{line}"] += 1
                    break

    def take(self) -> dict[str, object]:
        places = ", ".join(place for place, _ in self._places.most_common(3))
        reading = {"hold": self._longest, "cpu": time.process_time(), "places": places}
        self._longest, self._since, self._places = 0.0, time.thread_time(), Counter()
        return reading


def register(hall: Hall) -> None:
    """Add the routes under ``/sweep``."""
    app, holds = hall.app, _Holds()

    def reading() -> dict[str, object]:
        """Holds are watched from the first on, so a server that is only filled runs as usual."""
        if greenlet.gettrace() is None:
            greenlet.settrace(holds.switched)
            signal.signal(signal.SIGPROF, holds.sample)
            signal.setitimer(signal.ITIMER_PROF, _SAMPLE_SECONDS, _SAMPLE_SECONDS)
        return holds.take()

    def routes() -> list[Any]:
        rules = (rule for rule in app.url_map.iter_rules() if not rule.rule.startswith("/sweep/"))
        return sorted({rule.endpoint for rule in rules if not rule.websocket})

    app.add_url_rule("/sweep/routes", "sweep_routes", routes)
    app.add_url_rule("/sweep/reading", "sweep_reading", reading)
    app.add_url_rule("/sweep/fill/<int:size>", "sweep_fill", lambda size: fill(hall, size))
