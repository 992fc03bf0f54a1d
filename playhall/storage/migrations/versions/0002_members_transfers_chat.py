"""Members of rooms, transfers of accounts, and chat."""

import unicodedata

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade(database: str) -> None:
    """Runs once for each database."""
    if database == "main":
        _add_name_keys()
        _add_members()
        _add_transfers()
        _add_chat()


def _room() -> sa.ForeignKey:
    return sa.ForeignKey("rooms.id", ondelete="CASCADE")


def _add_name_keys() -> None:
    op.add_column("rooms", sa.Column("name_key", sa.String(255), nullable=False, server_default=""))
    op.create_index("ix_rooms_name_key", "rooms", ["name_key"])
    connection = op.get_bind()
    for number, name in connection.execute(sa.text("SELECT number, name FROM rooms")).all():
        key = unicodedata.normalize("NFC", unicodedata.normalize("NFD", name).casefold())
        update = sa.text("UPDATE rooms SET name_key = :key WHERE number = :number")
        connection.execute(update, {"key": key, "number": number})


def _add_members() -> None:
    op.create_table(
        "members",
        sa.Column("room_id", sa.String(32), _room(), primary_key=True),
        sa.Column(
            "account_id", sa.Integer, sa.ForeignKey("accounts.id"), primary_key=True, index=True
        ),
        sa.Column("watching", sa.Boolean, nullable=False),
        sa.Column("to_move", sa.Boolean, nullable=False),
        sa.Column("joined_at", sa.Double, nullable=False),
    )
    op.execute(
        "INSERT INTO members (room_id, account_id, watching, to_move, joined_at) "
        "SELECT id, creator_id, false, false, created_at FROM rooms WHERE creator_id IS NOT NULL"
    )
    op.create_table(
        "bars",
        sa.Column("room_id", sa.String(32), _room(), primary_key=True),
        sa.Column("account_id", sa.Integer, sa.ForeignKey("accounts.id"), primary_key=True),
        sa.Column("until", sa.Double, nullable=False),
    )


def _add_transfers() -> None:
    op.create_table(
        "transfers",
        sa.Column("fingerprint", sa.String(64), primary_key=True),
        sa.Column("account_id", sa.Integer, sa.ForeignKey("accounts.id"), nullable=False),
        sa.Column("sealed", sa.LargeBinary, nullable=False),
        sa.Column("expires_at", sa.Double, nullable=False),
    )


def _add_chat() -> None:
    op.create_table(
        "messages",
        sa.Column("id", sa.Integer, primary_key=True),
        sa.Column("topic", sa.String(64), nullable=False),
        sa.Column("room_id", sa.String(32), _room(), index=True),
        sa.Column("account_id", sa.Integer, sa.ForeignKey("accounts.id")),
        sa.Column("username", sa.String(64), nullable=False),
        sa.Column("message", sa.Text, nullable=False),
        sa.Column("attached", sa.JSON, nullable=False),
        sa.Column("flagged", sa.Boolean, nullable=False, index=True),
        sa.Column("sent_at", sa.Double, nullable=False),
        sa.Index("ix_messages_topic", "topic", "id"),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "standings",
        sa.Column("account_id", sa.Integer, sa.ForeignKey("accounts.id"), primary_key=True),
        sa.Column("moderator", sa.Boolean, nullable=False),
        sa.Column("banned", sa.Boolean, nullable=False),
        sa.Column("muted_until", sa.Double, nullable=False),
    )
