"""How a process tells the others what it has done."""

import threading
from collections.abc import Callable
from typing import Any, Generic, TypeVar

from playhall.tokens import new_id

T = TypeVar("T")


class Bus:
    """The bus of a process that has no others. ``node`` names this process, for this run.

    ``on_lost`` is told of a node that has stopped. ``on_roll_call`` is called when some node may
    have missed messages.
    """

    is_shared = False

    def __init__(self) -> None:
        """Start with no listeners."""
        self.node = new_id()
        self.on_lost: list[Callable[[str], None]] = []
        self.on_roll_call: list[Callable[[], None]] = []

    def topic(self, name: str, kind: Any, hear: Callable[[T], object]) -> Callable[[T], None]:
        """Give the function that has every other process ``hear`` a message of the type ``kind``.

        It never waits or fails. Each process hears another's messages in the order told.
        """
        return lambda _message: None

    def is_lost(self, node: str) -> bool:
        """Whether a process is known to have stopped."""
        return node != self.node

    def start(self) -> None:
        """Begin to talk and to listen."""

    def close(self) -> None:
        """Send what is waiting, and say goodbye."""


class Signal(list[Callable[[T], None]]):
    """Listeners that are called in every process."""

    def __init__(self, bus: Bus, name: str, kind: type[T]) -> None:
        """Start with none."""
        super().__init__()
        self._tell = bus.topic(name, kind, self._call)

    def send(self, news: T) -> None:
        """Call this process's listeners now, and the others' soon."""
        self._tell(news)
        self._call(news)

    def _call(self, news: T) -> None:
        for listener in self:
            listener(news)


class Shared(Generic[T]):
    """Keeps each process told of some things that the others hold, such as their connections.

    ``changed`` gets a key that no other thing has, the value before and the value after. What a
    process held goes when it is lost.
    """

    def __init__(
        self, bus: Bus, name: str, kind: Any, changed: Callable[[str, T | None, T | None], None]
    ) -> None:
        """``kind`` is the type of the values."""
        self._bus = bus
        self._changed = changed
        self._ours: dict[str, T] = {}
        self._theirs: dict[str, dict[str, T]] = {}
        self._lock = threading.Lock()
        message = tuple[str, bool, dict[str, kind | None]]
        self._tell = bus.topic(name, message, self._hear)
        bus.on_roll_call.append(self._tell_all)
        bus.on_lost.append(lambda node: self._hear((node, True, {})))

    def put(self, key: str, value: T | None) -> None:
        """Hold something, or with None no longer."""
        if not self._bus.is_shared:
            return
        with self._lock:
            if self._ours.pop(key, None) != value:
                self._tell((self._bus.node, False, {key: value}))
            if value is not None:
                self._ours[key] = value

    def _tell_all(self) -> None:
        with self._lock:
            self._tell((self._bus.node, True, dict(self._ours)))

    def _hear(self, message: tuple[str, bool, dict[str, T | None]]) -> None:
        node, is_all, values = message
        held = self._theirs.setdefault(node, {})
        for key, value in (dict.fromkeys(held) | values if is_all else values).items():
            before = held.pop(key, None)
            if value is not None:
                held[key] = value
            if value != before:
                self._changed(f"{node} {key}", before, value)
        if not held:
            del self._theirs[node]
