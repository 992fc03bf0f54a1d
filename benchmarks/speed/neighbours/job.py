"""How a heavy job is declared. Each module in ``jobs/`` has a list of them, named ``JOBS``."""

import contextlib
from collections.abc import Awaitable, Callable, Mapping
from contextlib import ExitStack
from dataclasses import dataclass, field

import orjson

from benchmarks.drill.clients import Json, Refused, Socket, fetch, rest
from benchmarks.speed.processes import LoadError, Server
from benchmarks.speed.windows import Bench

Step = Callable[[], Awaitable[object]]


@dataclass(frozen=True)
class User:
    """One account on a new server. Whatever is put on ``stack`` is closed after the job."""

    bench: Bench
    server: Server
    stack: ExitStack
    uuid: str

    @property
    def port(self) -> int:
        """The server's, on the loopback."""
        return self.server.port

    def scaled(self, count: int) -> int:
        """A size, shrunk by ``--scale``."""
        return self.bench.scaled(count)

    async def rest(self, path: str, body: Json | None = None) -> Json:
        """GET, or with a body POST, and give the answer."""
        return await rest(self.port, path, body, self.uuid)

    async def request(self, method: str, path: str, body: Json | bytes = b"") -> bytes:
        """Give the answer unread. Encode a large body once, outside the step."""
        data = body if isinstance(body, bytes) else orjson.dumps(body)
        return (await fetch(self.port, method, path, data, self.uuid)).accepted()

    async def connect(self, namespace: str, **query: str) -> Socket:
        """A Socket.IO connection that lasts as long as the job."""
        socket = await Socket.connect(self.port, namespace, {"uuid": self.uuid}, **query)
        return self.stack.enter_context(contextlib.closing(socket))


@dataclass(frozen=True)
class Job:
    """``prepare`` is not timed, and gives the step, which is repeated without rest.

    ``at_once`` steps run side by side. One that is refused as ``RATE_LIMITED`` is soon tried again,
    and any other refusal fails the job. ``settings`` and ``plugins`` may only make the preparing
    quicker. A job that is not ``by_default`` runs when ``--jobs`` names it, its module or ``all``.
    One whose heaviest part comes only once in a ``period`` of seconds is measured over that long.
    """

    name: str
    prepare: Callable[[User], Awaitable[Step]]
    at_once: int = 1
    by_default: bool = True
    settings: Mapping[str, str] = field(default_factory=dict)
    plugins: tuple[str, ...] = ()
    period: float = 0


async def refused(code: str, attempt: Awaitable[object]) -> None:
    """For a step whose input must be refused, with this code."""
    try:
        await attempt
    except Refused as refusal:
        if refusal.code != code:
            raise
    else:
        raise LoadError(f"The server took what it should refuse as {code}.")
