"""One interface over the Socket.IO client libraries, recording all that arrives, in order."""

import itertools
import json
import threading
from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from tests.harness.waiting import PATIENCE

# Acknowledgements are recorded among the events, so that a test can see which came first.
ACK = "<ack>"


class Event(NamedTuple):
    name: str
    args: tuple[Any, ...]

    @property
    def payload(self) -> Any:
        return self.args[-1] if self.args else None


@dataclass(frozen=True)
class Address:
    url: str
    transport: str
    namespace: str = "/"
    query: Mapping[str, str] = field(default_factory=dict)
    auth: Any = None
    headers: Mapping[str, str] = field(default_factory=dict)


class ConnectionRefused(Exception):
    """The server answered `connect_error`."""

    def __init__(self, error: Any) -> None:
        super().__init__(error)
        self.error = error


class Client(ABC):
    def __init__(self, address: Address) -> None:
        self.address = address
        self.sid = ""
        self._events: list[Event] = []
        self._arrival = threading.Condition()
        self._taken: Counter[str] = Counter()
        self._call_numbers = itertools.count(1)

    @abstractmethod
    def close(self) -> None: ...

    @abstractmethod
    def _open(self) -> None:
        """Start connecting; record `connect` with the socket id, or `connect_error`."""

    @abstractmethod
    def _emit(self, event: str, args: tuple[Any, ...], call_number: int | None) -> None: ...

    @abstractmethod
    def _emit_text(self, text: str, call_number: int) -> None: ...

    def connect(self) -> None:
        self._open()
        outcome = self._wait(lambda event: event.name.startswith("connect"), "the connection")
        if outcome.name == "connect_error":
            raise ConnectionRefused(outcome.payload)
        self.sid = outcome.payload

    def emit(self, event: str, *args: Any) -> None:
        """Send without asking for an acknowledgement."""
        self._emit(event, args, None)

    def call(self, event: str, *args: Any) -> Any:
        """Send, and return the acknowledgement."""
        return self.answer(self.ask(event, *args))

    def ask(self, event: str, *args: Any) -> int:
        """Send without waiting. The result is for `answer`."""
        number = next(self._call_numbers)
        self._emit(event, args, number)
        return number

    def answer(self, number: int) -> Any:
        found = self._wait(lambda event: event.name == ACK and event.args[0] == number, "an answer")
        return found.payload

    def call_verbatim(self, event: str, payload_text: str) -> Any:
        """`call` with names and text that the library itself would not send, such as NaN."""
        number = next(self._call_numbers)
        self._emit_text(f"[{json.dumps(event)},{payload_text}]", number)
        return self.answer(number)

    @property
    def events(self) -> list[Event]:
        with self._arrival:
            return list(self._events)

    def received(self, name: str) -> list[Any]:
        """The payloads of every `name` event so far."""
        return [event.payload for event in self.events if event.name == name]

    def take(self, name: str, where: Callable[[Any], object] = lambda _: True) -> Any:
        """Wait for the next `name` event whose payload fits `where`, passing over the others."""
        __tracebackhide__ = True

        def look() -> list[Any]:
            for payload in self.received(name)[self._taken[name] :]:
                self._taken[name] += 1
                if where(payload):
                    return [payload]
            return []

        return self._wait_for(look, repr(name))[0]

    def record(self, name: str, *args: Any) -> None:
        with self._arrival:
            self._events.append(Event(name, args))
            self._arrival.notify_all()

    def _wait(self, fits: Callable[[Event], bool], what: str) -> Event:
        return self._wait_for(lambda: next(filter(fits, reversed(self._events)), None), what)

    def _wait_for(self, look: Callable[[], Any], what: str) -> Any:
        __tracebackhide__ = True
        with self._arrival:
            if found := self._arrival.wait_for(look, PATIENCE):
                return found
        latest = "\n".join(repr(event)[:300] for event in self.events[-6:])
        raise AssertionError(f"Waited {PATIENCE:g} s for {what}. The last events were:\n{latest}")
