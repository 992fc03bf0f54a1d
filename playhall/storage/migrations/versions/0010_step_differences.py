"""Steps that are stored as differences, and found by their round."""

import sqlalchemy as sa
from alembic import op

revision = "0010"
down_revision = "0009"

_ORDER: tuple[str, ...] = ("room_id", "round", "number", "distance", "checksum", "events", "record")


def upgrade(database: str) -> None:
    """Runs once for each database. The steps that exist are whole, and stay so."""
    if database != "main":
        return
    op.add_column("steps", sa.Column("distance", sa.Integer, nullable=False, server_default="0"))
    op.add_column("steps", sa.Column("checksum", sa.BigInteger))
    # SQLite reads through a row's large values to reach a column that comes after them.
    order = [_ORDER] if op.get_bind().dialect.name == "sqlite" else None
    with op.batch_alter_table("steps", partial_reordering=order) as steps:
        steps.drop_constraint("pk_steps", type_="primary")
        steps.create_primary_key("pk_steps", ["room_id", "round", "number"])
