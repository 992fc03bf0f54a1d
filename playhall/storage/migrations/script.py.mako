"""${message}."""

import sqlalchemy as sa
from alembic import op
${imports if imports else ""}
revision = "${up_revision}"
down_revision = "${down_revision}"


def upgrade(database: str) -> None:
    """Runs once for each database."""
    {"main": _upgrade_main, "bulk": _upgrade_bulk}[database]()


def _upgrade_main() -> None:
    ${context.get("main_upgrades", "pass")}


def _upgrade_bulk() -> None:
    ${context.get("bulk_upgrades", "pass")}
