"""What a server says of things, for comparing one with another."""

from dataclasses import replace

from tests.harness.waiting import wait_until
from tests.pixelsmash.contract.canvases import colors_of


def read(server, path):
    response = server.request("GET", path)
    assert response.ok, response.text
    return response.json()


def health(server):
    response = server.request("GET", "/healthz")
    return response.status_code, response.json()["checks"]


def state_on(server, canvas):
    return replace(canvas, server=server).state()


def agreed_colors(canvas, *servers):
    """Wait until the servers have one state of a canvas, and give its colours."""

    def agreed():
        first, *rest = (state_on(server, canvas) for server in servers)
        return all(state == first for state in rest) and first

    return colors_of(wait_until(agreed, "the servers to agree"))


def programs(state):
    """The socket ids of a canvas's hosts that are programs."""
    return [sid for sid, entry in state["players"].items() if entry.get("program")]
