"""JSON that stays in memory, where there may be a great many small pieces of it."""

import orjson


def kept_json(value: object) -> bytes:
    """As ``orjson.dumps``, whose own result holds on to a buffer of 4 KiB or more."""
    return bytes(memoryview(orjson.dumps(value)))
