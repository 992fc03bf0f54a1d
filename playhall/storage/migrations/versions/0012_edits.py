"""The states that are stored as a checkpoint and edits."""

import sqlalchemy as sa
from alembic import op

revision = "0012"
down_revision = "0011"


def upgrade(database: str) -> None:
    """Runs once for each database."""
    if database != "main":
        return
    room = sa.ForeignKey("rooms.id", ondelete="CASCADE")
    op.create_table(
        "edits",
        sa.Column("room_id", sa.String(32), room, primary_key=True),
        sa.Column("step", sa.Integer, primary_key=True),
        sa.Column("piece", sa.Integer, primary_key=True),
        sa.Column("data", sa.LargeBinary, nullable=False),
    )
