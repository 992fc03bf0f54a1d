"""What operations do to drafts, and who is told."""

from collections.abc import Sequence

from pixelsmash.live import fanout
from pixelsmash.live.fanout import Echo, Outgoing, PendingEvents
from pixelsmash.rules.canvas import Canvas
from pixelsmash.rules.drafts import Draft
from pixelsmash.rules.pixels import Painter, Player, Stroke, Worm, Write
from pixelsmash.views import state
from playhall.refusals import Code, Refusal
from playhall.slices import sliced


def draft_of(canvas: Canvas, player: Player) -> Draft:
    """A player's draft, or a refusal."""
    draft = canvas.drafts.of(player)
    if draft is None:
        raise Refusal(Code.NOT_FOUND, "That player has no draft waiting.")
    return draft


def keep(
    canvas: Canvas,
    pending: PendingEvents,
    painter: Painter,
    writes: Sequence[Write],
    worms: list[Worm],
    is_for_programs: bool,
) -> None:
    """Add to a player's draft, unless a game judges each write as it comes.

    A program need never give a verdict, so there the oldest drafts make way for new ones.
    """
    if not canvas.options.review or canvas.is_game:
        return
    more = Draft(painter, worms=worms, changed_at=canvas.position)
    for x, y, color, status in sliced(writes, 512):
        index = y * canvas.board.width + x
        more.colors[index] = color
        if status:
            more.statuses[index] = status
    for evicted in canvas.drafts.add(more, may_evict=is_for_programs):
        _announce(pending, state.draft(evicted), evicted.painter, "dropped")
    added = state.drafted(more)
    pending.items.append(Outgoing("drafted", added, fanout.followers_of_drafts, painter.player))


def accept(canvas: Canvas, pending: PendingEvents, player: Player, writer: str) -> state.Json:
    """Paint a draft and launch its worms, all or nothing."""
    draft = draft_of(canvas, player)
    if draft.worms:
        canvas.require_room_for_worms(player, len(draft.worms))
    strokes = canvas.paint([Stroke(draft.painter, draft.writes(canvas.board.width))])
    pending.items += [Echo(stroke, writer) for stroke in strokes]
    for worm in draft.worms:
        canvas.launch(worm)
        echo = state.phaser(worm, writer)
        pending.items.append(Outgoing("set-phaser", echo, fanout.followers_of_writes))
    close(canvas, pending, draft, "accepted")
    return {"applied": len(draft.colors), "seq": canvas.board.seq}


def close(canvas: Canvas, pending: PendingEvents, draft: Draft, verdict: str) -> None:
    """Remove a draft, and tell its painter and the hosts."""
    _announce(pending, state.draft(canvas.drafts.remove(draft)), draft.painter, verdict)


def note_placed(canvas: Canvas, pending: PendingEvents, stroke: Stroke) -> None:
    """A host that writes pixels in a painter's name has accepted those."""
    if stroke.painter and (draft := canvas.drafts.of(stroke.painter.player)):
        indexes = [y * canvas.board.width + x for x, y, _, _ in sliced(stroke.writes, 1024)]
        _take_out(canvas, pending, draft, indexes, None)


def note_launched(canvas: Canvas, pending: PendingEvents, worm: Worm) -> None:
    """As ``note_placed``, for a worm."""
    if draft := canvas.drafts.of(worm.painter.player):
        _take_out(canvas, pending, draft, [], worm)


def _take_out(
    canvas: Canvas, pending: PendingEvents, draft: Draft, indexes: list[int], worm: Worm | None
) -> None:
    entry = state.draft(draft)
    canvas.drafts.take_out(draft, indexes, worm, canvas.position)
    if not draft.size:
        _announce(pending, entry, draft.painter, "accepted")


def _announce(pending: PendingEvents, entry: state.Json, painter: Painter, verdict: str) -> None:
    closed = entry | {"verdict": verdict}
    pending.items.append(Outgoing("draft-closed", closed, fanout.hosts))
    pending.items.append(Outgoing("draft-closed", closed, fanout.players, painter.player))
