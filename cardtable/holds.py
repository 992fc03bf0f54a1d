"""Who is dragging which card. It passes too quickly to be stored."""

import threading
from collections.abc import Callable
from dataclasses import dataclass

from cardtable.game.play import held_by_another
from cardtable.rules.things import Guid
from playhall.cluster.bus import Bus
from playhall.tasks import Tasks

HOLD_SECONDS = 5


@dataclass
class _Hold:
    card: Guid
    until: float


class Holds:
    """One card for each seat. ``lapsed`` is told of a room and a seat that has held on too long."""

    def __init__(self, tasks: Tasks, bus: Bus, lapsed: Callable[[str, int], None]) -> None:
        """Start with none. Each process times every hold, in case the holder's own dies."""
        self._tell = bus.topic("card-hold", tuple[str, int, str | None], self._hear)
        self._tasks = tasks
        self._lapsed = lapsed
        self._rooms: dict[str, dict[int, _Hold]] = {}
        self._lock = threading.RLock()
        self._wake = tasks.loop(self._sweep)

    def by_others(self, room_id: str, seat: int) -> frozenset[Guid]:
        """The true Guids of the cards that a seat must leave alone."""
        with self._lock:
            holds = self._rooms.get(room_id, {})
            return frozenset(hold.card for holder, hold in holds.items() if holder != seat)

    def take(self, room_id: str, seat: int, card: Guid) -> None:
        """Hold a card for a while longer, unless somebody else has it."""
        with self._lock:
            if card in self.by_others(room_id, seat):
                raise held_by_another()
            self._tell((room_id, seat, card))
            self._hold(room_id, seat, card)

    def release(self, room_id: str, seat: int) -> bool:
        """Let go. True if the seat held anything."""
        if was_held := self._let_go(room_id, seat):
            self._tell((room_id, seat, None))
        return was_held

    def _hear(self, news: tuple[str, int, Guid | None]) -> None:
        room_id, seat, card = news
        if card:
            self._hold(room_id, seat, card)
        else:
            self._let_go(room_id, seat)

    def _hold(self, room_id: str, seat: int, card: Guid) -> None:
        with self._lock:
            was_idle = not self._rooms
            hold = _Hold(card, self._tasks.now() + HOLD_SECONDS)
            self._rooms.setdefault(room_id, {})[seat] = hold
        if was_idle:
            self._wake()

    def _let_go(self, room_id: str, seat: int) -> bool:
        with self._lock:
            holds = self._rooms.get(room_id, {})
            held = holds.pop(seat, None)
            if not holds:
                self._rooms.pop(room_id, None)
        return held is not None

    def _sweep(self) -> float | None:
        with self._lock:
            now = self._tasks.now()
            ends = [
                (hold.until, room_id, seat)
                for room_id, holds in self._rooms.items()
                for seat, hold in holds.items()
            ]
        for until, room_id, seat in ends:
            if until <= now and self._let_go(room_id, seat):
                self._lapsed(room_id, seat)
        return max(min(ends)[0] - now, 0) if ends else None
