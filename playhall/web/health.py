"""``/healthz`` and ``/metrics``, for load balancers and monitors."""

import contextlib
from collections.abc import Callable

from flask import Flask, Response
from prometheus_client import CONTENT_TYPE_LATEST, generate_latest

from playhall.hall import current_hall
from playhall.outages import Unavailable
from playhall.storage import milestones


def register(app: Flask) -> None:
    """Add the routes to ``app``."""
    app.add_url_rule("/healthz", "health", _health)
    app.add_url_rule("/metrics", "metrics", _metrics)


def _health() -> tuple[dict[str, object], int]:
    hall = current_hall()

    def check_databases() -> None:
        hall.rooms.public("", limit=1)
        milestones.check(hall.database)
        hall.checkpoints.check()

    checks = {"database": _outcome(check_databases)}
    if hall.redis:
        checks["redis"] = _outcome(hall.redis.check)
    is_well = "failing" not in checks.values()
    return {"status": "ok" if is_well else "failing", "checks": checks}, 200 if is_well else 503


def _outcome(check: Callable[[], None]) -> str:
    try:
        check()
    except Unavailable:
        return "failing"
    return "ok"


def _metrics() -> Response:
    hall = current_hall()
    with contextlib.suppress(Unavailable):  # the other figures matter most just then
        counts = hall.rooms.census()
        for game in hall.games:
            hall.metrics.rooms.labels(game).set(counts.get(game, 0))
    return Response(generate_latest(hall.metrics.registry), content_type=CONTENT_TYPE_LATEST)
