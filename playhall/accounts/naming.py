"""Which name an account goes by, where the admins allow only made-up names or block words."""

from collections.abc import Collection, Iterator, Sequence

from sqlalchemy import func, select
from sqlalchemy.orm import Session

from playhall.accounts.standings import Standings
from playhall.accounts.tables import Account, AccountRow
from playhall.nicknames import animals, is_made_up, nickname, nickname_for
from playhall.policy import Policies
from playhall.refusals import Code, Refusal
from playhall.slices import chunks
from playhall.storage.database import Database

_DIGITS = range(2, 9)
_REVIEWED_AT_ONCE = 20  # in one transaction, which every move waits for
_DRAWS = 16


class Naming:
    """A name that gives way waits in ``chosen_name``. One that an admin gave never does."""

    def __init__(self, database: Database, standings: Standings, policy: Policies) -> None:
        """Follow ``policy``."""
        self._database = database
        self._standings = standings
        self._policy = policy

    def may_choose(self, account: Account | None) -> bool:
        """Whether somebody may go by a name of their own."""
        return not self._policy.current.made_up_names or self._standings.of(account).moderator

    def require_choice(self, account: Account | None, name: str, field: str | None = None) -> None:
        """Refuse a name that somebody may not take."""
        if not self.may_choose(account):
            raise Refusal(Code.FORBIDDEN, "Everyone goes by a made-up name on this server.")
        self._policy.require_clean(name, field=field)

    def granted(self, account: Account | None, wish: str) -> str | None:
        """A name for a seat or a line, or None if they may choose none. Refuses a blocked one."""
        if not self.may_choose(account):
            return None
        if not (self.stands(wish) or (account and account.name == wish)):
            self._policy.require_clean(wish)
        return wish

    def stands(self, name: str) -> bool:
        """Whether a name that was typed earlier, by no matter whom, may still be shown."""
        if is_made_up(name):
            return not self._is_avoidable(name)
        return not (self._policy.current.made_up_names or self._policy.words.finds(name))

    def shown(self, name: str) -> str:
        """A typed name if it stands, or else a made-up one that is always the same for it."""
        return name if self.stands(name) else nickname_for(name, self._animals())

    def name_new(self, session: Session, row: AccountRow, wish: str | None) -> None:
        """Name an account that is about to be stored."""
        policy = self._policy.current
        if policy.made_up_names or (policy.blocked_words and not wish):
            row.name, row.chosen_name = next(self._unused(session, 1)), wish
        else:
            self._policy.require_clean(wish or "", field="name")
            row.name = wish or nickname()

    def review(self, account_ids: Collection[int]) -> list[Account]:
        """Bring some accounts' names in line. Gives those that have another one to show."""
        batches = chunks(sorted(account_ids), _REVIEWED_AT_ONCE)
        return [account for batch in batches for account in self._review(batch)]

    def _review(self, account_ids: Collection[int]) -> list[Account]:
        standings = self._standings.of_all(account_ids)
        query = select(AccountRow).where(
            AccountRow.id.in_(account_ids), ~AccountRow.is_erased, ~AccountRow.is_name_given
        )
        with self._database.writing("names") as session:
            locking = query.order_by(AccountRow.id).with_for_update(key_share=True)
            rows = session.scalars(locking).all()
            before = {row.id: row.name for row in rows}
            self._settle(session, rows, {each for each in before if standings[each].moderator})
        return [Account(row.id, row.name) for row in rows if row.name != before[row.id]]

    def _settle(self, session: Session, rows: Sequence[AccountRow], free: set[int]) -> None:
        is_strict, words = self._policy.current.made_up_names, self._policy.words
        holders = _first_holders(session, rows) if is_strict else {}
        nameless = []
        for row in rows:
            wish, is_free = row.chosen_name or row.own_name, not is_strict or row.id in free
            if is_free and not words.finds(wish):
                row.go_by(wish)
            elif not (
                is_made_up(row.own_name)
                and self.stands(row.own_name)
                and holders.get(row.own_name, row.id) == row.id
            ):
                nameless.append(row)
        for row, name in zip(nameless, self._unused(session, len(nameless)), strict=False):
            row.go_by(name, in_place_of=row.chosen_name or row.own_name)

    def _unused(self, session: Session, count: int) -> Iterator[str]:
        """Made-up names that no account has. They get longer as the short ones run out."""
        given, kinds = set[str](), self._animals()
        for digits in _DIGITS:
            drawn = {nickname(kinds, digits) for _ in range(2 * count + _DRAWS)} - given
            drawn -= set(session.scalars(select(AccountRow.name).where(AccountRow.name.in_(drawn))))
            for name in drawn:
                if digits == _DIGITS[-1] or not self._is_avoidable(name):
                    given.add(name)
                    yield name

    def _is_avoidable(self, made_up: str) -> bool:
        """Whether a made-up name has a blocked word, and there are others that have none."""
        words = self._policy.words
        return words.finds(made_up) and not all(map(words.finds, animals()))

    def _animals(self) -> Sequence[str]:
        return [each for each in animals() if not self._policy.words.finds(each)] or animals()


def _first_holders(session: Session, rows: Sequence[AccountRow]) -> dict[str, int]:
    """Of the accounts that share each name, the oldest."""
    names = AccountRow.name.in_({row.own_name for row in rows})
    query = select(AccountRow.name, func.min(AccountRow.id)).where(names).group_by(AccountRow.name)
    return {row[0]: row[1] for row in session.execute(query)}
