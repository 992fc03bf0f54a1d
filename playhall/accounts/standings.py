"""Who is an admin or a moderator, who is muted and who is banned."""

import math
from collections import defaultdict
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, field

from sqlalchemy import Double, ForeignKey, bindparam, false, func, or_, select
from sqlalchemy.orm import Mapped, mapped_column

from playhall.accounts.tables import Account, AccountRow, same_browser
from playhall.events import ClusterEvent
from playhall.refusals import Code, Refusal
from playhall.slices import sliced
from playhall.storage.database import Database, Model
from playhall.storage.statements import Statement


class StandingRow(Model):
    """Most accounts have none. An admin moderates, whatever ``moderator`` says."""

    __tablename__ = "standings"

    account_id: Mapped[int] = mapped_column(ForeignKey("accounts.id"), primary_key=True)
    moderator: Mapped[bool] = mapped_column(default=False)
    banned: Mapped[bool] = mapped_column(default=False)
    muted_until: Mapped[float] = mapped_column(Double, default=0)
    admin: Mapped[bool] = mapped_column(server_default=false())


_IN_BROWSER = Statement(
    select(StandingRow.account_id).where(
        StandingRow.account_id.in_(same_browser(bindparam("account")))
    )
)


@dataclass(frozen=True)
class Standing:
    """``muted_until`` is None once a mute has run out."""

    moderator: bool = False
    banned: bool = False
    muted_until: float | None = None
    admin: bool = False

    def shown(self) -> dict[str, object]:
        """As it goes on the wire."""
        until = self.muted_until and round(self.muted_until * 1000)
        return {"moderator": self.moderator, "banned": self.banned, "mutedUntil": until}


@dataclass(frozen=True)
class StandingChanged(ClusterEvent):
    """An account may have gained or lost a role, a mute or a ban."""

    account_id: int


@dataclass(frozen=True)
class Moderated:
    """Somebody has used a role's power, for the record. A terminal has no ``actor_id``.

    ``account_id`` is whom it concerns. ``details`` is JSON, and holds no account's name or line.
    """

    actor_id: int | None
    action: str
    account_id: int | None = None
    details: dict[str, object] = field(default_factory=dict)


class Standings:
    """Read afresh each time, since ``playhall admin`` writes from another process."""

    def __init__(self, database: Database, time: Callable[[], float]) -> None:
        """``time`` gives seconds since 1970."""
        self._database = database
        self._time = time

    def of(self, account: Account | None) -> Standing:
        """A mute or a ban holds for all of a browser's accounts, unless one is a moderator."""
        if account is None or not self._database.query(_IN_BROWSER, account=account.id):
            return Standing()
        query = select(StandingRow).where(StandingRow.account_id.in_(same_browser(account.id)))
        with self._database.reading() as session:
            return self._in_browser(account.id, session.scalars(query).all())

    def of_all(self, account_ids: Collection[int]) -> dict[int, Standing]:
        """As ``of``, for many accounts in two queries."""
        browser = func.coalesce(AccountRow.main_id, AccountRow.id)
        own = select(AccountRow.id, browser).where(AccountRow.id.in_(account_ids))
        rows = defaultdict(list)
        with self._database.reading() as session:
            browsers = dict(session.execute(own).all())
            mains = set(browsers.values())
            theirs = select(browser, StandingRow).join_from(AccountRow, StandingRow)
            theirs = theirs.where(AccountRow.id.in_(mains) | AccountRow.main_id.in_(mains))
            for main, row in session.execute(theirs):
                rows[main].append(row)
        return {
            each: self._in_browser(each, rows[browsers.get(each, each)]) for each in account_ids
        }

    def restricted(self) -> list[tuple[Account, Standing]]:
        """The muted and the banned, under the names that a ban hides from everyone else."""
        which = or_(StandingRow.banned, StandingRow.muted_until > self._time())
        query = select(AccountRow, StandingRow).join(StandingRow).where(which)
        with self._database.reading() as session:
            return [
                (Account(row.id, row.hidden_name or row.name), self._standing([standing]))
                for row, standing in sliced(session.execute(query.order_by(AccountRow.id)), 32)
            ]

    def change(self, account: Account, **columns: bool | float) -> None:
        """Store some of an account's standing."""
        with self._database.writing("standings") as session:
            session.merge(StandingRow(account_id=account.id, **columns))

    def admins(self) -> set[int]:
        """Their ids."""
        with self._database.reading() as session:
            return set(session.scalars(select(StandingRow.account_id).filter_by(admin=True)))

    def require_moderator(self, account: Account | None) -> None:
        """Refuse anyone else."""
        if not self.of(account).moderator:
            raise Refusal(Code.FORBIDDEN, "Only moderators may do this.")

    def require_admin(self, account: Account | None) -> None:
        """Refuse anyone else."""
        if not self.of(account).admin:
            raise Refusal(Code.FORBIDDEN, "Only admins may do this.")

    def require_unmuted(self, account: Account) -> None:
        """Refuse a banned or muted account."""
        standing = self.of(account)
        if standing.banned:
            raise banned()
        if standing.muted_until:
            raise Refusal(
                Code.FORBIDDEN,
                "A moderator has muted you. You can write again in {minutes} min.",
                minutes=math.ceil((standing.muted_until - self._time()) / 60),
            )

    def _in_browser(self, account_id: int, rows: Sequence[StandingRow]) -> Standing:
        if any(row.moderator or row.admin for row in rows):
            rows = [row for row in rows if row.account_id == account_id]
        return self._standing(rows)

    def _standing(self, rows: Sequence[StandingRow]) -> Standing:
        until = max((row.muted_until for row in rows), default=0)
        return Standing(
            any(row.moderator or row.admin for row in rows),
            any(row.banned for row in rows),
            until if until > self._time() else None,
            any(row.admin for row in rows),
        )


def banned(code: str = Code.FORBIDDEN) -> Refusal:
    """What a banned account is told."""
    return Refusal(code, "A moderator has banned you from this server.")
