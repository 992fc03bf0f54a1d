"""A canvas on a real server, as an outside client knows it."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from tests.harness.clients import Client
from tests.harness.servers import Server

BLANK = {"color": 0, "owner": None, "status": ""}


def pixel(x: Any, y: Any, color: Any, **state: Any) -> dict[str, Any]:
    return {"x": x, "y": y, "state": {"color": color, **state}}


def worm(x: Any, y: Any, *steps: tuple[Any, Any, Any]) -> dict[str, Any]:
    payload = [{"x": dx, "y": dy, "color": color} for dx, dy, color in steps]
    return {"x": x, "y": y, "payload": payload}


def colors_of(state: dict[str, Any]) -> list[list[int]]:
    return [[cell["state"]["color"] for cell in row] for row in state["pixels"]]


def paint(client: Client, *pixels: dict[str, Any]) -> int:
    """Write the pixels, and return the `seq` that includes them."""
    answer = client.call("set-pixel", list(pixels))
    assert answer["ok"], answer
    return answer["seq"]


def state_at(client: Client, seq: int) -> dict[str, Any]:
    return client.take("game-state", lambda state: state["seq"] >= seq)


def writes_seen(client: Client) -> list[dict[str, Any]]:
    return [write for frame in client.received("set-pixel") for write in frame]


@dataclass(frozen=True)
class Canvas:
    server: Server
    id: str
    host_token: str

    @classmethod
    def create(cls, server: Server, headers: dict[str, str] | None = None, **options) -> "Canvas":
        body = {"width": 4, "height": 3, **options}
        response = server.request("POST", "/game/", json=body, headers=headers)
        assert response.status_code == 201, response.text
        return cls(server, response.json()["id"], response.json()["hostToken"])

    @property
    def path(self) -> str:
        return f"/game/{self.id}"

    def state(self) -> dict[str, Any]:
        response = self.server.request("GET", self.path)
        assert response.status_code == 200, response.text
        return response.json()

    def listing(self) -> dict[str, Any] | None:
        entries = self.server.request("GET", "/game/").json()
        return next((entry for entry in entries if entry["id"] == self.id), None)

    def join(
        self, connect: Callable[..., Client], *, delta=False, host=False, **options: Any
    ) -> Client:
        """Connect, and take the first state, which comes unasked."""
        query = {"gameId": self.id, **({"sync": "delta"} if delta else {})}
        if host:
            options["auth"] = {"hostToken": self.host_token}
        client = connect(query=query, **options)
        client.take("canvas-snapshot" if delta else "game-state")
        return client
