"""What players have reported, until a moderator dismisses it."""

from collections.abc import Callable
from dataclasses import dataclass

from sqlalchemy import Double, ForeignKey, Select, String, Text, delete, func, select, update
from sqlalchemy.orm import Mapped, mapped_column, relationship

from playhall.accounts.personal_data import Erased, require_unerased
from playhall.accounts.tables import Account
from playhall.names import Replacer
from playhall.refusals import Code, Refusal
from playhall.storage.database import Database, Model

MOST_REPORTERS = 30


class ReporterRow(Model):
    """One account's part in a report."""

    __tablename__ = "reporters"

    report_id: Mapped[int] = mapped_column(
        ForeignKey("reports.id", ondelete="CASCADE"), primary_key=True
    )
    account_id: Mapped[int] = mapped_column(primary_key=True, index=True)
    reason: Mapped[str | None] = mapped_column(Text)
    at: Mapped[float] = mapped_column(Double)


class ReportRow(Model):
    """A copy of a ``Subject``, which outlasts the line or the room. It has no account's name."""

    __tablename__ = "reports"
    # Pages match reports by id, so the id of a dismissed one must not come round again.
    __table_args__ = ({"sqlite_autoincrement": True},)

    id: Mapped[int] = mapped_column(primary_key=True)
    at: Mapped[float] = mapped_column(Double)
    key: Mapped[str] = mapped_column(String(80), unique=True)
    kind: Mapped[str] = mapped_column(String(16))
    author_id: Mapped[int | None] = mapped_column(index=True)
    guest_name: Mapped[str | None] = mapped_column(Text)
    text: Mapped[str | None] = mapped_column(Text)
    message_id: Mapped[int | None]
    destination: Mapped[str | None] = mapped_column(String(64))
    room_id: Mapped[str | None] = mapped_column(String(32))
    room_name: Mapped[str | None] = mapped_column(Text)
    game: Mapped[str | None] = mapped_column(String(64))
    reporters: Mapped[list[ReporterRow]] = relationship(
        lazy="selectin", order_by=ReporterRow.at, passive_deletes="all"
    )


@dataclass(frozen=True)
class Subject:
    """A line, a whisper or a room. Reports with the same ``key`` are one."""

    key: str
    kind: str
    author_id: int | None
    guest_name: str | None = None
    text: str | None = None
    message_id: int | None = None
    destination: str | None = None
    room_id: str | None = None
    room_name: str | None = None
    game: str | None = None


class Reports:
    """Keeps the latest ``most``."""

    def __init__(self, database: Database, most: int, time: Callable[[], float]) -> None:
        """``time`` gives seconds since 1970."""
        self._database = database
        self._most = most
        self._time = time

    def add(self, subject: Subject, reporter: Account, reason: str | None) -> int | None:
        """Make a report, or join one. Gives the id of one that is new."""
        now, new_id = self._time(), None
        with self._database.writing("reports") as session:
            require_unerased(session, reporter.id)
            try:
                require_unerased(session, subject.author_id)
            except Refusal:
                raise no_such_message() from None
            row = session.scalar(select(ReportRow).filter_by(key=subject.key))
            if row is None:
                row = ReportRow(at=now, reporters=[], **vars(subject))
                session.add(row)
                session.flush()
                new_id = row.id
                newest = select(ReportRow.id).order_by(ReportRow.id.desc())
                last = newest.offset(self._most).limit(1).scalar_subquery()
                session.execute(delete(ReportRow).where(ReportRow.id <= last))
            if own := next((r for r in row.reporters if r.account_id == reporter.id), None):
                own.reason = reason or own.reason
            elif len(row.reporters) < MOST_REPORTERS:
                row.reporters.append(ReporterRow(account_id=reporter.id, reason=reason, at=now))
        return new_id

    def count(self) -> int:
        """How many are waiting."""
        with self._database.reading() as session:
            return session.scalar(select(func.count()).select_from(ReportRow)) or 0

    def dismiss(self, report_id: int) -> ReportRow:
        """Delete a report for good."""
        with self._database.writing("reports") as session:
            row = session.get(ReportRow, report_id)
            if row is None:
                raise Refusal(Code.NOT_FOUND, "That report has been dismissed already.")
            session.execute(delete(ReportRow).filter_by(id=report_id))
        return row

    def export(self, account: Account) -> object:
        """Its own reports, and what is kept of its own words. Nothing says who reported those."""
        made = select(ReportRow.kind, ReporterRow).join(ReporterRow)
        about = select(ReportRow).filter_by(author_id=account.id).order_by(ReportRow.id)
        with self._database.reading() as session:
            own = session.execute(made.filter_by(account_id=account.id).order_by(ReportRow.id))
            return {
                "made": [
                    {"kind": kind, "reason": row.reason, "at": round(row.at * 1000)}
                    for kind, row in own
                ],
                "about": [
                    {"kind": row.kind, "text": row.room_name if row.kind == "room" else row.text}
                    for row in session.scalars(about)
                ],
            }

    def erase(self, erased: Erased) -> None:
        """Forget the reports about an account, its reasons, and its name in what others wrote."""
        mentions = {f"@{name}": f"@{erased.alias}" for name in erased.names}
        replace = Replacer(dict.fromkeys(erased.telling_names, erased.alias) | mentions)

        database = self._database
        for own in (ReportRow.author_id, ReporterRow.account_id):
            with database.writing("reports") as session:
                session.execute(delete(own.class_).where(own == erased.id))
        for column in (ReportRow.text, ReportRow.room_name, ReporterRow.reason):
            texts = {text for (text,) in database.rows(select(column)) if text}
            for text in texts:
                if (unnamed := replace(text)) != text:
                    with database.writing("reports") as session:
                        same = update(column.class_).where(column == text)
                        session.execute(same.values({column: unnamed}))


def no_such_message() -> Refusal:
    """Also for one that the caller may not see."""
    return Refusal(Code.NOT_FOUND, "That message is not there any more.")


def newest_first() -> Select[ReportRow]:
    """The query for every report."""
    return select(ReportRow).order_by(ReportRow.id.desc())
