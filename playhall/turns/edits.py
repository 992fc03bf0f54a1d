"""How one version of a state differs from the last, as JSON. What they share is never looked at.

An edit applies to the state's own types, or with ``Any`` for its type to its plain JSON. Large
dicts go in batches, so that a long edit can give way between them.
"""

import dataclasses
import functools
import itertools
import types
import typing
from collections.abc import Iterable, Mapping, Sequence
from operator import is_not
from typing import Any, NamedTuple, Union

import msgspec

from playhall.copy_on_write import changed_keys, common_start, is_revision, revised
from playhall.slices import give_way
from playhall.turns.differences import difference
from playhall.turns.record import RulesError

_BATCH = 64
_SHORTEST_SPLICED = 8
_encode = msgspec.json.Encoder().encode


class _Put(msgspec.Struct, array_like=True, tag="put"):
    value: msgspec.Raw


class _Within(msgspec.Struct, array_like=True, tag="in"):
    """Some of a dataclass's fields, or of a dict's entries."""

    edits: "dict[str, _Edit]"


class _Entries(msgspec.Struct, array_like=True, tag="dict"):
    """With no ``dropped`` it starts from an empty dict. A ``_Put`` has several entries."""

    dropped: list[str] | None
    parts: list[_Put | _Within]


class _Splice(msgspec.Struct, array_like=True, tag="list"):
    """Gives ``old[start:stop] + items + old[resume:]``."""

    start: int
    stop: int
    items: msgspec.Raw
    resume: int


_Edit = Union[_Put, _Within, _Entries, _Splice]  # noqa: UP007
_decode_edit = msgspec.json.Decoder(_Edit).decode


class _Shape(NamedTuple):
    """``kind`` is a dataclass, dict, list or tuple. With None, a value is always stored whole."""

    kind: Any = None
    fields: Mapping[str, Any] = {}
    item: Any = Any


def between(old: object, new: object, declared: Any) -> bytes:
    """Empty if nothing differs. Raises ``RulesError`` unless what is new would load as it is."""
    edit = _edit(old, new, declared, "state")
    return b"" if edit is None else _encode(edit)


def whole(value: object, declared: Any, *, is_checked: bool = False) -> bytes:
    """The edit that makes a value from None."""
    return _encode(_whole(value, declared, None if is_checked else "state"))


def apply(old: Any, edit: bytes, declared: Any) -> Any:
    """The next version, which shares with ``old`` all that the edit leaves alone."""
    return _apply(old, _decode_edit(edit), declared)


@functools.cache
def _shape(declared: Any) -> _Shape:
    origin, given = typing.get_origin(declared), typing.get_args(declared)
    if origin in {Union, types.UnionType} and len(given) == 2 and types.NoneType in given:
        return _shape(given[given[0] is types.NoneType])
    if isinstance(declared, type) and dataclasses.is_dataclass(declared):
        hints = typing.get_type_hints(declared)
        fields = {field.name: hints[field.name] for field in dataclasses.fields(declared)}
        is_flat = all(each in {bool, int, float} for each in fields.values())
        return _Shape() if is_flat else _Shape(declared, fields)
    if origin in {dict, Mapping} and given[0] is str and given[1] is not Any:
        return _Shape(dict, item=given[1])
    if origin is list or (origin is tuple and given[-1] is ...):
        return _Shape(origin, item=given[0])
    return _Shape()


@functools.cache
def _decoder(declared: Any) -> msgspec.json.Decoder[Any]:
    return msgspec.json.Decoder(declared)


def _dict_of(item: Any) -> Any:
    return dict[str, item]


def _list_of(item: Any) -> Any:
    return list[item]


def _edit(old: Any, new: Any, declared: Any, path: str) -> _Edit | None:
    if old is new:
        return None
    shape = _shape(declared)
    if shape.kind is dict and isinstance(old, dict) and isinstance(new, dict):
        return _entries(old, new, declared, path)
    if type(old) is type(new) is shape.kind:
        if shape.fields:
            edits = {
                name: edit
                for name, inner in shape.fields.items()
                if (was := getattr(old, name)) is not (now := getattr(new, name))
                and (edit := _edit(was, now, inner, f"{path}.{name}"))
            }
            return _Within(edits) if edits else None
        if new and len(old) >= _SHORTEST_SPLICED:
            return _splice(old, new, shape.item, path)
    put = _Put(_checked(new, declared, path))
    return None if put.value == msgspec.Raw(_encode(old)) else put


