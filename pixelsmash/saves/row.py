"""A canvas's options in its room's row.

``canvas`` is what it began with, and where a replay with no checkpoint starts. ``settings`` is a
copy of what its log has made of those by ``position``, for lists to show without opening it.
"""

import dataclasses
from collections.abc import Mapping
from typing import Any

import msgspec

from pixelsmash.rules.options import Options

_VERSION = 1


def new_row(options: Options) -> dict[str, Any]:
    """For a canvas that is being made."""
    return {"version": _VERSION, "canvas": dataclasses.asdict(options)}


def with_settings(row: dict[str, Any], options: Options, position: int) -> dict[str, Any]:
    """With a copy of the settings, unless it has a later one."""
    if row.get("position", 0) > position:
        return row
    return row | {"settings": dataclasses.asdict(listed(options)), "position": position}


def listed(options: Options) -> Options:
    """What the copy has: no list shows the painters, who may be a thousand."""
    return dataclasses.replace(options, painters=None)


def first_options(row: Mapping[str, Any]) -> Options:
    """What the canvas began with."""
    if row["version"] > _VERSION:
        raise ValueError("A newer Playhall made this canvas.")
    return msgspec.convert(row["canvas"], Options)


def latest_options(row: Mapping[str, Any]) -> Options:
    """As the canvas was last known to be."""
    first = first_options(row)
    return msgspec.convert(row["settings"], Options) if "settings" in row else first
