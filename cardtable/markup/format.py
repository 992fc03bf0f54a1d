"""The ``GameState`` format, declared once for reading and writing. See also gamestate.xsd."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import filterfalse, islice
from typing import Any

from cardtable.limits import Limits
from cardtable.markup.document import parse, tag_of
from cardtable.markup.lists import Guids, Items
from cardtable.markup.scalars import (
    GUID_OR_EMPTY,
    NAME,
    NUMBER,
    PERMISSION,
    PICTURE,
    TEXT,
    TRUTH,
    WHOLE_NUMBER,
)
from cardtable.markup.shapes import GUID_FIELD, Patch, Record, Scalar, Typed, misplaced
from cardtable.rules import model
from cardtable.rules.model import Table
from playhall.copy_on_write import changed_keys
from playhall.slices import give_way

_NAME = Scalar("Name", NAME)
_VISIBLE = Scalar("Visible", TRUTH)

_ATTRIBUTE = Typed(
    {
        kind: Record(
            tag,
            model.Attribute,
            {"guid": GUID_FIELD, "name": _NAME, "value": Scalar("Value", codec)},
            needs=[{"name", "value"}],
        )
        for kind, tag, codec in (
            (str, "StringAttribute", TEXT),
            (int, "IntAttribute", WHOLE_NUMBER),
            (bool, "BoolAttribute", TRUTH),
        )
    }
)
GEOMETRY = Record(
    "Geometry",
    model.Geometry,
    {
        "position_x": Scalar("PositionX", NUMBER),
        "position_y": Scalar("PositionY", NUMBER),
        "rotation": Scalar("Rotation", NUMBER),
        "scaling": Scalar("Scaling", NUMBER),
        "front_facing": Scalar("FrontFacing", TRUTH),
        "z_index": Scalar("ZIndex", WHOLE_NUMBER),
    },
)
_CARD = Record(
    "Card",
    model.Card,
    {
        "guid": GUID_FIELD,
        "frontface": Scalar("Frontface", PICTURE, optional=True),
        "backface": Scalar("Backface", PICTURE),
        "attributes": Items("Attributes", _ATTRIBUTE, by_name=True, optional=True),
        "geometry": GEOMETRY,
    },
    needs=[{"frontface"}, {"backface"}],
)
_ACTOR_ENTRY = Record(
    "ActorEntry",
    model.ActorEntry,
    {
        "guid": GUID_FIELD,
        "permission": Scalar("Permission", PERMISSION),
        "owner": Scalar("Owner", TRUTH),
    },
)
_SLOT = Record(
    "Slot",
    model.Slot,
    {
        "guid": GUID_FIELD,
        "name": _NAME,
        "hidden": Scalar("Hidden", TRUTH),
        "cards": Guids("Cards"),
        "actors": Items("Actors", _ACTOR_ENTRY),
        "geometry": GEOMETRY,
    },
    needs=[{"name"}, {"hidden"}],
)
_STATISTIC = Record(
    "StatisticsEntry",
    model.Statistic,
    {
        "guid": GUID_FIELD,
        "visible": _VISIBLE,
        "icon": Scalar("Icon", PICTURE),
        "attribute": _ATTRIBUTE,
    },
    needs=[{"attribute"}],
)
_STATISTICS = Record(
    "Statistics",
    model.Statistics,
    {
        "public": Items("Public", _STATISTIC, by_name=True),
        "private": Items("Private", _STATISTIC, by_name=True, optional=True),
    },
)
_ACTOR = Record(
    "Actor",
    model.Actor,
    {
        "guid": GUID_FIELD,
        "name": _NAME,
        "profile_picture": Scalar("ProfilePicture", PICTURE),
        "visible": _VISIBLE,
        "statistics": _STATISTICS,
        "hand": Scalar("Hand", GUID_OR_EMPTY),
    },
    needs=[{"name"}],
)
_METADATA = Record(
    "Metadata",
    model.Metadata,
    {"name": _NAME, "version": Scalar("Version", WHOLE_NUMBER)},
    is_open=True,
)
_TABLE = Record(
    "GameState",
    Table,
    {
        "metadata": _METADATA,
        "cards": Items("Deck", _CARD),
        "slots": Items("Board", _SLOT),
        "actors": Items("Actors", _ACTOR),
    },
)
_ALONE = {"Card": ("cards", _CARD), "Slot": ("slots", _SLOT), "Actor": ("actors", _ACTOR)}


def read(data: bytes | str, deepest: int = Limits.xml_depth, *, whole: bool = False) -> Patch:
    """What a document says. Unless it must be ``whole``, it may be one card, slot or actor."""
    root = parse(data, deepest)
    tag = tag_of(root)
    if tag in _ALONE and not whole:
        name, record = _ALONE[tag]
        item = record.read(root)
        return Patch(tag, item.line, {name: [item]})
    if tag not in _TABLE.tags:
        raise misplaced(root, _TABLE.tags)
    return _TABLE.read(root)


def merge(table: Table, patch: Patch) -> Table:
    """The table after a patch. Whether that is a sound table is for the rules to say."""
    merged: Table = _TABLE.merge(table, patch, "")
    return merged


def write(table: Table, since: Table | None = None) -> str:
    """All of a table, or what has changed in it."""
    return _TABLE.write(since, table)


def weigh(table: Table) -> int:
    """The bytes of all of a table."""
    return len(write(table).encode())


def growth(before: Table, after: Table) -> int:
    """How many more bytes a table has than an earlier one. Only what differs is written."""
    parts: list[dict[str, Any]] = [{}, {}]
    for name in ("cards", "slots", "actors"):
        old, new = getattr(before, name), getattr(after, name)
        put, dropped = changed_keys(old, new)
        # One item that both have keeps a list from being written as an empty element.
        shared = islice(filterfalse(set(put).__contains__, new), 1)
        guids = [*put, *dropped, *shared]
        for part, items in zip(parts, (old, new), strict=True):
            part[name] = {guid: items[guid] for guid in guids if guid in items}
    return weigh(replace(after, **parts[1])) - weigh(replace(before, **parts[0]))


def within(patch: Patch) -> Iterator[Patch]:
    """Every element in a patch that has children or is a bare Guid, outermost first."""
    for given in patch.given.values():
        for child in given if isinstance(given, list) else [given]:
            if isinstance(child, Patch):
                give_way()
                yield child
                yield from within(child)
