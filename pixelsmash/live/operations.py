"""Everything that can happen to a canvas, as the entries of its log.

Each copy of a canvas applies the same ones in the same order, so ``apply`` may depend on nothing
else. Who is a host is decided before an operation is made. Whatever another operation can change,
such as the lock or a cooldown, is decided here. ``apply`` gives the acknowledgement's fields.
"""

import itertools
from typing import Any

import msgspec

from pixelsmash.live import fanout, review
from pixelsmash.live.fanout import Echo, Outgoing, PendingEvents
from pixelsmash.rules.board import Layer
from pixelsmash.rules.canvas import Canvas
from pixelsmash.rules.journal import Edit, Removal
from pixelsmash.rules.physics import Physics
from pixelsmash.rules.pixels import Player, Stroke, Worm
from pixelsmash.rules.revisions import Revision
from pixelsmash.rules.segments import Segment
from pixelsmash.saves.parts import Action
from pixelsmash.views import state
from pixelsmash.views.state import Json
from playhall.sdk import Forgotten, Scrubber
from playhall.slices import json_array, sliced


class Attempt(msgspec.Struct, array_like=True):
    """What a player's write has and a host's has not: its time, and if only programs host."""

    time: float
    is_for_programs: bool


class _Operation(msgspec.Struct, tag=True, array_like=True):
    """A log stores the class's name and the order of its fields, so neither may change."""

    def as_action(self, canvas: Canvas) -> Action | None:
        """What to list it as, if a host can take it back."""
        return None


class Paint(_Operation):
    """``writer`` is the socket. Under review, a player's becomes a ``Draft``."""

    strokes: list[Stroke]
    writer: str
    player: Player
    attempt: Attempt | None = None

    def apply(self, canvas: Canvas, pending: PendingEvents) -> Json:
        """See the module."""
        attempt, options = self.attempt, canvas.options
        if attempt and options.review:
            return Draft(self.strokes[0], self.writer, self.player, attempt).apply(canvas, pending)
        sent = applied = 0
        for stroke in self.strokes:
            sent += len(stroke.writes)
        if attempt:
            canvas.policy.require_allowed(options, self.player, attempt.time, many=sent > 1)
        for stroke in sliced(canvas.paint(self.strokes)):
            pending.items.append(Echo(stroke, self.writer))
            applied += len(stroke.writes)
            if not attempt:
                review.note_placed(canvas, pending, stroke)
        if applied and attempt:
            canvas.policy.start_cooldown(options, self.player, attempt.time)
        return {"applied": applied, "skipped": sent - applied, "seq": canvas.board.seq}


class Draft(_Operation):
    """Writes that only the hosts see."""

    stroke: Stroke
    writer: str
    player: Player
    attempt: Attempt | None = None

    def apply(self, canvas: Canvas, pending: PendingEvents) -> Json:
        """See the module."""
        attempt, (painter, writes) = self.attempt, self.stroke
        canvas.require_remembered(painter)
        if attempt:
            many = len(writes) > 1
            canvas.policy.require_allowed(canvas.options, self.player, attempt.time, many=many)
        if fitting := canvas.fit(writes):
            if attempt and painter:
                review.keep(canvas, pending, painter, fitting, [], attempt.is_for_programs)
                canvas.policy.start_cooldown(canvas.options, self.player, attempt.time)
            pixels = json_array(state.pixels(Stroke(painter, fitting), self.writer), 256)
            pending.items.append(Outgoing("draft", pixels, fanout.readers_of_drafts))
        skipped = len(writes) - len(fitting)
        return {"applied": 0, "drafted": len(fitting), "skipped": skipped, "seq": canvas.board.seq}


