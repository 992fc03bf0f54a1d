"""npm's STOMP clients, in one long-lived Node process, recording all that arrives."""

import itertools
import json
import subprocess
import threading
from collections import defaultdict
from pathlib import Path
from queue import Empty, SimpleQueue
from typing import Any

from tests.harness.programs import require_program
from tests.harness.waiting import PATIENCE

LIBRARIES = {"stomp-websocket": "1.1", "stompjs": "1.2"}  # and the version that each agrees
SOCKJS_TRANSPORTS = ["websocket", "xhr-streaming", "xhr-polling", "eventsource"]
TRANSPORTS = [*SOCKJS_TRANSPORTS, "plain"]


class StompBridge:
    def __init__(self) -> None:
        self.clients: list[StompClient] = []
        self._process = subprocess.Popen(
            [require_program("node"), Path(__file__).with_name("stomp_bridge.js")],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
        )
        threading.Thread(target=self._deliver, daemon=True).start()

    def send(self, command: str, client_number: int, details: Any) -> None:
        self._process.stdin.write(json.dumps([command, client_number, details]).encode() + b"\n")
        self._process.stdin.flush()

    def close(self) -> None:
        self._process.stdin.close()
        assert self._process.wait(PATIENCE) == 0

    def _deliver(self) -> None:
        with self._process.stdout as lines:
            for line in lines:
                client_number, name, payload = json.loads(line)
                self.clients[client_number].record(name, payload)


class StompClient:
    """Events are `connect`, `receipt`, `error`, `close`, and the destinations subscribed to."""

    def __init__(self, bridge: StompBridge, **options: Any) -> None:
        self.events: list[tuple[str, Any]] = []
        self._untaken: dict[str, SimpleQueue] = defaultdict(SimpleQueue)
        self._lock = threading.Lock()
        self._receipts = itertools.count()
        self._bridge = bridge
        self._number = len(bridge.clients)
        bridge.clients.append(self)
        bridge.send("open", self._number, options)

    def call(self, method: str, *arguments: Any) -> None:
        self._bridge.send(method, self._number, arguments)

    def subscribe(self, *destinations: str) -> None:
        """Subscribe, and wait for the receipts."""
        self._confirm([("subscribe", destination) for destination in destinations])

    def send(self, destination: str, *bodies: Any) -> None:
        """Send each body without waiting, then wait for the receipts."""
        self._confirm([("send", destination, json.dumps(b, ensure_ascii=False)) for b in bodies])

    def take(self, name: str) -> Any:
        """Wait for the next `name` event."""
        __tracebackhide__ = True
        try:
            return self._queue(name).get(timeout=PATIENCE)
        except Empty:
            raise AssertionError(f"No {name!r} came after {str(self.events)[-1500:]}") from None

    def received(self, name: str) -> list[Any]:
        return [payload for event, payload in self.events if event == name]

    def record(self, name: str, payload: Any) -> None:
        self.events.append((name, payload))
        self._queue(name).put(payload)

    def close(self) -> None:
        if not self.received("close"):
            self.call("disconnect")
            self.take("close")

    def _queue(self, name: str) -> SimpleQueue:
        with self._lock:
            return self._untaken[name]

    def _confirm(self, calls: list[tuple[str, ...]]) -> None:
        receipts = [f"r{next(self._receipts)}" for _ in calls]
        for call, receipt in zip(calls, receipts, strict=True):
            self.call(*call, receipt)
        assert [self.take("receipt") for _ in receipts] == receipts
