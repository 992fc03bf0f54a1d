"""How a rollback, a restore or an undo changes the board: worked out slowly, applied quickly."""

import zlib
from collections.abc import Container, Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from typing import Any, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from pixelsmash.rules.pixels import NO_STATUS, Area, Painter, Player, Status
from pixelsmash.rules.segments import Mask, Segment, Uncovered
from playhall.deflate import compress
from playhall.slices import sliced

_BAND_PIXELS = 8192


class Band(NamedTuple):
    """Some pixels to write. ``owners`` are places in a list of painters."""

    indexes: NDArray[Any]
    colors: NDArray[Any]
    owners: NDArray[Any]


@dataclass(frozen=True)
class Picture:
    """A copy of a board's pixels, by index. ``owner`` holds places in ``painters``."""

    color: NDArray[np.uint16]
    owner: NDArray[Any]
    painters: list[Painter | None]
    status: dict[int, Status]

    def without(self, player: Player, uncovered: Uncovered) -> "Picture":
        """With what a rollback uncovers. Another's pixel stays, whatever the journal says."""
        rows, values, _ = uncovered
        is_status = rows["place"] % 2 == 1
        colors, statuses = rows[~is_status], rows[is_status]
        may_go = np.array([each is None or each.player == player for each in self.painters])
        colors = colors[may_go[self.owner[colors["place"] // 2]]]
        color, owner = self.color.copy(), self.owner.astype(np.uint32)
        color[colors["place"] // 2] = colors["color"]
        owner[colors["place"] // 2] = colors["covered"] + len(self.painters)
        status = self.status | {
            place // 2: covered
            for place, number in statuses[["place", "covered"]].tolist()
            if isinstance(covered := values[number], bytes)
        }
        painters = [value if isinstance(value, Painter) else None for value in values]
        return Picture(color, owner, self.painters + painters, status)

    def restored(self, earlier: "Picture", area: Area, width: int) -> "Picture":
        """With an area as it was."""
        y, x = np.ogrid[: len(self.color) // width, :width]
        where = area.contains(x, y).ravel()
        return self._mixed(
            earlier, where, (at for at in _status_changes(self, earlier) if where[at])
        )

    def undone(
        self,
        before: "Picture",
        after: "Picture",
        position: int,
        *,
        has_moved: bool,
        is_physics: bool,
    ) -> tuple["Picture", Segment]:
        """Without the action at ``position``, and the rows that put the rest under newer paint.

        Once physics ``has_moved`` the board, only a new owner shows that someone has painted.
        """
        is_untouched = self._has_owners_of(after) & (has_moved | (self.color == after.color))
        is_changed = is_physics | (before.color != after.color) | ~before._has_owners_of(after)
        statuses, rewritten = _status_changes(before, after), _status_changes(self, after)
        wanted = self._mixed(before, is_changed & is_untouched, statuses.keys() - rewritten)

        at = np.flatnonzero(is_changed & ~is_untouched)
        buried = np.array(sorted(statuses.keys() & rewritten), int)
        colors = Segment.splice(
            position, 2 * at, before.color[at], before.owner[at], before.painters
        )
        covered, numbers = [statuses[index][0] for index in buried], np.arange(len(buried))
        under = Segment.splice(position, 2 * buried + 1, np.zeros_like(buried), numbers, covered)
        return wanted, Segment.joined([colors, under])

    def shows(self, player: Player) -> bool:
        """Whether a player owns any pixel."""
        is_theirs = np.array([each is not None and each.player == player for each in self.painters])
        return bool(is_theirs[self.owner].any())

    def _has_owners_of(self, other: "Picture") -> Mask:
        _, mine, theirs = _on_one_table(self, other)
        same: Mask = mine == theirs
        return same

    def _mixed(self, other: "Picture", where: Mask, statuses: Iterable[int]) -> "Picture":
        """With another's colours and owners at some pixels, and its statuses at some."""
        painters, mine, theirs = _on_one_table(self, other)
        status = self.status | {index: other.status.get(index, NO_STATUS) for index in statuses}
        color, owner = np.where(where, other.color, self.color), np.where(where, theirs, mine)
        return Picture(color, owner, painters, status)


@dataclass(frozen=True)
class Revision:
    """New pixels, as a log stores them.

    Each says what it expects to find, so that whatever was painted meanwhile stays. ``statuses``
    has the expected and the new. The rest is zlib: a bit for each pixel of the board, and for those
    that are set, the colour and the new and expected places in ``painters``.
    """

    where: bytes
    colors: bytes
    owners: bytes
    expected: bytes
    painters: list[Painter | None]
    statuses: dict[int, tuple[Status, Status]]

    @classmethod
    def between(cls, now: Picture, wanted: Picture) -> Self:
        """What turns ``now`` into ``wanted``."""
        painters, expected, owners = _on_one_table(now, wanted)
        changes = (now.color != wanted.color) | (expected != owners)
        statuses = _status_changes(now, wanted)
        expected, owners = expected[changes], owners[changes]
        is_used = np.zeros(len(painters), bool)
        is_used[expected] = is_used[owners] = True
        places = (np.cumsum(is_used) - 1).astype("<u4")
        return cls(
            compress(np.packbits(changes)),
            compress(wanted.color[changes].astype("<u2")),
            compress(places[owners]),
            compress(places[expected]),
            [painters[number] for number in np.flatnonzero(is_used)],
            statuses,
        )

    def renamed(self, names: Mapping[int, str]) -> Self:
        """With accounts under their present names."""
        return replace(self, painters=[each and each.renamed(names) for each in self.painters])

    def without(self, erased: Container[int | None]) -> Self:
        """With nobody for some accounts."""
        return replace(self, painters=[each and each.unless(erased) for each in self.painters])

    def pixels(self, owner: NDArray[Any], slots: Mapping[int, Painter]) -> Iterator[Band]:
        """What to write on a board that has this plane of owners."""
        numbers: dict[Player | None, int] = {None: 0}

        def players(painters: list[Painter | None]) -> NDArray[np.int32]:
            each = (painter.player if painter else None for painter in sliced(painters, 512))
            return np.array([numbers.setdefault(player, len(numbers)) for player in each], np.int32)

        on_board, own = players(painter_list(slots)), players(self.painters)
        where, colors = _Column(self.where, "u1"), _Column(self.colors, "<u2")
        owners, expected = _Column(self.owners, "<u4"), _Column(self.expected, "<u4")
        for first in sliced(range(0, len(owner), _BAND_PIXELS), 2):
            indexes = np.flatnonzero(np.unpackbits(where.take(_BAND_PIXELS // 8))) + first
            if count := len(indexes):
                is_untouched = on_board[owner[indexes]] == own[expected.take(count)]
                columns = indexes, colors.take(count), owners.take(count)
                yield Band(*(column[is_untouched] for column in columns))


def painter_list(slots: Mapping[int, Painter | None]) -> list[Painter | None]:
    """Painters by slot, as a list."""
    return [slots.get(slot) for slot in range(max(slots, default=0) + 1)]


def _on_one_table(
    one: Picture, other: Picture
) -> tuple[list[Painter | None], NDArray[np.uint32], NDArray[np.uint32]]:
    """The painters of both, each socket once, and the two planes of owners by place in those."""
    by_sid = {each and each.sid: each for each in (*other.painters, *one.painters)}
    places = {sid: place for place, sid in enumerate(by_sid)}
    first, second = (
        np.array([places[each and each.sid] for each in picture.painters], np.uint32)[picture.owner]
        for picture in (one, other)
    )
    return list(by_sid.values()), first, second


def _status_changes(one: Picture, other: Picture) -> dict[int, tuple[Status, Status]]:
    pairs = {
        index: (one.status.get(index, NO_STATUS), other.status.get(index, NO_STATUS))
        for index in one.status.keys() | other.status.keys()
    }
    return {index: pair for index, pair in pairs.items() if pair[0] != pair[1]}


class _Column:
    """Compressed numbers, read from the start."""

    def __init__(self, data: bytes, kind: str) -> None:
        self._rest, self._kind, self._inflater = data, np.dtype(kind), zlib.decompressobj()

    def take(self, count: int) -> NDArray[Any]:
        data = self._inflater.decompress(self._rest, count * self._kind.itemsize)
        self._rest = self._inflater.unconsumed_tail
        return np.frombuffer(data, self._kind)
