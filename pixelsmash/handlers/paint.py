"""Pixels, drafts and worms."""

import contextlib
import functools
import itertools
from functools import partial

import msgspec

from pixelsmash.handlers.client import CanvasClient, Handlers
from pixelsmash.handlers.verdicts import Verdicts
from pixelsmash.live.canvas import HOST_IS_AWAY, LiveCanvas
from pixelsmash.live.operations import Attempt, Draft, Launch, Paint
from pixelsmash.rules.pixels import Painter, Stroke, Worm, Write
from pixelsmash.schemas import events
from pixelsmash.schemas.server_events import PAINTED
from pixelsmash.views import state
from playhall.hosting import HOST_AWAY
from playhall.kit import NOTHING, Answer, ClientEvent, Deferred
from playhall.refusals import Code, Refusal, Unavailable
from playhall.rooms import Rooms, Use
from playhall.slices import sliced

_MOST_BATCHED_WRITES = 100  # or applying a batch would hold up everyone else

_Judged = Paint | Draft | Launch
_judged_decoder = msgspec.json.Decoder(_Judged)


class PaintCommands:
    """A player's writes must pass the write policy, and under review reach only the hosts."""

    def __init__(self, rooms: Rooms, verdicts: Verdicts) -> None:
        """Tell ``verdicts`` how to make a write that has been allowed."""
        self._rooms = rooms
        self._verdicts = verdicts
        verdicts.allowed |= dict.fromkeys(("set-pixel", "draft-pixel", "set-phaser"), _allow)
        for_players = partial(ClientEvent, guard=_require_player)
        self.handlers: Handlers = {
            "set-pixel": for_players(
                "Paint a pixel, or several.", self._set_pixel, events.WRITES, answer=PAINTED
            ),
            "set-runs": for_players(
                "Paint runs of one colour.", self._set_runs, events.RUNS, answer=PAINTED
            ),
            "set-phaser": for_players(
                "Launch a worm, which paints a step each tick.", self._set_phaser, events.WORM
            ),
            "draft-pixel": for_players(
                "Add pixels to your draft.", self._draft_pixel, events.WRITES
            ),
            "request-state": ClientEvent(
                "Ask for the whole state again.", self._request_state, NOTHING
            ),
        }

    def _set_pixel(self, client: CanvasClient, payload: object) -> Deferred:
        writes, viewer = _read_writes(client, payload), client.viewer
        if not (viewer.host and client.writes_as_host("set-pixel")):
            return self._paint(client, writes)
        if viewer.program and any(w.status for w in writes) and (scrubber := client.scrubber()):
            scrub = functools.cache(scrubber.encoded)
            writes = [w._replace(status=w.status and scrub(w.status)) for w in sliced(writes)]
        owners = events.read_owners(payload, viewer.sid)
        with client.live.lock:
            strokes = _strokes(client, writes, owners)
        return self._submit(client, Paint(strokes, viewer.sid, viewer.player), len(writes))

    def _set_runs(self, client: CanvasClient, runs: list[events.Run]) -> Deferred:
        viewer, width = client.viewer, client.live.canvas.options.width
        client.pixels.spend(sum(run.length for run in runs))
        pixels = (
            Write(index % width, index // width, color)
            for first, length, color in runs
            for index in range(first, first + length)
        )
        writes = list(sliced(pixels))
        if not client.writes_as_host("set-pixel"):
            return self._paint(client, writes)
        paint = Paint([Stroke(viewer.painter, writes)], viewer.sid, viewer.player)
        return self._submit(client, paint, len(writes))

    def _paint(self, client: CanvasClient, writes: list[Write]) -> Deferred:
        """As a player."""
        viewer, attempt = client.viewer, self._attempt(client, many=len(writes) > 1)
        paint = Paint([Stroke(viewer.painter, writes)], viewer.sid, viewer.player, attempt)
        if "set-pixel" in client.live.canvas.options.judged and (asked := _asked(client, writes)):
            return self._ask(client, "set-pixel", asked, paint)
        return self._submit(client, paint, len(writes))

    def _submit(self, client: CanvasClient, paint: Paint, count: int) -> Deferred:
        self._note_use(client)
        answer = client.live.submit_soon(paint, client.viewer)
        if count > _MOST_BATCHED_WRITES:
            answer.settle()
        return answer

    def _draft_pixel(self, client: CanvasClient, payload: object) -> Deferred | None:
        writes, painter = _read_writes(client, payload), client.viewer.painter
        is_hosts = client.writes_as_host("draft-pixel")
        attempt = None if is_hosts else self._attempt(client, many=len(writes) > 1)
        draft = Draft(Stroke(painter, writes), painter.sid, painter.player, attempt)
        if client.is_judged("draft-pixel") and (asked := _asked(client, writes)):
            return self._ask(client, "draft-pixel", asked, draft)
        client.live.submit(draft)
        self._note_use(client)
        return None

    def _set_phaser(self, client: CanvasClient, payload: object) -> Deferred | None:
        x, y, steps = events.read_worm(payload)
        client.pixels.spend(len(steps))
        live, viewer, is_hosts = client.live, client.viewer, client.writes_as_host("set-phaser")
        owner = events.read_owner(payload, viewer.sid, "worm") if is_hosts else None
        with live.lock:
            worm = Worm(_painter(client, owner) or viewer.painter, x, y, steps)
        attempt = None if is_hosts else self._attempt(client, many=True)
        launch = Launch(worm, viewer.sid, attempt=attempt)
        if client.is_judged("set-phaser"):
            live.canvas.require_on_board(worm)
            return self._ask(client, "set-phaser", state.phaser(worm, viewer.sid), launch)
        live.submit(launch)
        self._note_use(client)
        return None

    def _ask(self, client: CanvasClient, event: str, shown: object, write: _Judged) -> Deferred:
        self._note_use(client)
        return self._verdicts.ask(client, event, shown, msgspec.json.encode(write).decode())

    def _request_state(self, client: CanvasClient, _nothing: None) -> None:
        # Sending a pixel costs about a tenth of what writing one does.
        client.pixels.spend(client.live.canvas.options.size / 10)
        client.live.send_state(client.viewer)

    def _note_use(self, client: CanvasClient) -> None:
        """A built-in game's board is no picture, and drawing it is nobody's doing."""
        room, viewer = client.live.room, client.viewer
        is_game = client.live.canvas.options.mode is not None
        use = Use.PLAYED if is_game else room.work_by(viewer.painter.account_id)
        if room.use < use and not viewer.session.embedded:
            with contextlib.suppress(Unavailable):  # the next write tries again
                self._rooms.note_use(room, use)

    def _attempt(self, client: CanvasClient, *, many: bool) -> Attempt:
        """The log's order decides. Refusing here too keeps hopeless writes off the disk."""
        live, viewer, now = client.live, client.viewer, client.live.game_time().now
        options = live.canvas.options
        if not (
            options.locked or options.cooldown or options.review or options.painters is not None
        ):
            return Attempt(now, is_for_programs=False)
        with live.lock:
            viewers = live.viewers
            live.canvas.policy.require_allowed(options, viewer.player, now, many=many)
            if options.review and viewers.reviewer_away:
                raise Refusal(HOST_AWAY, "{problem}", problem=HOST_IS_AWAY)
            return Attempt(now, options.review and viewers.only_programs_host)


def _allow(live: LiveCanvas, kept: str, _verdict: object) -> Answer:
    """The log still decides: the canvas may have been locked while the judge thought."""
    write = _judged_decoder.decode(kept)
    answer = live.submit(write)
    return answer if isinstance(write, Paint) else None


def _asked(client: CanvasClient, writes: list[Write]) -> list[state.Json]:
    """Writes as they would land."""
    return [state.asked(write) for write in sliced(client.live.canvas.fit(writes))]


def _require_player(client: CanvasClient) -> None:
    if client.viewer.session.watching:
        raise Refusal(Code.FORBIDDEN, "You are watching. Join as a player to paint.")


def _read_writes(client: CanvasClient, payload: object) -> list[Write]:
    if isinstance(payload, list) and len(payload) <= events.MOST_WRITES:
        client.pixels.spend(len(payload))
    return events.read_writes(payload)


def _strokes(client: CanvasClient, writes: list[Write], owners: list[str | None]) -> list[Stroke]:
    """A host's writes, in runs that have one owner."""
    runs = itertools.groupby(zip(sliced(owners), writes, strict=True), lambda pair: pair[0])
    return [Stroke(_painter(client, owner), [write for _, write in run]) for owner, run in runs]


def _painter(client: CanvasClient, sid: str | None) -> Painter | None:
    """A host may name any owner, such as a team; one that never was a socket has no account."""
    return None if sid is None else client.live.viewers.painter_of(sid) or Painter(sid, None, sid)
