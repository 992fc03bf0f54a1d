"""Who is a moderator, who is muted and who is banned."""

import math
from collections.abc import Callable
from dataclasses import dataclass

from sqlalchemy import Double, ForeignKey, or_, select
from sqlalchemy.orm import Mapped, mapped_column

from playhall.accounts.register import Account
from playhall.refusals import Code, Refusal
from playhall.storage.database import Database, Model


class StandingRow(Model):
    """Most accounts have none."""

    __tablename__ = "standings"

    account_id: Mapped[int] = mapped_column(ForeignKey("accounts.id"), primary_key=True)
    moderator: Mapped[bool] = mapped_column(default=False)
    banned: Mapped[bool] = mapped_column(default=False)
    muted_until: Mapped[float] = mapped_column(Double, default=0)


@dataclass(frozen=True)
class Standing:
    """``muted_until`` is None once a mute has run out."""

    moderator: bool = False
    banned: bool = False
    muted_until: float | None = None

    def shown(self) -> dict[str, object]:
        """As it goes on the wire."""
        until = self.muted_until and round(self.muted_until * 1000)
        return {"moderator": self.moderator, "banned": self.banned, "mutedUntil": until}


def banned(code: str = Code.FORBIDDEN) -> Refusal:
    """What a banned account is told."""
    return Refusal(code, "A moderator has banned you from this server.")


class Standings:
    """Read afresh each time, since ``playhall moderator`` writes from another process."""

    def __init__(self, database: Database, time: Callable[[], float]) -> None:
        """``time`` gives seconds since 1970."""
        self._database = database
        self._time = time

    def of(self, account: Account | None) -> Standing:
        """An account's standing. A guest has the plain one."""
        if account is None:
            return Standing()
        with self._database.reading() as session:
            row = session.get(StandingRow, account.id)
            return self._standing(row) if row else Standing()

    def restricted(self) -> dict[int, Standing]:
        """The muted and the banned, by account id."""
        which = or_(StandingRow.banned, StandingRow.muted_until > self._time())
        query = select(StandingRow).where(which).order_by(StandingRow.account_id)
        with self._database.reading() as session:
            return {row.account_id: self._standing(row) for row in session.scalars(query)}

    def change(self, account: Account, **columns: bool | float) -> Standing:
        """Store some of an account's standing, and give all of it."""
        with self._database.writing("standings") as session:
            row = session.merge(StandingRow(account_id=account.id, **columns))
            session.flush()
            return self._standing(row)

    def require_moderator(self, account: Account | None) -> None:
        """Refuse anyone else."""
        if not self.of(account).moderator:
            raise Refusal(Code.FORBIDDEN, "Only moderators may do this.")

    def require_welcome(self, account: Account | None, code: str = Code.FORBIDDEN) -> None:
        """Refuse a banned account."""
        if self.of(account).banned:
            raise banned(code)

    def require_voice(self, account: Account) -> None:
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

    def _standing(self, row: StandingRow) -> Standing:
        until = row.muted_until if row.muted_until > self._time() else None
        return Standing(row.moderator, row.banned, until)
