"""The addresses to give to players."""

import ipaddress

import ifaddr

# The key in an app's config for the host that its server was given.
LISTENING_ON = "PLAYHALL_LISTENING_ON"
EVERY_INTERFACE = {"0.0.0.0", "::", ""}  # noqa: S104


def addresses(host: str, port: int) -> list[tuple[str, str]]:
    """Labelled URLs of a server that listens on ``host``."""
    if host not in EVERY_INTERFACE:
        return [("Playhall is open at", _url(host, port))]
    lan = [("On your network (LAN):", _url(address, port)) for address in lan_addresses()]
    return [("Playhall is open at", _url("127.0.0.1", port)), *lan]


def lan_addresses() -> list[str]:
    """This machine's IPv4 addresses that another could reach."""
    found = [
        ipaddress.IPv4Address(address.ip)
        for adapter in ifaddr.get_adapters()
        for address in adapter.ips
        if address.is_IPv4
    ]
    # A link-local address is a last resort: it means that no router answered.
    found.sort(key=lambda address: address.is_link_local)
    return [str(address) for address in found if not address.is_loopback]


def _url(host: str, port: int) -> str:
    return f"http://[{host}]:{port}/" if ":" in host else f"http://{host}:{port}/"
