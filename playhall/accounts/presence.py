"""Which accounts are online."""

import heapq
import threading
from collections import Counter
from collections.abc import Hashable

from playhall.accounts.register import Account, Accounts
from playhall.cluster.bus import Bus, Shared

MOST_LISTED = 200


class Presence:
    """An account is online while it has any connection, to any process."""

    def __init__(self, accounts: Accounts, bus: Bus) -> None:
        """Start with nobody."""
        self._owners: dict[Hashable, int] = {}
        self._tabs: Counter[int] = Counter()
        self._online: dict[int, Account] = {}
        self._lock = threading.Lock()
        self._shared: Shared[Account] = Shared(bus, "online", Account, self._follow)
        accounts.on_rename.append(self._rename)

    @property
    def count(self) -> int:
        """How many accounts are online."""
        return len(self._online)

    def arrive(self, connection: Hashable, account: Account | None) -> None:
        """Count a connection for ``account``, and no longer for whoever had it before."""
        self._shared.put(str(id(connection)), account)
        self._follow(connection, None, account)

    def depart(self, connection: Hashable) -> None:
        """Stop counting a connection."""
        self.arrive(connection, None)

    def roll(self) -> dict[str, object]:
        """The count, and the first accounts by name."""
        with self._lock:
            online = list(self._online.values())
        first = heapq.nsmallest(MOST_LISTED, online, key=lambda a: (a.name.casefold(), a.id))
        return {"count": len(online), "accounts": first}

    def _follow(self, connection: Hashable, _before: object, account: Account | None) -> None:
        with self._lock:
            self._forget(connection)
            if account:
                self._owners[connection] = account.id
                self._tabs[account.id] += 1
                self._online.setdefault(account.id, account)

    def _forget(self, connection: Hashable) -> None:
        if (account_id := self._owners.pop(connection, None)) is not None:
            self._tabs[account_id] -= 1
            if not self._tabs[account_id]:
                del self._tabs[account_id], self._online[account_id]

    def _rename(self, account: Account) -> None:
        with self._lock:
            if account.id in self._online:
                self._online[account.id] = account
