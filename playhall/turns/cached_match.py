"""The match of a game that has a ``copy``. It is opened from memory, and each step is an edit."""

import secrets
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from random import Random
from typing import Any, Generic, cast

import msgspec

from playhall.tasks import GameTime
from playhall.turns import edits
from playhall.turns import record as records
from playhall.turns.clock import Timeouts
from playhall.turns.edit_store import Head, Span
from playhall.turns.match import Match
from playhall.turns.model import State, TurnGame
from playhall.turns.record import Record, RulesError
from playhall.turns.snapshots import Snapshot

# Edits give way to a checkpoint once they outweigh it, or would be slow to apply one by one.
_SPARE_BYTES = 64 * 1024
_MOST_STEPS = 1_000
_decode_record = msgspec.json.Decoder(Record[None]).decode


@dataclass(frozen=True)
class Version(Generic[State]):
    """A match as one step left it. Nothing changes its ``state``.

    ``saved`` is what its row holds, and ``record`` that record with no state. With no ``span``, the
    row has its own state inside.
    """

    saved: bytes
    record: bytes
    state: State
    span: Span | None

    @classmethod
    def of_whole(cls, game: TurnGame[State], saved: bytes, whole: bytes) -> "Version[State]":
        """From a record that has its state inside."""
        record = records.decode(game, whole)
        return cls(saved, _without_state(record), record.state, None)

    @property
    def size(self) -> int:
        """The bytes that it is read from."""
        return len(self.saved) + (self.span.size if self.span else 0)

    def opened(self, state: State) -> Record[State]:
        """A fresh record around a state."""
        return _with_state(self.record, state)


class CachedMatch(Match[State]):
    """``versions`` has the one that it was opened from, and each step's. ``edits`` are to store.

    A step's ``saved`` is only a head, so its snapshot is always at hand.
    """

    def __init__(
        self,
        game: TurnGame[State],
        version: Version[State],
        timeouts: Timeouts,
        random: Random,
        time: GameTime,
    ) -> None:
        """Open a version."""
        self._copy = cast("Callable[[State], State]", game.copy)
        self.opened_from = version
        super().__init__(game, version.saved, timeouts, random, time)
        self.versions = {self.record.step: version}
        self.edits: dict[int, bytes] = {}
        self.snapshots[self.record.step] = Snapshot(game, version.opened(version.state))

    def _open(self, saved: bytes) -> Record[State]:
        return self.opened_from.opened(self._copy(self.opened_from.state))

    def _set_aside(self) -> Callable[[], Record[State]]:
        return partial(_with_state, _without_state(self.record), self._copy(self.record.state))

    def _seal_unchecked(self) -> bytes:
        saved, self.snapshots[self.record.step] = self._seal()
        return saved

    def _seal(self) -> tuple[bytes, Snapshot[State]]:
        game, step, state = self.game, self.record.step, self._copy(self.record.state)
        try:
            self.edits[step], span = self._edit(self.versions[step - 1], state, step)
        except RulesError as error:
            raise RulesError(f"{game.name}: {error}") from error
        record = _without_state(self.record)
        head = Head(span, secrets.token_hex(8), records.VERSION, game.version, msgspec.Raw(record))
        self.versions[step] = version = Version(msgspec.json.encode(head), record, state, span)
        return version.saved, Snapshot(game, version.opened(state))

    def _edit(self, last: Version[State], state: State, step: int) -> tuple[bytes, Span]:
        declared, span = self.game.state, last.span
        if span:
            edit = edits.between(last.state, state, declared)
            size = span.size + len(edit)
            if size <= 2 * span.checkpoint_size + _SPARE_BYTES and step - span.first < _MOST_STEPS:
                return edit, Span(span.first, step, span.checkpoint_size, size)
        checkpoint = edits.whole(state, declared, is_checked=span is not None)
        return checkpoint, Span(step, step, len(checkpoint), len(checkpoint))


def _without_state(record: Record[Any]) -> bytes:
    return msgspec.json.encode(replace(record, state=None))


def _with_state(encoded: bytes, state: State) -> Record[State]:
    record: Record[Any] = _decode_record(encoded)
    record.state = state
    return record
