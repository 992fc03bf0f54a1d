"""``/healthz``, for load balancers and service monitors."""

import logging

from flask import Flask
from sqlalchemy import text
from sqlalchemy.exc import SQLAlchemyError

from playhall.hall import current_hall

log = logging.getLogger(__name__)


def register(app: Flask) -> None:
    """Add the route to ``app``."""
    app.add_url_rule("/healthz", "health", _health)


def _health() -> tuple[dict[str, object], int]:
    try:
        with current_hall().database.reading() as session:
            session.execute(text("SELECT 1 FROM rooms LIMIT 1"))
    except SQLAlchemyError as error:
        log.warning("The database does not answer: %s", type(error).__name__)
        return {"status": "failing", "checks": {"database": "failing"}}, 503
    return {"status": "ok", "checks": {"database": "ok"}}, 200
