"""Quick deflate: Intel's ISA-L where it has a wheel, which takes a seventh of zlib's time."""

import zlib
from typing import Any

try:
    from isal import isal_zlib as _library

    _LEVEL = 1  # as small as zlib's level 3
except ImportError:
    _library, _LEVEL = zlib, 3  # type: ignore[misc]


def compress(data: Any) -> bytes:
    """Any buffer, in zlib's format."""
    return _library.compress(data, _LEVEL)


def gzip(data: bytes) -> bytes:
    """In gzip's format. It is for a page, whose size matters more than a millisecond."""
    return zlib.compress(data, wbits=16 + zlib.MAX_WBITS)


def compress_open(data: bytes) -> bytes:
    """Bare deflate that is flushed but not ended, as a WebSocket's message is."""
    packer = _library.compressobj(_LEVEL, zlib.DEFLATED, -zlib.MAX_WBITS)
    return packer.compress(data) + packer.flush(zlib.Z_SYNC_FLUSH)
