"""Games with turns, and the expiry of rooms."""

import time

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"


def upgrade(database: str) -> None:
    """Runs once for each database."""
    if database != "main":
        return
    op.add_column("rooms", sa.Column("phase", sa.String(16)))
    op.add_column("rooms", sa.Column("used_at", sa.Double, nullable=False, server_default="0"))
    op.execute(sa.text("UPDATE rooms SET used_at = :now").bindparams(now=time.time()))
    op.create_table(
        "matches",
        sa.Column("room_id", sa.String(32), _room(), primary_key=True),
        sa.Column("record", sa.Text, nullable=False),
        sa.Column("attended", sa.Boolean, nullable=False),
    )
    op.create_table(
        "steps",
        sa.Column("room_id", sa.String(32), _room(), primary_key=True),
        sa.Column("number", sa.Integer, primary_key=True),
        sa.Column("round", sa.Integer, nullable=False),
        sa.Column("events", sa.Text, nullable=False),
        sa.Column("record", sa.LargeBinary, nullable=False),
    )


def _room() -> sa.ForeignKey:
    return sa.ForeignKey("rooms.id", ondelete="CASCADE")