def _entries(old: dict[str, Any], new: dict[str, Any], declared: Any, path: str) -> _Edit | None:
    (keys, dropped), item = changed_keys(old, new), _shape(declared).item
    added = [key for key in keys if key not in old]
    if not is_revision(old, new) and list(new) != [*filter(new.__contains__, old), *added]:
        return _Entries(None, _new_entries(new, new, item, path))  # its order has changed
    replaced, parts = [key for key in keys if key in old], list[_Put | _Within]()
    if _shape(item).kind is None:
        added = [*replaced, *added]
    elif edits := {k: e for k in replaced if (e := _edit(old[k], new[k], item, f"{path}[...]"))}:
        parts.append(_Within(edits))
    parts += _new_entries(new, added, item, path)
    return _Entries(list(dropped), parts) if parts or dropped else None


def _new_entries(
    new: Mapping[str, Any], keys: Iterable[str], item: Any, path: str | None
) -> list[_Put | _Within]:
    parts: list[_Put | _Within] = []
    remaining, may_be_large = iter(keys), len(new) <= _BATCH and _shape(item).kind is not None
    while batch := {key: new[key] for key in itertools.islice(remaining, _BATCH)}:
        if may_be_large and any(_is_large(value, item) for value in batch.values()):
            inner = path and f"{path}[...]"
            parts.append(_Within({key: _whole(each, item, inner) for key, each in batch.items()}))
        else:
            parts.append(_Put(_checked(batch, _dict_of(item), path)))
    return parts


def _splice(old: Sequence[Any], new: Sequence[Any], item: Any, path: str) -> _Edit | None:
    # A list that keeps its latest items loses some from its start.
    start = next(itertools.compress(itertools.count(), (each is new[0] for each in old)), 0)
    kept = common_start(old[start:], new, is_not)
    if kept == len(old) == len(new):
        return None
    end = common_start(old[start + kept :][::-1], new[kept:][::-1], is_not)
    items = _checked(list(new[kept : len(new) - end]), _list_of(item), path)
    return _Splice(start, start + kept, items, len(old) - end)


def _whole(value: Any, declared: Any, path: str | None) -> _Edit:
    shape = _shape(declared)
    if not _is_large(value, declared) or shape.kind in {list, tuple}:
        return _Put(_checked(value, declared, path))
    if shape.kind is dict:
        return _Entries(None, _new_entries(value, value, shape.item, path))
    return _Within(
        {
            name: _whole(getattr(value, name), inner, path and f"{path}.{name}")
            for name, inner in shape.fields.items()
        }
    )


def _is_large(value: Any, declared: Any) -> bool:
    kind, fields, item = _shape(declared)
    if kind is None or not isinstance(value, kind):
        return False
    if fields:
        return any(_is_large(getattr(value, name), inner) for name, inner in fields.items())
    if len(value) > _BATCH:
        return True
    is_nested = kind is dict and _shape(item).kind is not None
    return is_nested and any(_is_large(each, item) for each in value.values())


def _checked(value: object, declared: Any, path: str | None) -> msgspec.Raw:
    """With no ``path`` it is known to load."""
    give_way()
    try:
        encoded = _encode(value)
        found = path and difference(value, _decoder(declared).decode(encoded))
    except (TypeError, ValueError, RecursionError, msgspec.DecodeError) as error:
        raise RulesError(f"{path} cannot be stored: {error}") from error
    if found:
        raise RulesError(f"{path}{found}")
    return msgspec.Raw(encoded)


def _apply(old: Any, edit: _Edit, declared: Any) -> Any:
    give_way()
    shape = _shape(declared)
    if isinstance(edit, _Put):
        return _decoder(declared).decode(edit.value)
    if isinstance(edit, _Splice):
        items = type(old)(_decoder(_list_of(shape.item)).decode(edit.items))
        return old[edit.start : edit.stop] + items + old[edit.resume :]
    if isinstance(edit, _Entries):
        old, put = {} if edit.dropped is None else old, dict[str, Any]()
        for part in edit.parts:
            if isinstance(part, _Put):
                give_way()
                put |= _decoder(_dict_of(shape.item)).decode(part.value)
            else:
                put |= {k: _apply(old.get(k), inner, shape.item) for k, inner in part.edits.items()}
        return put if edit.dropped is None else revised(old, put, edit.dropped)
    if declared is Any:
        old = old or {}
        return old | {name: _apply(old.get(name), each, Any) for name, each in edit.edits.items()}
    changes = {
        name: _apply(getattr(old, name, None), each, shape.fields[name])
        for name, each in edit.edits.items()
    }
    return shape.kind(**changes) if old is None else dataclasses.replace(old, **changes)
