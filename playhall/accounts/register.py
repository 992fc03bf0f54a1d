"""The register of accounts."""

import re
import time
import uuid
from collections.abc import Collection
from dataclasses import dataclass

from sqlalchemy import Double, String, select, update
from sqlalchemy.orm import Mapped, mapped_column

from playhall.accounts.nicknames import nickname
from playhall.cluster.bus import Bus, Signal
from playhall.refusals import Code, Refusal
from playhall.storage.database import Database, Model
from playhall.tokens import fingerprint

_UUID = re.compile(r"[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}")


class AccountRow(Model):
    """The uuid itself is stored nowhere, so neither a backup nor a logged query can leak it."""

    __tablename__ = "accounts"

    id: Mapped[int] = mapped_column(primary_key=True)
    fingerprint: Mapped[str] = mapped_column(String(64), unique=True)
    name: Mapped[str] = mapped_column(String(32))
    created_at: Mapped[float] = mapped_column(Double, default=time.time)


@dataclass(frozen=True)
class Account:
    """What anyone may know about an account."""

    id: int
    name: str


class Accounts:
    """Makes, finds and renames accounts."""

    def __init__(self, database: Database, bus: Bus | None = None) -> None:
        """Keep accounts in ``database``."""
        self._database = database
        self.on_rename = Signal(bus or Bus(), "renamed", Account)

    def create(self, name: str | None = None) -> tuple[Account, str]:
        """A new account, and its uuid."""
        credential = str(uuid.uuid4())
        row = AccountRow(fingerprint=fingerprint(credential), name=name or nickname())
        with self._database.writing() as session:
            session.add(row)
        return Account(row.id, row.name), credential

    def find(self, credential: str) -> Account | None:
        """The account whose uuid this is."""
        query = select(AccountRow).filter_by(fingerprint=fingerprint(credential.lower()))
        with self._database.reading() as session:
            row = session.scalar(query)
            return Account(row.id, row.name) if row else None

    def get(self, account_id: int) -> Account:
        """The account with this public id, or a refusal."""
        if found := self.by_id([account_id]):
            return found[account_id]
        raise Refusal(Code.NOT_FOUND, "There is no account {id}. Check the id.", id=account_id)

    def by_id(self, account_ids: Collection[int]) -> dict[int, Account]:
        """Those of the accounts that exist."""
        query = select(AccountRow).where(AccountRow.id.in_(account_ids))
        with self._database.reading() as session:
            return {row.id: Account(row.id, row.name) for row in session.scalars(query)}

    def has_credential_in(self, text: str) -> bool:
        """Whether ``text`` would give an account away."""
        suspects = {fingerprint(found) for found in _UUID.findall(text.lower())}
        if not suspects:
            return False
        query = select(AccountRow.id).where(AccountRow.fingerprint.in_(suspects)).limit(1)
        with self._database.reading() as session:
            return session.scalar(query) is not None

    def rename(self, account: Account, name: str) -> Account:
        """Store the new name, then tell those who show it."""
        with self._database.writing() as session:
            session.execute(update(AccountRow).filter_by(id=account.id).values(name=name))
        renamed = Account(account.id, name)
        self.on_rename.send(renamed)
        return renamed
