"""Accounts, and the ways to present one."""

from typing import Any

from tests.harness.servers import Server


def new_account(server: Server, name: str | None = None) -> dict[str, Any]:
    response = server.request("POST", "/api/accounts", json={"name": name} if name else {})
    assert response.status_code == 201, response.text
    return response.json()


def bearer(credential: str) -> dict[str, str]:
    return {"Authorization": f"Bearer {credential}"}


def cookie(uuid: str, origin: str) -> dict[str, str]:
    """The headers that a page at `origin` would send."""
    return {"Cookie": f"playhall_account={uuid}", "Origin": origin}
