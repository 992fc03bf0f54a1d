"""How a case is declared, and what all of them use."""

import asyncio
from collections.abc import Awaitable, Callable, Collection
from typing import NamedTuple

import orjson

from benchmarks.drill.clients import Json, Refused, Socket
from benchmarks.speed.neighbours.job import Step, User
from playhall.limits import MIB

MESSAGE_BYTES = 4 * MIB - 1024  # with room for an event's name and its other fields
_RETRY_SECONDS = 0.02

Prepare = Callable[[User], Awaitable[Step]]


class Case(NamedTuple):
    """``prepare`` gives the step to measure. It ``covers`` events of the AsyncAPI channel."""

    name: str
    prepare: Prepare
    channel: str = ""
    covers: Collection[str] = ()


class PatientSocket(Socket):
    """Sends an event again for as long as it is refused as too fast."""

    async def call(self, name: str, payload: object = None) -> Json:
        """See ``Socket``."""
        while True:
            try:
                return await super().call(name, payload)
            except Refused as refusal:
                if refusal.code != "RATE_LIMITED" or self.error:
                    raise
            await asyncio.sleep(_RETRY_SECONDS)


def encoded(payload: object) -> orjson.Fragment:
    """So that the load generator does not encode it at every step."""
    return orjson.Fragment(orjson.dumps(payload))


def on_each(sockets: list[Socket], event: str, payload: object = None) -> Step:
    """A step that sends the same event on all of them at once."""
    data = encoded(payload)

    async def step() -> None:
        calls = (socket.call(event, data) for socket in sockets)
        for outcome in await asyncio.gather(*calls, return_exceptions=True):
            if isinstance(outcome, BaseException):
                raise outcome

    return step


async def attempt(socket: Socket, event: str, payload: object = None) -> Json:
    """For an event that the rules may refuse. A fault of the server's is still raised."""
    try:
        return await socket.call(event, payload)
    except Refused as refusal:
        if socket.error or refusal.code in {"INTERNAL", "UNAVAILABLE", "UNKNOWN_EVENT"}:
            raise
        return {}
