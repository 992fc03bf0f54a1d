"""One address's share of a server-wide limit: it gets more while it holds no more than is free.

So a school behind one address can have half of an idle server, and whoever takes all that they can
leaves as much again for the others.
"""

import functools
import ipaddress
import threading
from collections import Counter
from collections.abc import Hashable

_IPV6_SUBSCRIBER_BITS = 64


@functools.lru_cache(256)  # one arrival asks five times
def network_of(address: str | None) -> str:
    """What counts as one address. An IPv6 subscriber has a whole /64 to choose from."""
    try:
        ip = ipaddress.ip_address(address or "")
    except ValueError:
        return ""  # a Unix socket, or a proxy that did not say
    if isinstance(ip, ipaddress.IPv4Address):
        return str(ip)
    return str(ip.ipv4_mapped or ipaddress.IPv6Network((int(ip), _IPV6_SUBSCRIBER_BITS), False))


def is_within_share(held: int, wanted: int, free: int) -> bool:
    """Whether an address that has ``held`` may take ``wanted`` of the ``free`` that remain."""
    return max(held, wanted) <= free


class Quota:
    """Counts what is open at once, such as sockets, within each share. Any thread may call it."""

    def __init__(self, most: int) -> None:
        """Have room for ``most``."""
        self._most = most
        self._networks: dict[Hashable, str] = {}
        self._counts: Counter[str] = Counter()
        self._lock = threading.Lock()

    def take(self, holder: Hashable, address: str | None) -> bool:
        """Count ``holder`` against ``address`` alone. If False, it is counted against nobody."""
        network = network_of(address)
        with self._lock:
            # What it was given it keeps, though the share has shrunk since.
            if self._networks.get(holder) == network:
                return True
            self._forget(holder)
            if not is_within_share(self._counts[network], 1, self._most - len(self._networks)):
                return False
            self._networks[holder] = network
            self._counts[network] += 1
            return True

    def release(self, holder: Hashable) -> None:
        """Stop counting ``holder``, if it was counted."""
        with self._lock:
            self._forget(holder)

    def _forget(self, holder: Hashable) -> None:
        if (network := self._networks.pop(holder, None)) is not None:
            self._counts[network] -= 1
            if not self._counts[network]:
                del self._counts[network]
