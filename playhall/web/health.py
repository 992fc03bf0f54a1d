"""``/healthz`` and ``/metrics``, for load balancers and monitors."""

import contextlib
from collections.abc import Callable

from flask import Response
from marshmallow import fields
from prometheus_client import CONTENT_TYPE_LATEST, generate_latest

from playhall.hall import current_hall
from playhall.outages import Unavailable
from playhall.schemas import Choice, Schema
from playhall.storage import milestones
from playhall.web.api import Blueprint

_OUTCOMES = ("ok", "failing")

blueprint = Blueprint("monitoring", __name__)


class HealthSchema(Schema):
    """``checks`` has ``database``, and ``redis`` where there is one."""

    status = Choice(_OUTCOMES, required=True)
    checks = fields.Dict(values=Choice(_OUTCOMES), required=True)


@blueprint.get("/healthz")
@blueprint.alt_response(503, schema=HealthSchema, description="A check is failing")
@blueprint.answer(200, HealthSchema)
def health() -> tuple[dict[str, object], int]:
    """Check the database, and Redis."""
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


@blueprint.get("/metrics")
@blueprint.answer(200, content_type="text/plain")
def metrics() -> Response:
    """Read this process's figures, in Prometheus's text format."""
    hall = current_hall()
    with contextlib.suppress(Unavailable):  # the other figures matter most just then
        counts = hall.rooms.census()
        for game in hall.games:
            hall.metrics.rooms.labels(game).set(counts.get(game, 0))
    return Response(generate_latest(hall.metrics.registry), content_type=CONTENT_TYPE_LATEST)
