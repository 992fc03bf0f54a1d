"""The pieces of a log's large appends."""

import sqlalchemy as sa
from alembic import op

revision = "0014"
down_revision = "0013"


def upgrade(database: str) -> None:
    """Runs once for each database."""
    if database != "main":
        return
    room = sa.ForeignKey("rooms.id", ondelete="CASCADE")
    op.create_table(
        "log_pieces",
        sa.Column("room_id", sa.String(32), room, primary_key=True),
        sa.Column("number", sa.BigInteger, primary_key=True, autoincrement=False),
        sa.Column("piece", sa.Integer, primary_key=True, autoincrement=False),
        sa.Column("data", sa.LargeBinary, nullable=False),
    )
