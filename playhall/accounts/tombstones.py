"""What is left of an erased account: a row with no name and no credential.

The row keeps the id from being given out again, and ties the browser's other accounts together.
"""

from collections.abc import Iterable

from sqlalchemy import delete, select, update
from sqlalchemy.orm import Session

from playhall.accounts.personal_data import Erased
from playhall.accounts.standings import StandingRow
from playhall.accounts.tables import AccountRow, same_browser
from playhall.accounts.transfers import TransferRow
from playhall.storage.database import Database


def begin(database: Database, account_id: int, other_names: Iterable[str]) -> Erased | None:
    """End an account's credential and roles. Its names wait in the row until ``finish``."""
    with database.writing("standings") as session:
        row = session.get(AccountRow, account_id, with_for_update={"key_share": True})
        if row is None:
            return None
        alias = Erased(account_id, ()).alias
        names = dict.fromkeys([*row.names, *other_names])
        row.former_names = [name for name in names if name != alias]
        row.name, row.hidden_name, row.chosen_name = alias, None, None
        row.fingerprint, row.is_erased, row.created_at = alias, True, 0
        session.execute(delete(TransferRow).filter_by(account_id=account_id))
        own = update(StandingRow).filter_by(account_id=account_id)
        session.execute(own.values(admin=False, moderator=False))
    shared = tuple(
        name
        for column in (AccountRow.name, AccountRow.hidden_name, AccountRow.chosen_name)
        for (name,) in database.rows(select(column).where(column.in_(row.former_names)))
        if name
    )
    return Erased(account_id, tuple(row.former_names), shared)


def finish(database: Database, account_id: int) -> None:
    """Drop the names and the standing."""
    with database.writing("standings") as session:
        session.execute(update(AccountRow).filter_by(id=account_id).values(former_names=None))
        if standing := session.get(StandingRow, account_id):
            _pass_on(session, standing)
            session.delete(standing)


def _pass_on(session: Session, standing: StandingRow) -> None:
    """A mute or a ban that held for its browser goes to an account where moderators can end it."""
    others = select(AccountRow.id).where(
        AccountRow.id.in_(same_browser(standing.account_id)), ~AccountRow.is_erased
    )
    rows = session.scalars(select(StandingRow).where(StandingRow.account_id.in_(others))).all()
    heir_id = session.scalar(others.order_by(AccountRow.id.desc()).limit(1))
    if heir_id is None or any(row.moderator or row.admin for row in rows):
        return
    heir = session.get(StandingRow, heir_id) or StandingRow(account_id=heir_id, muted_until=0)
    heir.banned = heir.banned or standing.banned
    heir.muted_until = max(heir.muted_until, standing.muted_until)
    session.add(heir)
