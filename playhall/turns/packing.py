"""A step's record as it is stored: whole, or as its difference from the step before. No I/O."""

import sys
import zlib
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from playhall.deflate import compress

if sys.version_info >= (3, 14):
    from compression import zstd
else:
    from backports import zstd

# A record smaller than this costs little whole, and its move is spared the search for a base.
SMALL_BYTES = 2048
UNREADABLE = (zlib.error, zstd.ZstdError, ValueError)
_Option = zstd.CompressionParameter


class Packed(NamedTuple):
    """With a ``distance`` of 0, ``record`` is zlib. Otherwise it is Zstandard, after a prefix.

    The distance is the work of unpacking since the last whole record: 1 for each step and each KiB.
    ``checksum`` is the CRC-32 of the JSON. Steps from before there were differences have none.
    """

    record: bytes
    distance: int
    checksum: int | None

    def holds(self, saved: bytes) -> bool:
        """Whether this is ``saved``, packed."""
        return self.checksum == zlib.crc32(saved)


def whole(saved: bytes) -> Packed:
    """A record that needs no other."""
    return Packed(compress(saved), 0, zlib.crc32(saved))


def after(base: bytes, distance: int, saved: bytes) -> Packed:
    """A record that follows ``base``, which is at ``distance``."""
    options: dict[int, int] = {
        _Option.compression_level: 1,
        # Without it, a list that has shifted is not found again.
        _Option.enable_long_distance_matching: True,
        _Option.window_log: min(max((len(base) + len(saved)).bit_length(), 10), 27),
    }
    record = zstd.compress(saved, options=options, zstd_dict=_prefix(base))
    return Packed(record, distance + 1 + len(record) // 1024, zlib.crc32(saved))


def is_worth_a_difference(saved: bytes, distance: int) -> bool:
    """Whole records come more seldom as they grow, so that their share of a step stays the same."""
    return len(saved) >= SMALL_BYTES and distance < min(max(len(saved) // 512, 256), 2048)


def unpack(packed: Packed, base: bytes | None) -> bytes:
    """``base`` is the record of the step before. Raises one of ``UNREADABLE``."""
    if not packed.distance:
        return zlib.decompress(packed.record)
    saved = base and zstd.decompress(packed.record, zstd_dict=_prefix(base))
    if not (saved and packed.holds(saved)):
        raise ValueError("A step does not follow from the one before.")
    return saved


def unpack_all(run: Iterable[Packed], base: bytes | None = None) -> Iterator[bytes]:
    """Those of consecutive steps."""
    for packed in run:
        yield (base := unpack(packed, base))


def unpack_last(run: Iterable[Packed]) -> bytes | None:
    """That of the last of some steps, of which the first is whole."""
    saved = None
    for packed in run:
        saved = unpack(packed, saved)
    return saved


def _prefix(base: bytes) -> tuple[zstd.ZstdDict, int]:
    return zstd.ZstdDict(base, is_raw=True).as_prefix
