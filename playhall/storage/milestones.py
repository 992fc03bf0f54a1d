"""Things to be done once in a server's life, such as making its first canvas."""

from collections.abc import Callable

from sqlalchemy import String
from sqlalchemy.orm import Mapped, mapped_column

from playhall.storage.database import Database, Model


class MilestoneRow(Model):
    """Something that has been done."""

    __tablename__ = "milestones"

    name: Mapped[str] = mapped_column(String(64), primary_key=True)


def once(database: Database, name: str, action: Callable[[], object]) -> None:
    """Do ``action`` unless it was done under ``name`` before."""
    with database.reading() as session:
        if session.get(MilestoneRow, name):
            return
    action()
    with database.writing() as session:
        session.merge(MilestoneRow(name=name))
