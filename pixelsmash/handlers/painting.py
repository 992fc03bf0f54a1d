"""Pixels, drafts and worms."""

import itertools
from collections.abc import Sequence

from pixelsmash.handlers.seat import Handlers, Seat
from pixelsmash.live import news
from pixelsmash.live.easel import HOST_IS_AWAY
from pixelsmash.live.gallery import Gallery
from pixelsmash.live.news import Echo, Notice
from pixelsmash.rules.pixels import Painter, Stroke, Worm, Write
from pixelsmash.schemas import events
from pixelsmash.views import state
from playhall.refusals import Code, Refusal
from playhall.sockets.namespace import Answer
from playhall.tasks import Tasks

HOST_AWAY = "HOST_AWAY"


class Painting:
    """A player's writes pass the gate, and under review reach only the hosts."""

    def __init__(self, gallery: Gallery, tasks: Tasks) -> None:
        """Paint on the canvases of ``gallery``."""
        self._gallery = gallery
        self._tasks = tasks
        self.handlers: Handlers = {
            "set-pixel": self._set_pixel,
            "set-phaser": self._set_phaser,
            "draft-pixel": self._draft_pixel,
            "request-state": self._request_state,
        }

    def _set_pixel(self, seat: Seat, payload: object) -> Answer:
        writes = _read_writes(seat, payload)
        viewer, canvas = seat.viewer, seat.easel.canvas
        owners = events.read_owners(payload, viewer.sid) if viewer.host else None
        with seat.easel.operation() as frame:
            if canvas.options.review and not viewer.host:
                drafted = self._draft(seat, frame, writes)
                skipped = len(writes) - drafted
                return {
                    "applied": 0,
                    "drafted": drafted,
                    "skipped": skipped,
                    "seq": canvas.board.seq,
                }
            self._require_entry(seat, many=len(writes) > 1)
            strokes = _strokes(seat, writes, owners) if owners else [Stroke(viewer.painter, writes)]
            placed = canvas.paint(strokes)
            frame.items.extend(Echo(stroke, viewer.sid) for stroke in placed)
            if applied := sum(len(stroke.writes) for stroke in placed):
                self._start_cooldown(seat)
            return {"applied": applied, "skipped": len(writes) - applied, "seq": canvas.board.seq}

    def _draft_pixel(self, seat: Seat, payload: object) -> None:
        writes = _read_writes(seat, payload)
        with seat.easel.operation() as frame:
            self._draft(seat, frame, writes)

    def _set_phaser(self, seat: Seat, payload: object) -> None:
        _require_player(seat)
        x, y, steps = events.read_worm(payload)
        seat.pixels.spend(len(steps))
        easel, viewer = seat.easel, seat.viewer
        owner = events.read_owner(payload, viewer.sid, "worm") if viewer.host else None
        with easel.operation() as frame:
            self._require_entry(seat, many=True)
            worm = Worm(_painter(seat, owner) or viewer.painter, x, y, steps)
            if easel.canvas.options.review and not viewer.host:
                easel.canvas.require_on_board(worm)
                proposal = state.phaser(worm, viewer.sid) | {"draft": True}
                frame.items.append(Notice("set-phaser", proposal, news.hosts))
                return
            if not easel.canvas.worms:
                easel.restart_worms()
            easel.canvas.launch(worm)
            echo = state.phaser(worm, viewer.sid)
            frame.items.append(Notice("set-phaser", echo, news.followers_of_writes))
            easel.unsaved = True
        self._gallery.wake_clock()

    def _request_state(self, seat: Seat, payload: object) -> None:
        events.read_nothing(payload)
        # Sending a pixel costs about a tenth of what writing one does.
        seat.pixels.spend(seat.easel.canvas.options.size / 10)
        seat.easel.show(seat.viewer)

    def _draft(self, seat: Seat, frame: news.News, writes: Sequence[Write]) -> int:
        """Show writes to the hosts alone. Gives how many were on the board."""
        self._require_entry(seat, many=len(writes) > 1)
        if fitting := seat.easel.canvas.fit(writes):
            pixels = state.pixels(Stroke(seat.viewer.painter, fitting), seat.viewer.sid)
            frame.items.append(Notice("draft", pixels, news.hosts))
            self._start_cooldown(seat)
        return len(fitting)

    def _require_entry(self, seat: Seat, *, many: bool) -> None:
        easel, viewer = seat.easel, seat.viewer
        if not viewer.host:
            easel.gate.require_open(
                easel.canvas.options, viewer.player, self._tasks.now(), many=many
            )
            if easel.company.host_away:
                raise Refusal(HOST_AWAY, "{problem}", problem=HOST_IS_AWAY)

    def _start_cooldown(self, seat: Seat) -> None:
        seat.easel.gate.passed(seat.easel.canvas.options, seat.viewer.player, self._tasks.now())


def _require_player(seat: Seat) -> None:
    if seat.viewer.watching:
        raise Refusal(Code.FORBIDDEN, "You are watching. Join as a player to paint.")


def _read_writes(seat: Seat, payload: object) -> list[Write]:
    _require_player(seat)
    if isinstance(payload, list) and len(payload) <= events.MOST_WRITES:
        seat.pixels.spend(len(payload))
    return events.read_writes(payload)


def _strokes(seat: Seat, writes: list[Write], owners: list[str | None]) -> list[Stroke]:
    """A host's writes, in runs that have one owner."""
    runs = itertools.groupby(zip(owners, writes, strict=True), lambda pair: pair[0])
    return [Stroke(_painter(seat, owner), [write for _, write in run]) for owner, run in runs]


def _painter(seat: Seat, sid: str | None) -> Painter | None:
    """A host may name any owner, such as a team; one that never was a socket has no account."""
    return None if sid is None else seat.easel.company.painter_of(sid) or Painter(sid, None, sid)
