"""The messages waiting for one client, with a bound."""

import threading
from collections import deque
from typing import Generic, TypeVar

Message = TypeVar("Message", bound=str | bytes)

_BATCH_BYTES = 64 * 1024


class Backlog(Generic[Message]):
    """Any thread may put, and never waits. One thread takes."""

    def __init__(self, capacity: int) -> None:
        """Hold ``capacity`` bytes, besides the largest message: one snapshot always fits."""
        self._capacity = capacity
        self._messages: deque[tuple[Message, int]] = deque()
        self._size = self._largest = 0
        self._closed = False
        self._changed = threading.Condition(threading.Lock())

    def put(self, message: Message) -> bool:
        """Add a message, unless closed. False means an overflow, which empties and closes."""
        size = len(message.encode() if isinstance(message, str) else message)
        with self._changed:
            if self._closed:
                return True
            self._messages.append((message, size))
            self._size += size
            self._largest = max(self._largest, size)
            if self._size - self._largest > self._capacity:
                self._messages.clear()
                self._closed = True
            self._changed.notify()
            return not self._closed

    def take(self, timeout: float) -> list[Message] | None:
        """The oldest messages, or none if ``timeout`` passes first. None is the end."""
        with self._changed:
            self._changed.wait_for(lambda: self._messages or self._closed, timeout)
            if self._closed and not self._messages:
                return None
            batch: list[Message] = []
            floor = self._size - _BATCH_BYTES
            while self._messages and self._size > floor:
                message, size = self._messages.popleft()
                batch.append(message)
                self._size -= size
            if not self._messages:
                self._largest = 0
            return batch

    def close(self) -> None:
        """Accept no more. What is waiting can still be taken."""
        with self._changed:
            self._closed = True
            self._changed.notify()
