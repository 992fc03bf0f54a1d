"""A finished round's replay, built a page at a time and away from the serving loop."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple

import orjson

from playhall.refusals import Code, Damaged, Refusal
from playhall.turns import steps
from playhall.turns.dependencies import Dependencies
from playhall.turns.model import TurnGame
from playhall.turns.replay_pages import Page, PageJob

_PAGE_STEPS = 250
_PAGE_STORED_BYTES = 256 * 1024


class Viewer(NamedTuple):
    """Who asks, and from which network. One network has one page built at a time."""

    account_id: int | None
    network: str


@dataclass(frozen=True)
class Replay:
    """``rounds`` are all of the room's that have one, and ``length`` counts this one's steps."""

    deps: Dependencies
    game: TurnGame[Any]
    room_id: str
    viewer: Viewer
    round: int
    rounds: list[int]
    length: int

    def changes_from(self, start: int) -> bytes:
        """The JSON of one page, in which each step is its changes from the one before."""
        page = self._page(start, _PAGE_STEPS, as_changes=True) if start < self.length else None
        listed = orjson.Fragment(b"[%b]" % (page.steps if page else b""))
        head = {"round": self.round, "rounds": self.rounds, "count": self.length}
        return orjson.dumps(head | {"steps": listed})

    def whole(self, if_long: Callable[[], None]) -> Iterator[bytes]:
        """The JSON of every step in full. Its first page is built now, and may be refused."""
        first = self._page(0, _PAGE_STEPS, as_changes=False)
        if first.length < self.length:
            if_long()
        return self._pieces(first)

    def _pieces(self, page: Page) -> Iterator[bytes]:
        head = orjson.dumps({"round": self.round, "rounds": self.rounds})
        yield b'%b,"steps":[%b' % (head[:-1], page.steps)
        done, seat = page.length, page.seat
        while done < self.length:
            page = self._page(done, min(2 * page.length, _PAGE_STEPS), as_changes=False)
            done, seat = done + page.length, page.seat if seat is None else seat
            yield b"," + page.steps
        yield b'],"seat":%b}' % orjson.dumps(seat)

    def _page(self, start: int, most: int, *, as_changes: bool) -> Page:
        workers = self.deps.workers
        # Computer players keep the other two thirds. The rows are read once it is this page's turn.
        shares = {"replays": max(workers.most // 3, 1), f"replays {self.viewer.network}": 1}
        with workers.turn(shares) as call:
            job = self._job(start, most, as_changes=as_changes)
            page = self.deps.tasks.offload(job) if job.is_little else call(job)
        if isinstance(page, Exception):
            raise Damaged(self.room_id, page) from page
        return page

    def _job(self, start: int, most: int, *, as_changes: bool) -> PageJob:
        with self.deps.database.snapshot() as db:
            stored = steps.RoundSteps(db, self.room_id, self.round)
            if not (rows := stored.page(start, most, _PAGE_STORED_BYTES)):
                raise no_replay()
            has_base = start and (as_changes or rows[0].packed.distance)
            lead_in = stored.run_to(rows[0].number - 1) if has_base else []
        shown = [(row.packed, row.events) for row in rows]
        return PageJob(self.game, self.viewer.account_id, lead_in, shown, as_changes)


def no_replay() -> Refusal:
    """For a round that has not ended, or is no longer kept."""
    return Refusal(Code.NOT_FOUND, "There is no replay of that round. Finish a game first.")
