"""What the stored chat holds of a person: their own lines, and others' that name them."""

from functools import partial

import orjson
from sqlalchemy import delete, select, update

from chat import attachments
from chat.history import Message, MessageRow
from chat.service import ChatService
from playhall.accounts import Account, Erased, PersonalData
from playhall.hall import Hall
from playhall.names import Replacer
from playhall.schemas import read_number

_ROWS_AT_ONCE, _DELETED_AT_ONCE = 500, 25


def register(hall: Hall, chat: ChatService) -> None:
    """Take part in exports and erasures."""
    hall.personal_data["chat"] = PersonalData(
        partial(_export, hall),
        partial(_erase, hall, chat),
        partial(_names, hall),
        partial(_is_shared, hall),
    )


def _export(hall: Hall, account: Account) -> list[dict[str, object]]:
    query = select(MessageRow).filter_by(account_id=account.id).order_by(MessageRow.id)
    with hall.server.database.reading() as session:
        return [Message.of(row).for_moderators() for row in session.scalars(query)]


def _names(hall: Hall, account_id: int) -> list[str]:
    query = select(MessageRow.username).filter_by(account_id=account_id).distinct()
    with hall.server.database.reading() as session:
        return list(session.scalars(query))


def _is_shared(hall: Hall, room_id: str, account_id: int) -> bool:
    others = MessageRow.room_id == room_id, MessageRow.account_id.is_distinct_from(account_id)
    with hall.server.database.reading() as session:
        return session.scalar(select(MessageRow.id).where(*others).limit(1)) is not None


def _erase(hall: Hall, chat: ChatService, erased: Erased) -> None:
    database = hall.server.database
    own = select(MessageRow).filter_by(account_id=erased.id).limit(_DELETED_AT_ONCE)
    while True:
        with database.writing() as session:
            messages = [Message.of(row) for row in session.scalars(own)]
            session.execute(delete(MessageRow).where(MessageRow.id.in_([m.id for m in messages])))
        if not messages:
            break
        for message in messages:
            chat.announce_deletion(message, is_erased=True)
    _edit_others(hall, erased)


def _edit_others(hall: Hall, erased: Erased) -> None:
    """Every line is read, a batch at a time, since no index could find a name in one."""
    database, editor, after = hall.server.database, _Editor(erased), 0
    columns = select(MessageRow.id, MessageRow.message, MessageRow.attached)
    while True:
        with database.reading() as session:
            batch = columns.where(MessageRow.id > after).order_by(MessageRow.id)
            rows = session.execute(batch.limit(_ROWS_AT_ONCE)).all()
        if not rows:
            return
        edits = {row.id: editor.edit(row.message, row.attached) for row in rows}
        if any(edits.values()):
            with database.writing() as session:
                for message_id, values in edits.items():
                    if values:
                        session.execute(update(MessageRow).filter_by(id=message_id).values(values))
        after = rows[-1].id


class _Editor:
    """A line that mentions the account means it by any of its names. Another may mean a word."""

    def __init__(self, erased: Erased) -> None:
        self._id = erased.id
        plain = dict.fromkeys(erased.telling_names, erased.alias)
        self._if_mentioned, self._otherwise = (
            Replacer(plain | {f"@{name}": f"@{erased.alias}" for name in names})
            for names in (erased.names, erased.unshared_names)
        )

    def edit(self, text: str, attached: dict[str, str | None]) -> dict[str, object] | None:
        is_mentioned = self._id in attachments.mentioned(attached.get("metadata"))
        without = self._if_mentioned if is_mentioned else self._otherwise
        kept = attached | (
            {"metadata": self._unmentioned(attached["metadata"])} if is_mentioned else {}
        )
        kept = {key: value and without(value) for key, value in kept.items()}
        edited = without(text)
        return (
            None
            if (edited, kept) == (text, attached)
            else {"message": edited, "attached": kept, "request_key": None}
        )

    def _unmentioned(self, metadata: str | None) -> str | None:
        entries = [
            entry
            for entry in orjson.loads(metadata or "[]")
            if not (
                isinstance(entry, dict)
                and read_number(entry.get("accountId"), as_text=True) == self._id
            )
        ]
        return orjson.dumps(entries).decode() if entries else None
