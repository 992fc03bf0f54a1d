"""Keeps this process's copy of a canvas in step with its log."""

import contextlib
import itertools
import threading
import time
from collections import deque
from collections.abc import Callable
from typing import Protocol

import msgspec

from pixelsmash.live.operations import Crawl, Operation
from pixelsmash.views.state import Json
from playhall.kit import Deferred
from playhall.refusals import Refusal, Unavailable, as_refusal
from playhall.slices import sliced
from playhall.storage import Log
from playhall.tokens import new_id

_RETRY_SECONDS = 0.5
_POLL_SECONDS = 0.02
_SAVES_UNTRIMMED = 5  # so that a reader which is a little behind need not reload
_NOTHING = Crawl(-1)


class Copy(Protocol):
    """What a log is applied to."""

    is_leader: bool
    closed: bool

    @property
    def position(self) -> int:
        """The number of the last entry that it has."""

    def apply(self, operation: Operation, position: int) -> Json:
        """Apply the next entry. Its position counts even if this raises."""


_Posted = tuple[str, Operation, bytes]  # its token, itself, and its entry


class Replica:
    """The only way into a canvas: an operation is stored, and then applied in the log's order.

    ``queue`` holds those that wait to be stored, and ``logged_bytes`` counts those applied.
    """

    _encoder = msgspec.msgpack.Encoder()
    _decoder = msgspec.msgpack.Decoder(tuple[str, Operation])

    def __init__(self, copy: Copy, log: Log, reload: Callable[[], None]) -> None:
        """``reload`` replaces ``copy`` with the latest checkpoint."""
        self.log = log
        self.queue: deque[_Posted] = deque()
        self.logged_bytes = 0
        self._copy = copy
        self._reload = reload
        self._tokens = map(f"{new_id()[:12]}{{:x}}".format, itertools.count())
        self._answers: dict[str, Deferred] = {}
        self._appending = threading.Lock()
        self._applying = threading.Lock()
        self._gap: int | None = None
        self._saved: deque[int] = deque(maxlen=_SAVES_UNTRIMMED)

    def post(self, operation: Operation) -> Deferred:
        """Queue an operation for the next ``flush``."""
        if self._has_lost_lead:
            raise Unavailable
        token = next(self._tokens)
        data = self._encoder.encode((token, operation))
        answer = self._answers[token] = Deferred(self.flush)
        self.queue.append((token, operation, data))
        return answer

    def flush(self) -> None:
        """Store the queue in one append, apply it, and resolve its answers."""
        with self._appending:
            posted = [self.queue.popleft() for _ in range(len(self.queue))]
            refusal = None
            try:
                if posted:
                    self._append(posted)
            except Exception as error:  # noqa: BLE001
                refusal = as_refusal(error, "Appending to a canvas's log")
            with self._applying:
                for token, _, _ in posted:
                    if answer := self._answers.pop(token, None):
                        answer.resolve(refusal or Unavailable())

    def replay(self) -> None:
        """Apply what has happened since the checkpoint."""
        last = self.log.last()
        while self._copy.position < last and (self._read(wait=False) or self._reload_for(last)):
            time.sleep(0)

    def follow(self) -> None:
        """Apply other processes' entries as they come, until the copy closes."""
        while not self._copy.closed:
            try:
                if not self._read(wait=True):
                    self._check_end()
            except Exception as error:  # noqa: BLE001
                as_refusal(error, "Reading a canvas's log")
                time.sleep(_RETRY_SECONDS)

    def catch_up(self) -> None:
        """Apply all that any process has acknowledged, so that a read shows it."""
        if self.log.is_shared:
            with contextlib.suppress(Unavailable):
                self._read_up_to(self.log.last())

    def trim(self, saved_position: int, *, is_final: bool = False) -> None:
        """Shorten the log behind a checkpoint."""
        self._saved.append(saved_position)
        is_final |= not self.log.is_shared  # it has no other reader
        if is_final or len(self._saved) == _SAVES_UNTRIMMED:
            with contextlib.suppress(Unavailable):
                self.log.trim(saved_position if is_final else self._saved[0])

    @property
    def _has_lost_lead(self) -> bool:
        """After a pause, until the next election. Its embedded host must not act meanwhile."""
        return not self.log.is_leading and self._copy.is_leader and not self._copy.closed

    def _append(self, posted: list[_Posted]) -> None:
        copy = self._copy
        first = self.log.append([data for _, _, data in posted], copy.position)
        with self._applying:
            if first == copy.position + 1:  # nobody else wrote, so there is nothing to read
                for number, (token, operation, data) in enumerate(sliced(posted), first):
                    self._apply(number, token, operation, len(data))
        self._read_up_to(first + len(posted) - 1)

    def _read_up_to(self, position: int) -> None:
        while self._copy.position < position and self._read(wait=False):
            pass

    def _check_end(self) -> None:
        """When all is quiet: a gap at the log's end has no later entry to show it."""
        position, last = self._copy.position, self.log.last()
        if last < position and not self._copy.closed:
            self.log.append([self._encoder.encode(("", _NOTHING))], position)  # the numbers jump
        elif last > position and not self._read(wait=False):
            self._reload_for(last)

    def _reload_for(self, position: int) -> bool:
        with self._applying:
            return self._copy.position >= position or self._skip_gap(position)

    def _skip_gap(self, up_to: int) -> bool:
        """Reload to get past a gap. False if that was tried: the entries are gone for everyone."""
        if self._gap == up_to:
            return False
        self._reload()
        self._gap = up_to
        return True

    def _read(self, *, wait: bool) -> bool:
        copy = self._copy
        entries = self.log.read(copy.position, wait=wait)
        while self._has_lost_lead:
            if not wait:  # the caller may be the very task that holds elections
                raise Unavailable
            time.sleep(_POLL_SECONDS)
        with self._applying:
            for number, data in entries:
                if number > copy.position + 1 and self._skip_gap(number - 1):
                    break
                if number > copy.position:
                    self._apply(number, *self._decode(data), len(data))
        return bool(entries)

    def _decode(self, data: bytes) -> tuple[str, Operation]:
        try:
            return self._decoder.decode(data)
        except msgspec.DecodeError as error:
            as_refusal(error, "Decoding an entry of a canvas's log")
            return "", _NOTHING

    def _apply(self, number: int, token: str, operation: Operation, size: int) -> None:
        outcome: Json | Refusal
        try:
            outcome = self._copy.apply(operation, number)
        except Exception as error:  # noqa: BLE001
            outcome = as_refusal(error, "An operation on a canvas")  # alike on every copy
        self.logged_bytes += size
        if answer := self._answers.pop(token, None):
            answer.resolve(outcome)
