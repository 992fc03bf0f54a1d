"""Programs that run inside the server, with the same events and handlers as a remote one."""

import math
from collections import deque
from collections.abc import Callable, Hashable, Mapping, Sequence
from contextlib import AbstractContextManager, ExitStack
from functools import partial
from typing import Any

import orjson

from playhall.hall import Hall
from playhall.kit import Answer, Connection, Deferred
from playhall.languages import ENGLISH
from playhall.rates import TokenBucket
from playhall.refusals import as_refusal
from playhall.schemas import read_own_json
from playhall.sdk import Program, Surface
from playhall.slices import sliced
from playhall.sockets import Packet, SendAll, read_event
from playhall.tokens import new_id

_RETRY_SECONDS = 1

# Takes an event's name and payload.
Handle = Callable[[str, object], Answer | Deferred]
# Keeps a connection, with this ``auth``, in its room for as long as the program runs.
Enter = Callable[[Connection, Mapping[str, Any]], AbstractContextManager[Handle]]


class _EmbeddedHost:
    """One program in one room. It is its own connection's ``Transport``."""

    def __init__(
        self, hall: Hall, surface: Surface, program: Program, wake: Callable[[], None]
    ) -> None:
        sid, now = new_id(), hall.tasks.now
        self.connection = Connection(
            sid=sid,
            account=None,
            address="",
            query={},
            language=ENGLISH,
            bucket=TokenBucket(1, math.inf, now),
            guest_name=str(program.title),
            transport=self,
            namespace=surface.namespace,
            eio_sid=sid,
        )
        self.in_room = ExitStack()
        self.inbox: deque[Packet] = deque()
        self._received_bytes = self._read_bytes = 0
        self.due_at = math.inf
        self.is_running = False
        self._now = now
        self._wake = wake
        self._runner = surface.runner(program, self._call, now, hall.server.catalogs)

    def start(self, enter: Enter) -> None:
        self._runner.connected(self.connection.sid)
        self._handle = self.in_room.enter_context(
            enter(self.connection, self._runner.program.auth())
        )
        self.step()  # so that the game is set up before it is seen

    def step(self) -> None:
        self.due_at = self._now() + _RETRY_SECONDS  # should this fail
        for _ in sliced(range(len(self.inbox)), 8):
            packet = self.inbox.popleft()
            self._read_bytes += len(packet.wire)
            self._runner.receive(*read_event(packet))
        delay = self._runner.step()
        self.due_at = math.inf if delay is None else self._now() + delay

    def send(self, eio_sid: str, packet: Packet, more: bool = False) -> bool:
        self._received_bytes += len(packet.wire)
        self.inbox.append(packet)
        self._wake()
        return False

    def sender_for(self, eio_sids: Sequence[str]) -> SendAll:
        return lambda packet: {eio_sid for eio_sid in eio_sids if self.send(eio_sid, packet)}

    def batch_reads(self, eio_sid: str, is_batched: bool) -> None:
        pass

    def backlog(self, eio_sid: str) -> int:
        return self._received_bytes - self._read_bytes

    def disconnect(self, sid: str, namespace: str) -> None:
        """Only a deleted room does this, and its program is stopped."""

    def _call(self, event: str, payload: object) -> Mapping[str, Any]:
        try:
            # Through JSON, so that a class which works here works over a socket too.
            answer = self._handle(event, read_own_json(orjson.dumps(payload)))
            answer = answer.result() if isinstance(answer, Deferred) else answer
        except Exception as error:  # noqa: BLE001
            refusal = as_refusal(error, "A built-in host's event")
            return {"ok": False, "error": {"code": refusal.code, "message": refusal.message}}
        return {"ok": True, **(answer or {})}


class EmbeddedHosts:
    """One surface's. Each step is a task of its own, so one that waits or fails stops no other."""

    def __init__(self, hall: Hall, surface: Surface) -> None:
        """Start with none."""
        self._hall = hall
        self._surface = surface
        self._wake = hall.tasks.loop(self._run_due)
        self._hosts: dict[Hashable, _EmbeddedHost] = {}

    def __contains__(self, key: Hashable) -> bool:
        """Whether a room's program is running."""
        return key in self._hosts

    def start(self, key: Hashable, program: type[Program], enter: Enter) -> None:
        """Run a program. One key's starts and stops must come one at a time."""
        host = _EmbeddedHost(self._hall, self._surface, program(), self._wake)
        try:
            host.start(enter)
        except Exception as error:  # noqa: BLE001
            as_refusal(error, f"Starting the host {program.title}")
            host.in_room.close()
        else:
            self._hosts[key] = host
            self._wake()

    def stop(self, key: Hashable) -> None:
        """Take a room's program out of it, if it has one."""
        if host := self._hosts.pop(key, None):
            host.in_room.close()

    def _run_due(self) -> float | None:
        now, soonest = self._hall.tasks.now(), math.inf
        for key, host in list(self._hosts.items()):
            if host.is_running:
                continue
            if host.inbox or host.due_at <= now:
                host.is_running = True
                self._hall.tasks.after(0, partial(self._step, key, host))
            else:
                soonest = min(soonest, host.due_at)
        return None if soonest == math.inf else soonest - now

    def _step(self, key: Hashable, host: _EmbeddedHost) -> None:
        try:
            if self._hosts.get(key) is host:
                host.step()
        finally:
            host.is_running = False
            self._wake()
