"""Rooms' large options move out of their rows."""

import json

import sqlalchemy as sa
from alembic import op

from playhall.tokens import fingerprint

revision = "0011"
down_revision = "0010"

_MOST_IN_ROW = 1024
_ROOMS = sa.table("rooms", sa.column("id"), sa.column("game"), sa.column("options", sa.JSON))


def upgrade(database: str) -> None:
    """Runs once for each database."""
    if database != "main":
        return
    room = sa.ForeignKey("rooms.id", ondelete="CASCADE")
    large_options = op.create_table(
        "large_options",
        sa.Column("room_id", sa.String(32), room, primary_key=True),
        sa.Column("name", sa.String(255), primary_key=True),
        sa.Column("value", sa.Text, nullable=False),
    )
    db = op.get_bind()
    is_long = sa.func.length(sa.cast(_ROOMS.c.options, sa.Text)) > _MOST_IN_ROW
    for room_id, game in db.execute(sa.select(_ROOMS.c.id, _ROOMS.c.game).where(is_long)).all():
        own = _ROOMS.c.id == room_id
        options = db.scalar(sa.select(_ROOMS.c.options).where(own))
        if not isinstance(options, dict) or not options:  # it is damaged
            continue
        if game == "pixelsmash" and isinstance(options.get("settings"), dict):
            options["settings"]["painters"] = None  # a copy for lists, which do not show them
        for name, value in options.items():
            if len(text := json.dumps(value)) > _MOST_IN_ROW:
                db.execute(sa.insert(large_options).values(room_id=room_id, name=name, value=text))
                options[name] = {"$apart": fingerprint(text)}
        db.execute(sa.update(_ROOMS).where(own).values(options=options))
