"""The operations on a canvas. The same ones, in the same order, always give the same canvas."""

import functools
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from pixelsmash.limits import Limits
from pixelsmash.rules.board import Board
from pixelsmash.rules.drafts import Draft, Drafts
from pixelsmash.rules.journal import Edit, Journal, Rewind
from pixelsmash.rules.options import Options
from pixelsmash.rules.physics import ENGINES, TickInput
from pixelsmash.rules.pixels import NO_STATUS, Area, Painter, Player, Status, Stroke, Worm, Write
from pixelsmash.rules.revisions import Revision
from pixelsmash.rules.segments import Segment
from pixelsmash.rules.write_policy import WritePolicy
from playhall.refusals import Code, Refusal
from playhall.sdk import Forgotten, Scrubber, with_forgotten
from playhall.slices import chunks, drain, sliced


class Canvas:
    """A board, with its physics, its worms, and all else that its log decides.

    It holds two things for its host: ``placard``, for the players, and the secret ``memory``.
    ``position`` is the number of the operation in hand, or else of the last one. ``ticks``,
    ``crawls`` and ``launches`` count the steps of the physics and of the worms, and the worms.
    ``forgotten`` are the erased accounts that had been here.
    """

    def __init__(self, options: Options, limits: Limits) -> None:
        """A blank canvas."""
        self.options = options
        self.limits = limits
        self.board = Board(options.width, options.height, options.colors)
        self.worms: list[Worm] = []
        self.drafts = Drafts(limits)
        self.policy = WritePolicy()
        self.journal = Journal()
        self.placard: dict[str, Any] | None = None
        self.memory, self.remembered_at = b"null", 0
        self.forgotten: list[Forgotten] = []
        self.position = self.ticks = self.crawls = self.launches = 0

    @property
    def has_history(self) -> bool:
        """A built-in game's board is its own, and no host may take it back in time."""
        return self.options.mode is None

    @property
    def is_game(self) -> bool:
        """Whether a program runs a game here, in which a person who hosts is one more player."""
        return bool(self.options.mode or self.placard)

    @property
    def prompts(self) -> dict[Player, dict[str, Any]]:
        """The placard's secret part: what each player alone is shown."""
        return {prompt["to"]: prompt for prompt in (self.placard or {}).get("prompts", ())}

    @property
    def area(self) -> Area:
        """All of the board."""
        return Area(0, 0, self.board.width, self.board.height)

    def fit(self, writes: Sequence[Write]) -> list[Write]:
        """The writes that are on the board, with their colours clamped."""
        board, fitting = self.board, []
        for write in sliced(writes, 512):
            x, y, color, status = write
            if 0 <= x < board.width and 0 <= y < board.height:
                is_known = 0 <= color < board.colors
                fitting.append(write if is_known else Write(x, y, board.clamp(color), status))
        return fitting

    def paint(self, strokes: Sequence[Stroke]) -> list[Stroke]:
        """Apply the writes that fit, in order. Gives them, each with the status that it left."""
        board, placed, at_worst = self.board, [], len(self.board.status)
        for stroke in strokes:
            at_worst += len(stroke.writes)
        if at_worst > self.limits.statuses_per_canvas:
            fit = (write for stroke in strokes for write in self.fit(stroke.writes))
            self._require_room_for_statuses(
                {
                    y * board.width + x: status
                    for x, y, _, status in sliced(fit)
                    if status is not None
                }
            )
        for painter, writes in sliced(strokes, 32):
            if self.forgotten and painter and self.has_forgotten(painter.account_id):
                painter = None  # noqa: PLW2901
            if fitting := self.fit(writes):
                slot = board.slot_of(painter)
                for place, write in enumerate(sliced(fitting)):
                    fitting[place] = self._put(write, painter, slot)
                placed.append(Stroke(painter, fitting))
        board.commit()
        return placed

    def revise(self, revision: Revision) -> tuple[int, int]:
        """Gives how many of its pixels got another colour or status, and the other statuses."""
        board = self.board
        statuses = {
            index: status
            for index, (expected, status) in sliced(revision.statuses.items(), 1024)
            if board.status.get(index, NO_STATUS) == expected
        }
        self._require_room_for_statuses(statuses)
        bands = list(revision.pixels(board.owner.ravel(), board.owners.painters))
        has_new_status, changed, among = np.zeros(board.size, bool), 0, 0
        for indexes in chunks(statuses, 4096):
            has_new_status[indexes] = True
        for at, colors, _ in sliced(bands, 2):
            changed += int(((board.color.ravel()[at] != colors) | has_new_status[at]).sum())
            among += int(has_new_status[at].sum())
        board.put_many(bands, revision.painters)
        drain(bands, 8)
        for index, status in sliced(statuses.items()):
            board.put_status(index, status)
        board.commit()
        return changed, len(statuses) - among

    def edit_journal(self, edit: Edit) -> None:
        """Note what the operation in hand has done to the past."""
        if self.has_history:
            self.journal.edits = self.journal.edits.plus(edit, self.position)

    def painters(self) -> list[Painter]:
        """All who have a pixel, a worm or a draft."""
        return [*self.board.owners.painters.values(), *(each.painter for each in self._to_come())]

    def account_ids(self) -> set[int]:
        """Of its ``painters``."""
        return {painter.account_id for painter in self.painters() if painter.account_id}

    @property
    def forgotten_ids(self) -> set[int]:
        """The accounts of ``forgotten``."""
        return {person.id for person in self.forgotten}

    def has_forgotten(self, account_id: int | None) -> bool:
        """Whether an account is among ``forgotten``."""
        return any(person.id == account_id for person in self.forgotten)

    def forget(self, person: Forgotten, others: Iterable[str], statuses: Iterable[int]) -> None:
        """Erase an account. ``others`` are other people's names; ``statuses`` may have its own."""
        board, journal, scrubber = self.board, self.journal, Scrubber([person], others)
        self.forgotten = with_forgotten(self.forgotten, person)
        self.end_worms(person.id)
        self.policy.written.pop(person.id, None)
        self.policy.kicked.pop(person.id, None)
        self.memory, self.remembered_at = scrubber.encoded(self.memory), self.position
        self.placard = scrubber.placard(self.placard)
        board.disown(person.id)
        scrub = functools.cache(scrubber.encoded)
        for index in statuses:
            if (status := board.status.get(index)) and scrub(status) != status:
                board.put_status(index, scrub(status))
        board.commit()
        # Its entries are passed over once a checkpoint is beyond them, but splices never are.
        splices = (Segment.decode(splice).without_account(person.id) for splice in journal.splices)
        journal.splices = [splice.encode() for splice in splices]

    def rename(self, names: Mapping[int, str]) -> list[int]:
        """Give some accounts new names. Gives the slots that changed."""
        for each in self._to_come():
            each.painter = each.painter.renamed(names)
        return self.board.owners.rename(names)

    def end_worms(self, player: Player) -> None:
        """End one player's."""
        self.worms = [worm for worm in self.worms if worm.painter.player != player]

    def replace_with(self, other: "Canvas") -> None:
        """Become a copy of another, in place, since viewers hold on to this one's board."""
        vars(self.board).update(vars(other.board))
        vars(self).update(vars(other), board=self.board)

    def reset(self) -> None:
        """Back to a blank board, with no worms and no cooldowns."""
        self.worms = []
        self.policy.written.clear()
        self.edit_journal(Rewind(up_to=self.position, to=0, area=self.area))
        self.board.wipe()
        self.board.commit()

    def require_remembered(self, painter: Painter | None) -> None:
        """Refuse what an erased account sent, and the log did not have yet."""
        if painter and self.has_forgotten(painter.account_id):
            raise Refusal(Code.NOT_FOUND, "That player is not on this canvas any more.")

    def require_on_board(self, worm: Worm) -> None:
        """Refuse a worm that starts outside."""
        if not self.board.contains(worm.x, worm.y):
            raise Refusal(Code.INVALID, "Start the worm on the board.")

    def require_room_for_worms(self, player: Player, count: int) -> None:
        """Refuse more worms than a player, or the canvas, may have."""
        most = self.limits.worms_per_player
        if count + sum(other.painter.player == player for other in self.worms) > most:
            raise Refusal(
                Code.LIMIT_REACHED, "You have {most} worms alive. Wait for one to end.", most=most
            )
        if count + len(self.worms) > self.limits.worms_per_canvas:
            raise Refusal(Code.LIMIT_REACHED, "This canvas is full of worms. Wait for one to end.")

    def launch(self, worm: Worm) -> None:
        """Add a worm. It first moves at the next ``step_worms``."""
        self.require_on_board(worm)
        self.require_room_for_worms(worm.painter.player, 1)
        self.launches += 1
        self.worms.append(replace(worm, number=self.launches))

    def step_worms(self) -> None:
        """Move every worm once, oldest first."""
        self.crawls += 1
        self.worms = [worm for worm in sliced(self.worms, 64) if self._crawl(worm)]
        self.board.commit()

    def tick(self, seed: int) -> None:
        """Run the physics once."""
        physics = self.options.physics
        self.ticks += 1
        tick = TickInput(self.board.colors, physics.probability, seed)
        seq = self.board.seq
        self.board.recolor(ENGINES[physics.engine](self.board.color, tick))
        self.board.commit()
        if self.board.seq != seq:
            self.journal.moved_at = self.position

    def _to_come(self) -> list[Worm | Draft]:
        return [*self.worms, *self.drafts, *(worm for draft in self.drafts for worm in draft.worms)]

    def _put(self, write: Write, painter: Painter | None, slot: int) -> Write:
        board = self.board
        x, y, color, status = write
        index = y * board.width + x
        old_color, old_painter, old_status = board.layer_at(index)
        if self.options.mode is None:
            entries = self.journal.entries
            entries.append((2 * index, self.position, painter, old_color, old_painter))
            if status:
                entries.append((2 * index + 1, self.position, painter, 0, old_status))
        board.put(x, y, color, slot, status)
        return write if status or old_status == NO_STATUS else Write(x, y, color, old_status)

    def _crawl(self, worm: Worm) -> bool:
        """Take a worm's next step, and say whether it lives on."""
        board = self.board
        step = worm.steps[worm.taken]
        x, y = worm.x + step.x, worm.y + step.y
        if not board.contains(x, y):
            return False
        worm.x, worm.y, worm.taken = x, y, worm.taken + 1
        color = board.clamp(int(board.color[y, x]) + step.color)
        self._put(Write(x, y, color), worm.painter, board.slot_of(worm.painter))
        return worm.taken < len(worm.steps)

    def _require_room_for_statuses(self, last: Mapping[int, Status]) -> None:
        board = self.board
        written = sliced(last.items(), 1024)
        growth = sum((status != NO_STATUS) - (at in board.status) for at, status in written)
        most = self.limits.statuses_per_canvas
        if growth > 0 and len(board.status) + growth > most:
            raise Refusal(
                Code.LIMIT_REACHED,
                "At most {most} pixels can have a status. Clear some first.",
                most=most,
            )
