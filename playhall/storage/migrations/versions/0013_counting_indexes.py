"""Indexes from which rooms are counted, and word lists listed, without reading their rows."""

from alembic import op

revision = "0013"
down_revision = "0012"


def upgrade(database: str) -> None:
    """Runs once for each database."""
    if database != "main":
        return
    op.drop_index("ix_rooms_network", "rooms")
    op.create_index("ix_rooms_network", "rooms", ["network", "phase"])
    op.drop_index("ix_word_lists_account_id", "word_lists")
    listed = ["account_id", "name", "word_count", "saved_at"]
    op.create_index("ix_word_lists_account_id", "word_lists", listed)
