"""Making, finding and renaming accounts."""

import re
import uuid
from collections.abc import Collection
from dataclasses import dataclass

from sqlalchemy import bindparam, or_, select, update

from playhall.accounts.naming import Naming
from playhall.accounts.standings import Standings, banned
from playhall.accounts.tables import Account, AccountRow, same_browser
from playhall.events import ClusterEvent, Events
from playhall.policy import Policies
from playhall.refusals import Code, Refusal
from playhall.schemas import KEY_LENGTH
from playhall.storage.database import Database
from playhall.storage.statements import Statement
from playhall.tokens import fingerprint

_FIND = Statement(
    select(AccountRow.id, AccountRow.name).filter_by(fingerprint=bindparam("fingerprint"))
)
_UUID = re.compile(r"[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}")


@dataclass(frozen=True)
class AccountRenamed(ClusterEvent):
    """``account`` has the name that is to be shown from now on."""

    account: Account


class Accounts:
    """``standings`` has what each may do."""

    def __init__(
        self, database: Database, events: Events, standings: Standings, policy: Policies
    ) -> None:
        """Keep accounts in ``database``."""
        self._database = database
        self._events = events
        self._policy = policy
        self.standings = standings
        self.naming = Naming(database, standings, policy)

    def is_banned(self, account: Account) -> bool:
        """Whether it is, or another of its browser."""
        return self.standings.of(account).banned

    def create(self, name: str | None = None, beside: Account | None = None) -> tuple[Account, str]:
        """A new account, and its uuid. ``beside`` is one that the same browser already has."""
        credential = str(uuid.uuid4())
        row = AccountRow(fingerprint=fingerprint(credential))
        alone_on = "names" if self._policy.current.made_up_names else None
        with self._database.writing(alone_on) as session:
            self.naming.name_new(session, row, name)
            session.add(row)
        account = Account(row.id, row.name)
        return self.link(account, beside) if beside else account, credential

    def link(self, account: Account, beside: Account) -> Account:
        """Note that one browser uses both. An account stays with its first browser."""
        with self._database.reading() as session:
            own, other = (session.get_one(AccountRow, each.id) for each in (account, beside))
            main_id = other.main_id or other.id
            if own.main_id is not None or own.id == main_id:
                return account
        theirs = or_(AccountRow.id == account.id, AccountRow.main_id == account.id)
        with self._database.writing() as session:
            session.execute(update(AccountRow).where(theirs).values(main_id=main_id))
        return self.hide_name(account, is_hidden=True) if self.is_banned(account) else account

    def in_browser_of(self, account_id: int) -> list[Account]:
        """An account, and the others that its browser has made."""
        query = select(AccountRow).where(AccountRow.id.in_(same_browser(account_id)))
        with self._database.reading() as session:
            rows = session.scalars(query.filter_by(is_erased=False))
            return [Account(row.id, row.name) for row in rows]

    def browser_of(self, account: Account) -> int:
        """The same number for all the accounts of one browser."""
        with self._database.reading() as session:
            return session.scalar(select(AccountRow.main_id).filter_by(id=account.id)) or account.id

    def require_unbanned(self, account: Account | None, code: str = Code.FORBIDDEN) -> None:
        """Refuse a banned account."""
        if account and self.is_banned(account):
            raise banned(code)

    def find(self, credential: str) -> Account | None:
        """The account whose uuid this is."""
        if len(credential) > KEY_LENGTH:
            return None
        found = self._database.query(_FIND, fingerprint=fingerprint(credential.lower()))
        return Account(*found[0]) if found else None

    def find_all(self, credentials: Collection[str]) -> dict[str, Account]:
        """Those of some uuids that are accounts here."""
        given = {fingerprint(credential.lower()): credential for credential in credentials}
        if len(given) == 1:  # as most browsers have, which needs no ORM
            [credential] = given.values()
            return {credential: account} if (account := self.find(credential)) else {}
        query = select(AccountRow).where(AccountRow.fingerprint.in_(given))
        with self._database.reading() as session:
            rows = session.scalars(query) if given else ()
            return {given[row.fingerprint]: Account(row.id, row.name) for row in rows}

    def get(self, account_id: int) -> Account:
        """The account with this public id, or a refusal."""
        if found := self.by_id([account_id]):
            return found[account_id]
        raise _no_such_account(account_id)

    def by_id(self, account_ids: Collection[int]) -> dict[int, Account]:
        """Those of the accounts that exist."""
        query = select(AccountRow).where(AccountRow.id.in_(account_ids), ~AccountRow.is_erased)
        with self._database.reading() as session:
            return {row.id: Account(row.id, row.name) for row in session.scalars(query)}

    def has_credential_in(self, text: str) -> bool:
        """Whether ``text`` would give an account away."""
        suspects = _UUID.findall(text.lower())
        return bool(suspects and self.find_all(suspects))

    def rename(self, account: Account, name: str) -> Account:
        """Change a name at its owner's wish."""
        self.require_unbanned(account)
        if name == account.name:
            return account
        self.naming.require_choice(account, name, "name")
        return self.set_name(account, name, is_given=False)

    def review_names(self, account_ids: Collection[int]) -> list[Account]:
        """Have names give way, or come back, as the settings say. Gives those that changed."""
        renamed = self.naming.review(account_ids)
        for account in renamed:
            self._events.publish(AccountRenamed(account))
        return renamed

    def set_name(self, account: Account, name: str, *, is_given: bool = True) -> Account:
        """Store a name, then tell those who show it. While a ban lasts, it stays hidden.

        One that ``is_given`` by an admin stands, whatever the settings.
        """
        is_hidden = self.is_banned(account)
        with self._database.writing() as session:
            row = session.get_one(AccountRow, account.id, with_for_update={"key_share": True})
            if row.is_erased:
                raise _no_such_account(account.id)
            row.hidden_name, row.is_name_given = row.own_name if is_hidden else None, is_given
            row.go_by(name)
        if is_hidden:
            return account
        renamed = Account(account.id, name)
        self._events.publish(AccountRenamed(renamed))
        return renamed

    def hide_name(self, account: Account, *, is_hidden: bool) -> Account:
        """Have an account go by its number, or by its own name again."""
        with self._database.writing() as session:
            row = session.get_one(AccountRow, account.id, with_for_update=True)
            before, own = row.name, row.hidden_name or row.name
            row.name, row.hidden_name = (f"#{row.id}", own) if is_hidden else (own, None)
        if row.name != before:
            self._events.publish(AccountRenamed(Account(row.id, row.name)))
        return Account(row.id, row.name)


def _no_such_account(account_id: int) -> Refusal:
    return Refusal(Code.NOT_FOUND, "There is no account {id}. Check the id.", id=account_id)
