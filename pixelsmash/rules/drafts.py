"""What players have sent for a person to review: one draft for each of them."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field

import msgspec

from pixelsmash.limits import Limits
from pixelsmash.rules.pixels import Painter, Player, Status, Worm, Write
from playhall.refusals import Code, Refusal
from playhall.slices import sliced

MOST_DRAFTS = 1000
# A status takes about as much memory as this many pixels, so it counts as that.
_STATUS_PIXELS = 4


@dataclass
class Draft:
    """``colors`` and ``statuses`` are by index. ``begun_at`` and ``changed_at`` are positions."""

    painter: Painter
    colors: dict[int, int] = field(default_factory=dict)
    statuses: dict[int, Status] = field(default_factory=dict)
    worms: list[Worm] = field(default_factory=list)
    begun_at: int = 0
    changed_at: int = 0

    def __post_init__(self) -> None:
        """Not encoded yet."""
        self._encoded = -1, b""

    @property
    def size(self) -> int:
        """What it counts for against the limits."""
        steps = sum(len(worm.steps) for worm in self.worms)
        return len(self.colors) + _STATUS_PIXELS * len(self.statuses) + steps

    def writes(self, width: int) -> list[Write]:
        """What accepting it paints."""
        return [
            Write(index % width, index // width, color, self.statuses.get(index))
            for index, color in sliced(self.colors.items(), 512)
        ]

    def encoded(self) -> bytes:
        """As MessagePack. It is made once for each change."""
        if self._encoded[0] != self.changed_at:
            self._encoded = self.changed_at, msgspec.msgpack.encode(self)
        return self._encoded[1]


class Drafts:
    """In the order in which they were begun."""

    def __init__(self, limits: Limits, drafts: Iterable[Draft] = ()) -> None:
        """Start from saved ones."""
        self._limits = limits
        self._drafts = {draft.painter.player: draft for draft in drafts}
        self._size = sum(draft.size for draft in self)

    def __iter__(self) -> Iterator[Draft]:
        """Each draft."""
        return iter(self._drafts.values())

    def __len__(self) -> int:
        """How many players have one."""
        return len(self._drafts)

    def of(self, player: Player) -> Draft | None:
        """A player's, if they have one."""
        return self._drafts.get(player)

    def add(self, more: Draft, *, may_evict: bool) -> list[Draft]:
        """Add to a player's draft, all or nothing. Gives those that were dropped to make room."""
        player, limits, evicted = more.painter.player, self._limits, []
        draft = self._drafts.get(player) or Draft(more.painter, begun_at=more.changed_at)
        has_too_many_worms = len(draft.worms) + len(more.worms) > limits.worms_per_player
        if has_too_many_worms and may_evict and draft.worms:
            return [self.remove(draft), *self.add(more, may_evict=True)]
        growth = more.size - sum(index in draft.colors for index in more.colors)
        growth -= _STATUS_PIXELS * sum(index in draft.statuses for index in more.statuses)
        if has_too_many_worms or draft.size + growth > limits.draft_pixels_per_player:
            raise Refusal(Code.LIMIT_REACHED, "Your draft is full. Wait for the host to review it.")
        while (
            self._size + growth > limits.draft_pixels_per_canvas
            or len(self) + (player not in self._drafts) > MOST_DRAFTS
        ):
            oldest = next((other for other in self if other is not draft), None)
            if not may_evict or oldest is None:
                raise Refusal(Code.LIMIT_REACHED, "Too many drafts are waiting for the host.")
            evicted.append(self.remove(oldest))
        draft.painter, draft.changed_at = more.painter, more.changed_at
        draft.colors |= more.colors
        draft.statuses |= more.statuses
        draft.worms += more.worms
        self._drafts[player] = draft
        self._size += growth
        return evicted

    def remove(self, draft: Draft) -> Draft:
        """Take a draft out, and give it."""
        self._size -= draft.size
        return self._drafts.pop(draft.painter.player)

    def take_out(
        self, draft: Draft, indexes: Sequence[int], worm: Worm | None, position: int
    ) -> None:
        """Take some pixels or a worm out of a draft, which goes if nothing is left."""
        self._size -= draft.size
        for index in sliced(indexes, 1024):
            draft.colors.pop(index, None)
            draft.statuses.pop(index, None)
        if worm in draft.worms:
            draft.worms.remove(worm)
        draft.changed_at = position
        self._size += draft.size
        if not draft.size:
            self.remove(draft)
