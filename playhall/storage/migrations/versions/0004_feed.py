"""The latest steps of matches that several processes are showing."""

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"


def upgrade(database: str) -> None:
    """Runs once for each database."""
    if database != "main":
        return
    room = sa.ForeignKey("rooms.id", ondelete="CASCADE")
    op.create_table(
        "feed",
        sa.Column("room_id", sa.String(32), room, primary_key=True),
        sa.Column("number", sa.Integer, primary_key=True),
        sa.Column("step", sa.LargeBinary, nullable=False),
    )