class Launch(_Operation):
    """A worm. Under review a player's is a draft, which does not live and only hosts are sent."""

    worm: Worm
    writer: str
    is_draft: bool = False
    attempt: Attempt | None = None

    def apply(self, canvas: Canvas, pending: PendingEvents) -> Json:
        """See the module."""
        attempt, worm, echo = self.attempt, self.worm, state.phaser(self.worm, self.writer)
        canvas.require_remembered(worm.painter)
        if attempt:
            player = worm.painter.player
            canvas.policy.require_allowed(canvas.options, player, attempt.time, many=True)
        if self.is_draft or (attempt and canvas.options.review):
            canvas.require_on_board(worm)
            if attempt:
                review.keep(canvas, pending, worm.painter, [], [worm], attempt.is_for_programs)
            pending.items.append(Outgoing("set-phaser", echo | {"draft": True}, fanout.hosts))
        else:
            canvas.launch(worm)
            review.note_launched(canvas, pending, worm)
            pending.items.append(Outgoing("set-phaser", echo, fanout.followers_of_writes))
        return {}


class Judge(_Operation):
    """A host's verdict on a player's draft. ``writer`` is the host's socket."""

    player: Player
    writer: str
    is_accepted: bool

    def apply(self, canvas: Canvas, pending: PendingEvents) -> Json:
        """See the module."""
        if self.is_accepted:
            return review.accept(canvas, pending, self.player, self.writer)
        review.close(canvas, pending, review.draft_of(canvas, self.player), "rejected")
        return {}


class Kick(_Operation):
    """A player was put out of the room."""

    player: Player
    time: float

    def apply(self, canvas: Canvas, pending: PendingEvents) -> Json:
        """See the module."""
        canvas.policy.kick(self.player, self.time)
        if draft := canvas.drafts.of(self.player):
            review.close(canvas, pending, draft, "dropped")
        return {}


class Crawl(_Operation):
    """The worms' next step. For a moment two processes may both lead, so steps are numbered."""

    number: int

    def apply(self, canvas: Canvas, pending: PendingEvents) -> Json:
        """See the module."""
        if self.number == canvas.crawls:
            canvas.step_worms()
        return {}


class Tick(_Operation):
    """Numbered as ``Crawl`` is. One that a change of physics has overtaken does nothing."""

    number: int
    seed: int
    physics: Physics

    def apply(self, canvas: Canvas, pending: PendingEvents) -> Json:
        """See the module."""
        if self.number == canvas.ticks and self.physics == canvas.options.physics:
            canvas.tick(self.seed)
        return {}


class Configure(_Operation):
    """Only the settings that a host named, so that two hosts' changes both hold."""

    changes: dict[str, Any]

    def as_action(self, canvas: Canvas) -> Action | None:
        """Only a change of physics can harm the picture."""
        is_new = canvas.options.changed(self.changes).physics != canvas.options.physics
        return Action("physics") if is_new else None

    def apply(self, canvas: Canvas, pending: PendingEvents) -> Json:
        """See the module."""
        canvas.options, pending.info_changed = canvas.options.changed(self.changes), True
        return {}


class Reset(_Operation):
    """A blank board."""

    def as_action(self, canvas: Canvas) -> Action:
        """See ``_Operation``."""
        return Action("reset")

    def apply(self, canvas: Canvas, pending: PendingEvents) -> Json:
        """See the module."""
        canvas.reset()
        pending.items.append(Outgoing("reset-game", {}, fanout.everyone))
        return {"seq": canvas.board.seq}


