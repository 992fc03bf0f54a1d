"""The pixels, and a record of which of them changed."""

import itertools
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from numpy.typing import DTypeLike, NDArray

from pixelsmash.rules.owners import NOBODY, Owners
from pixelsmash.rules.physics import Plane
from pixelsmash.rules.pixels import NO_STATUS, Painter, Status
from pixelsmash.rules.revisions import Band, Picture, painter_list
from playhall.slices import chunks, sliced

# Listing a pixel costs about what this many cost in a compressed plane.
_PLANE_ADVANTAGE = 32
_SHORT_LIST = 1000
# A checkpoint writes only the tiles that changed. A tile is this many pixels, in index order.
TILE_PIXELS = 16_384
_BAND_PIXELS = 16 * TILE_PIXELS

# A pixel's colour, painter and status.
Layer = tuple[int, Painter | None, Status]


@dataclass
class Changes:
    """What differs from the board as it was at ``since``. Pixels are given by index."""

    since: int
    pixels: set[int] = field(default_factory=set)
    statuses: set[int] = field(default_factory=set)
    slots: set[int] = field(default_factory=set)
    all_colors: bool = False
    all_owners: bool = False

    def plus(self, later: "Changes") -> "Changes | None":
        """These and the next as one, or None unless that is a short list of pixels."""
        is_long = len(self.pixels) + len(later.pixels) > _SHORT_LIST
        if is_long or any(each.all_colors or each.all_owners for each in (self, later)):
            return None
        pixels, statuses = self.pixels | later.pixels, self.statuses | later.statuses
        return Changes(self.since, pixels, statuses, self.slots | later.slots)


@dataclass
class Unsaved:
    """What has changed since a checkpoint was last taken. ``colors`` is tiles where only those."""

    tiles: set[int] = field(default_factory=set)
    colors: set[int] = field(default_factory=set)
    statuses: set[int] = field(default_factory=set)
    slots: set[int] = field(default_factory=set)


def copied(plane: Plane, kind: DTypeLike) -> NDArray[Any]:
    """As ``astype``, giving way to other work if the plane is large."""
    copy = np.empty(plane.shape, kind)
    for first in sliced(range(0, plane.size, _BAND_PIXELS), 2):
        copy.ravel()[first : first + _BAND_PIXELS] = plane.ravel()[first : first + _BAND_PIXELS]
    return copy


