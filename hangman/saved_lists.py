"""The word lists that accounts keep."""

from collections.abc import Callable
from dataclasses import dataclass

from sqlalchemy import JSON, Double, ForeignKey, Index, String, delete, select
from sqlalchemy.orm import Mapped, Session, mapped_column

from playhall.accounts import Account, Erased, require_unerased
from playhall.names import name_key
from playhall.refusals import Code, Refusal
from playhall.schemas import LARGEST_NUMBER
from playhall.storage import Database, Model


class WordListRow(Model):
    """``word_count`` spares a listing from loading ``words``."""

    __tablename__ = "word_lists"
    # A page that still shows a deleted list must not reach a new one by its id.
    __table_args__ = (
        Index("ix_word_lists_account_id", "account_id", "name", "word_count", "saved_at"),
        {"sqlite_autoincrement": True},
    )

    id: Mapped[int] = mapped_column(primary_key=True)
    account_id: Mapped[int] = mapped_column(ForeignKey("accounts.id"))
    name: Mapped[str] = mapped_column(String(64))
    words: Mapped[list[str]] = mapped_column(JSON, deferred=True)
    word_count: Mapped[int]
    saved_at: Mapped[float] = mapped_column(Double)


@dataclass(frozen=True)
class SavedList:
    """``saved_at`` is in milliseconds since 1970. A listing has no ``words``."""

    id: int
    name: str
    word_count: int
    saved_at: int
    words: list[str] | None


class SavedLists:
    """Each account reaches only its own."""

    def __init__(self, database: Database, most: int, time: Callable[[], float]) -> None:
        """An account may keep ``most``."""
        self._database = database
        self._most = most
        self._time = time

    def save(self, account_id: int, name: str, words: list[str]) -> SavedList:
        """Keep a list, in place of the account's list of that name if there is one."""
        key = name_key(name)
        with self._database.writing(f"word lists of {account_id}") as session:
            require_unerased(session, account_id)
            own = _all(session, account_id)
            row = next((row for row in own if name_key(row.name) == key), None)
            if row is None and len(own) >= self._most:
                raise Refusal(
                    Code.LIMIT_REACHED,
                    "You can keep {most} lists. Delete one first.",
                    most=self._most,
                )
            row = row or WordListRow(account_id=account_id)
            row.name, row.words, row.word_count = name, words, len(words)
            row.saved_at = self._time()
            session.add(row)
        return _copy(row, words)

    def of(self, account_id: int) -> list[SavedList]:
        """An account's lists, by name."""
        with self._database.reading() as session:
            rows = sorted(_all(session, account_id), key=lambda row: name_key(row.name))
            return [_copy(row, None) for row in rows]

    def get(self, account_id: int, list_id: int) -> SavedList:
        """One list, with its words."""
        with self._database.reading() as session:
            row = _require(session, account_id, list_id)
            return _copy(row, list(row.words))

    def delete(self, account_id: int, list_id: int) -> None:
        """Games that were made from the list keep their words."""
        with self._database.writing(f"word lists of {account_id}") as session:
            session.delete(_require(session, account_id, list_id))

    def export(self, account: Account) -> list[dict[str, object]]:
        """See ``PersonalData``."""
        with self._database.reading() as session:
            return [
                {"name": row.name, "words": row.words, "savedAt": round(row.saved_at * 1000)}
                for row in _all(session, account.id)
            ]

    def erase(self, erased: Erased) -> None:
        """See ``PersonalData``."""
        with self._database.writing() as session:
            session.execute(delete(WordListRow).filter_by(account_id=erased.id))


def _all(session: Session, account_id: int) -> list[WordListRow]:
    own = select(WordListRow).filter_by(account_id=account_id)
    return sorted(session.scalars(own), key=lambda row: row.id)


def _require(session: Session, account_id: int, list_id: int) -> WordListRow:
    row = session.get(WordListRow, list_id) if list_id <= LARGEST_NUMBER else None
    if row is None or row.account_id != account_id:
        raise Refusal(Code.NOT_FOUND, "You have no such list. It may have been deleted.")
    return row


def _copy(row: WordListRow, words: list[str] | None) -> SavedList:
    return SavedList(row.id, row.name, row.word_count, round(row.saved_at * 1000), words)
