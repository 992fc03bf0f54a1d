"""This process's open connections, on every transport, so that any of them can be sent away."""

import sys
import threading
from collections.abc import Callable
from dataclasses import dataclass
from wsgiref.types import WSGIEnvironment

from playhall.refusals import Refusal
from playhall.shares import network_of
from playhall.slices import User

_ACCOUNT_IDS = "playhall.account-ids"


def user_of(environ: WSGIEnvironment, namespace: str = "") -> User:
    """Whose share of the server's time a connection takes."""
    account_ids = account_ids_of(environ, namespace)
    return min(account_ids) if account_ids else address_of(environ)


def address_of(environ: WSGIEnvironment) -> str:
    """The user of a connection that has shown no account."""
    return sys.intern(network_of(environ.get("REMOTE_ADDR")))


def account_ids_of(environ: WSGIEnvironment, namespace: str = "") -> set[int]:
    """The accounts that the connection of a request has shown. Whoever learns of one adds it."""
    ids: set[int] = environ.setdefault(_ACCOUNT_IDS, {}).setdefault(namespace, set())
    return ids


@dataclass(eq=False, slots=True)
class OpenConnection:
    """``dismiss`` tells it why it must go, and ends it. A guest has no ``account_ids``."""

    account_ids: set[int]
    dismiss: Callable[[Refusal], None]


class OpenConnections:
    """``refusal_for`` says why a connection may not stay, if it may not."""

    def __init__(self) -> None:
        """Start with none, and let all stay."""
        self.refusal_for: Callable[[OpenConnection], Refusal | None] = lambda _: None
        self._open: set[OpenConnection] = set()
        self._lock = threading.Lock()

    def add(self, connection: OpenConnection) -> bool:
        """False if it is dismissed at once: the rules may have changed since it was let in."""
        with self._lock:
            self._open.add(connection)
        refusal = self.refusal_for(connection)
        if refusal:
            connection.dismiss(refusal)
        return refusal is None

    def remove(self, *connections: OpenConnection) -> None:
        """Forget some that have ended."""
        with self._lock:
            self._open.difference_update(connections)

    def all(self) -> list[OpenConnection]:
        """Those that are open now."""
        with self._lock:
            return list(self._open)