class Board:
    """Every operation that changes it ends with ``commit``, which is what advances ``seq``."""

    def __init__(self, width: int, height: int, colors: int) -> None:
        """A blank board."""
        self.width, self.height, self.colors = width, height, colors
        self.color: Plane = np.zeros((height, width), np.uint16)
        self.owner: Plane = np.zeros((height, width), np.uint16)
        # The same memory by index. For one pixel it is several times quicker than NumPy.
        self._colors, self._owners = self.color.reshape(-1).data, self.owner.reshape(-1).data
        self.status: dict[int, Status] = {}
        self.owners = Owners()
        self.seq = 0
        # The pixels changed since a reader last put a set here; None stands for all of them.
        self.stale: set[int] | None = None
        self.changes = Changes(since=0)
        self.unsaved = Unsaved()
        self._touched = False

    @property
    def size(self) -> int:
        """The number of pixels."""
        return self.width * self.height

    @property
    def tiles(self) -> range:
        """The number of each tile."""
        return range(-(-self.size // TILE_PIXELS))

    def picture(self) -> Picture:
        """A copy of the pixels."""
        painters = painter_list(self.owners.painters)
        color, owner = (copied(plane, plane.dtype).ravel() for plane in (self.color, self.owner))
        return Picture(color, owner, painters, self.status.copy())

    def contains(self, x: int, y: int) -> bool:
        """Whether (x, y) is on the board."""
        return 0 <= x < self.width and 0 <= y < self.height

    def clamp(self, color: int) -> int:
        """The nearest colour that this board has."""
        return min(max(color, 0), self.colors - 1)

    def layer_at(self, index: int) -> Layer:
        """All that one pixel holds."""
        painter = self.owners.painters.get(self._owners[index])
        return self._colors[index], painter, self.status.get(index, NO_STATUS)

    def slot_of(self, painter: Painter | None, keep: Collection[int] = ()) -> int:
        """The owner number for a painter. The next call may free it, unless told to ``keep`` it."""
        if painter is None:
            return NOBODY
        if not self.owners.has_room_for(painter):
            self._forget_owners(keep)
        slot, is_new = self.owners.assign(painter)
        if is_new:
            self.changes.slots.add(slot)
            self.unsaved.slots.add(slot)
        return slot

    def put(self, x: int, y: int, color: int, slot: int, status: Status | None = None) -> None:
        """Write one pixel, which is on the board, in a colour that it has."""
        index = y * self.width + x
        self._colors[index] = color
        self._owners[index] = slot
        if status is not None and status != self.status.get(index, NO_STATUS):
            if status == NO_STATUS:
                del self.status[index]
            else:
                self.status[index] = status
            self.changes.statuses.add(index)
            self.unsaved.statuses.add(index)
        self.changes.pixels.add(index)
        self.unsaved.tiles.add(index // TILE_PIXELS)
        if self.stale is not None:
            self.stale.add(index)
        self._touched = True

    def put_status(self, index: int, status: Status) -> None:
        """Write one pixel's status alone."""
        y, x = divmod(index, self.width)
        self.put(x, y, self._colors[index], self._owners[index], status)

    def put_many(self, bands: Sequence[Band], painters: Sequence[Painter | None]) -> None:
        """Write pixels whose ``owners`` are places in ``painters``."""
        count = sum(len(band.indexes) for band in bands)
        if not count:
            return
        is_named, given = np.zeros(len(painters), bool), set[int]()
        for band in sliced(bands, 8):
            is_named[band.owners] = True
        for place in sliced(np.flatnonzero(is_named).tolist()):
            given.add(self.slot_of(painters[place], keep=given))
        slots = np.array([self.owners.slot_of(each) for each in sliced(painters, 512)], np.uint16)
        for indexes, colors, owners in sliced(bands, 2):
            self.color.ravel()[indexes], self.owner.ravel()[indexes] = colors, slots[owners]
            self.unsaved.tiles.update(np.flatnonzero(np.bincount(indexes // TILE_PIXELS)).tolist())
        self.changes.all_owners |= self._is_many(count)
        self._note_colors(count, (band.indexes for band in bands))

    def disown(self, account_id: int) -> None:
        """Leave an account's pixels with no owner, and forget its painters."""
        slots = [at for at, each in self.owners.painters.items() if each.account_id == account_id]
        if slots:
            is_theirs = np.zeros(max(self.owners.painters) + 1, bool)
            is_theirs[slots] = True
            indexes = np.flatnonzero(is_theirs[self.owner.ravel()])
            self.put_many(
                [Band(indexes, self.color.ravel()[indexes], np.zeros_like(indexes))], [None]
            )
            self.owners.free(slots)
            self.unsaved.slots.update(slots)
            # Even with no pixel left this is a change, or a snapshot made earlier would be reused.
            self.put_status(0, self.status.get(0, NO_STATUS))

    def recolor(self, color: Plane) -> None:
        """Replace every colour, and leave owners and statuses."""
        old, new, count, bands = self.color.ravel(), color.ravel(), 0, []
        for first in sliced(range(0, self.size, _BAND_PIXELS), 2):
            band = slice(first, first + _BAND_PIXELS)
            differs = old[band] != new[band]
            if own := int(np.count_nonzero(differs)):
                old[band], count = new[band], count + own
                self.unsaved.colors.update(
                    (first + at) // TILE_PIXELS
                    for at in range(0, len(differs), TILE_PIXELS)
                    if (first + at) // TILE_PIXELS not in self.unsaved.colors
                    and differs[at : at + TILE_PIXELS].any()
                )
                if not self._is_many(count):
                    bands.append(np.flatnonzero(differs) + first)
        if count:
            self._note_colors(count, bands)

    def wipe(self) -> None:
        """Make every pixel as it was at first."""
        self.color[:] = self.owner[:] = 0
        self.changes.statuses.update(self.status)
        self.unsaved.statuses.update(self.status)
        self.status.clear()
        self.changes.all_colors = True
        self._note_all_owners()

    def commit(self) -> None:
        """End an operation."""
        if self._touched:
            self._touched = False
            self.seq += 1

    def take_changes(self) -> Changes:
        """Hand over the record, and start a new one."""
        changes, self.changes = self.changes, Changes(since=self.seq)
        if self._is_many(len(changes.pixels) // 4):
            changes.pixels.clear()
            changes.all_colors = changes.all_owners = True
        return changes

    def _is_many(self, pixels: int) -> bool:
        return pixels > max(_PLANE_ADVANTAGE, self.size // _PLANE_ADVANTAGE)

    def _note_colors(self, count: int, bands: Iterable[NDArray[Any]]) -> None:
        if self._is_many(count):
            self.changes.all_colors, self.stale = True, None
        else:
            lists = (
                band[at : at + 4096].tolist() for band in bands for at in range(0, len(band), 4096)
            )
            for changed in chunks(itertools.chain.from_iterable(lists), 4096):
                self.changes.pixels.update(changed)
                if self.stale is not None:
                    self.stale.update(changed)
        self._touched = True

    def _note_all_owners(self) -> None:
        self.changes.all_owners, self.stale = True, None
        self.unsaved.tiles.update(self.tiles)
        self._touched = True

    def _forget_owners(self, keep: Collection[int]) -> None:
        tiles = [self.owner.ravel()[tile * TILE_PIXELS :][:TILE_PIXELS] for tile in self.tiles]
        is_on_board, is_forgotten = np.zeros((2, 2**16), bool)
        for tile in sliced(tiles, 4):
            is_on_board[tile[tile != NOBODY]] = True  # comparing is far quicker than indexing
        if forgotten := self.owners.make_room({*np.flatnonzero(is_on_board).tolist(), *keep}):
            is_forgotten[forgotten] = True
            for tile in sliced(tiles, 4):
                owned = np.flatnonzero(tile != NOBODY)
                tile[owned[is_forgotten[tile[owned]]]] = NOBODY
            self._note_all_owners()