class Revise(_Operation):
    """A rollback, a restore or an undo. ``physics`` comes back with when it had last ``moved``."""

    action: Action
    revision: Revision
    edit: Edit | None = None
    physics: Physics | None = None
    moved_at: int = 0
    splice: bytes | None = None

    def as_action(self, canvas: Canvas) -> Action:
        """See ``_Operation``."""
        return self.action.without(canvas.forgotten_ids)

    def apply(self, canvas: Canvas, pending: PendingEvents) -> Json:
        """See the module."""
        erased = canvas.forgotten_ids  # it may have been worked out before they were
        pixels, statuses = canvas.revise(self.revision.without(erased))
        journal = canvas.journal
        if self.edit:
            canvas.edit_journal(self.edit)
        if isinstance(self.edit, Removal):
            canvas.end_worms(self.edit.player)
            statuses = 0  # they are under other players' pixels
        if self.action.undoes and self.splice:
            journal.edits = journal.edits.undoing(self.action.undoes, canvas.position)
            splice = self.splice
            for account_id in erased:
                splice = Segment.decode(splice).without_account(account_id).encode()
            journal.splices.append(splice)
        if self.physics:
            journal.moved_at = self.moved_at
            pending.info_changed |= self.physics != canvas.options.physics
            canvas.options = canvas.options.changed({"physics": vars(self.physics)})
        return {"restored": pixels + statuses, "seq": canvas.board.seq}


class RollBack(_Operation):
    """A rollback as older logs have it. ``layers`` is what the player's writes covered."""

    player: Player
    layers: dict[int, Layer]

    def apply(self, canvas: Canvas, pending: PendingEvents) -> Json:
        """See the module."""
        board = canvas.board
        canvas.end_worms(self.player)
        for index, (color, painter, status) in self.layers.items():
            on_top = board.layer_at(index)[1]
            if on_top is None or on_top.player == self.player:
                y, x = divmod(index, board.width)
                board.put(x, y, color, board.slot_of(painter), status)
        board.commit()
        canvas.edit_journal(Removal(canvas.position, self.player))
        return {}


class Placard(_Operation):
    """What the host shows beside the board. See ``Remember`` for ``scrubbed_at``."""

    placard: dict[str, Any] | None
    scrubbed_at: int = 0

    def apply(self, canvas: Canvas, pending: PendingEvents) -> Json:
        """See the module."""
        before = canvas.prompts
        scrubber = _since(self.scrubbed_at, canvas)
        canvas.placard = scrubber.placard(self.placard) if scrubber else self.placard
        pending.info_changed = True
        _send_prompts(before, canvas, pending)
        return {}


class Remember(_Operation):
    """The host's own JSON. ``scrubbed_at`` is the last account erased when it was checked."""

    memory: bytes
    scrubbed_at: int = 0

    def apply(self, canvas: Canvas, pending: PendingEvents) -> Json:
        """See the module."""
        scrubber = _since(self.scrubbed_at, canvas)
        canvas.memory = scrubber.encoded(self.memory) if scrubber else self.memory
        canvas.remembered_at = canvas.position
        return {}


class Forget(_Operation):
    """An account is erased. See ``Canvas.forget``."""

    person: Forgotten
    others: list[str]
    statuses: list[int]

    def apply(self, canvas: Canvas, pending: PendingEvents) -> Json:
        """See the module."""
        if draft := canvas.drafts.of(self.person.id):
            draft.painter = draft.painter.renamed({self.person.id: self.person.alias})
            review.close(canvas, pending, draft, "dropped")
        before = canvas.prompts
        canvas.forget(self.person, self.others, self.statuses)
        _send_prompts(before, canvas, pending)
        pending.info_changed = True
        return {}


def _send_prompts(before: dict[Player, Json], canvas: Canvas, pending: PendingEvents) -> None:
    for player, prompt in sliced((dict.fromkeys(before) | canvas.prompts).items(), 32):
        if prompt != before.get(player):
            pending.items.append(Outgoing("prompt", prompt or {}, fanout.not_watching, player))


def _since(account_id: int, canvas: Canvas) -> Scrubber | None:
    """For the erasures that overtook an operation on its way to the log."""
    later = list(itertools.takewhile(lambda each: each.id != account_id, canvas.forgotten[::-1]))
    return Scrubber(later, (painter.name for painter in canvas.painters())) if later else None


_Writes = Paint | Draft | Launch | Crawl | Tick
_ByHosts = Judge | Kick | Configure | Reset | Revise | RollBack | Placard | Remember
Operation = _Writes | _ByHosts | Forget
