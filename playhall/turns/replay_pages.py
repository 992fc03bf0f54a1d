"""Shows some stored steps as one viewer saw them. It does no I/O, so a worker can run it."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple

import msgspec
import orjson

from playhall.turns import packing
from playhall.turns import record as records
from playhall.turns.changed_steps import ChangedSteps, LoggedSteps
from playhall.turns.model import Event, Json, TurnGame
from playhall.turns.packing import Packed
from playhall.turns.snapshots import Snapshot

# A page ends once it has unpacked or made this much, which bounds its time and its memory.
_MOST_UNPACKED_BYTES = 16 * 1024 * 1024
_MOST_MADE_BYTES = 512 * 1024
_LITTLE_BYTES = 16 * 1024


class Page(NamedTuple):
    """``steps`` is the JSON of ``length`` steps, between commas. ``seat`` is the viewer's first."""

    steps: bytes
    length: int
    seat: int | None


@dataclass(frozen=True)
class PageJob:
    """``lead_in`` unpacks to the step before the page. ``steps`` are records, with their events."""

    game: TurnGame[Any]
    account_id: int | None
    lead_in: list[Packed]
    steps: list[tuple[Packed, str]]
    as_changes: bool

    @property
    def is_little(self) -> bool:
        """Whether it would take less than handing it to a worker may."""
        run = [*self.lead_in, *(packed for packed, _ in self.steps)]
        if any(packed.distance for packed in run):
            return False
        return sum(len(packed.record) for packed in run) <= _LITTLE_BYTES

    def __call__(self) -> Page | Exception:
        """A page with one step at least, or the reason that they cannot be read."""
        try:
            return self._page()
        except (*packing.UNREADABLE, msgspec.DecodeError) as error:
            return error

    def _page(self) -> Page:
        made, seats, size = [], [], 0
        for seat, step in self._shown():
            seats.append(seat)
            made.append(step)
            if (size := size + len(step)) >= _MOST_MADE_BYTES:
                break
        return Page(b",".join(made), len(made), next((s for s in seats if s is not None), None))

    def _shown(self) -> Iterator[tuple[int | None, bytes]]:
        base, unpacked, show = packing.unpack_last(self.lead_in), 0, self._seen
        if self.as_changes:
            log, version = self.game.log, self.game.version
            show = (LoggedSteps(show, log, version) if log else ChangedSteps(show)).next
            if base:
                show(base)
        for packed, stored_events in self.steps:
            base = packing.unpack(packed, base)
            seat, seen = show(base)
            events = [
                {"name": event.name, "data": event.data}
                for event in msgspec.json.decode(stored_events, type=list[Event])
                if seat in event.to
            ]
            yield seat, orjson.dumps(seen | {"events": events})
            if (unpacked := unpacked + len(base)) >= _MOST_UNPACKED_BYTES:
                return

    def _seen(self, saved: bytes) -> tuple[int | None, Json]:
        snapshot = Snapshot(self.game, records.decode(self.game, saved))
        record, own = snapshot.record, self.account_id
        # Looked up at each step: a seat that its holder leaves may pass to somebody else.
        seat = next((each.number for each in record.seats if own and each.account_id == own), None)
        return seat, {
            "at": round((record.at + record.lag) * 1000),
            "seats": [each.shown() for each in record.seats],
            "phase": snapshot.status.phase,
            "view": orjson.Fragment(snapshot.view_json(seat)),
        }
