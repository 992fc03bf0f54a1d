"""Finds the field at which a value does not survive JSON. It names types, and never a secret."""

import dataclasses
import functools
import itertools
import operator
from collections.abc import Callable, Iterable, Mapping
from typing import Any

import msgspec

from playhall.copy_on_write import RevisedDict
from playhall.slices import give_way_in_background

_SHORT_SEQUENCE = 16
_SCALARS = frozenset({str, int, float})
_Comparer = Callable[[Any, Any], str | None]


def difference(value: Any, loaded: Any) -> str | None:
    """Where and how ``loaded`` differs, such as ``.scores[]: tuple would load as list``.

    ``==`` is not enough: it holds between a ``defaultdict`` and a ``dict``, or an enum and its
    value, and it ignores an attribute that is not a field.
    """
    kind = type(value)
    if kind is not type(loaded) and (kind, type(loaded)) != (RevisedDict, dict):
        # A field's declared type may refine a value: an int to a float, a str to an enum.
        is_refined = isinstance(loaded, kind) or (kind is int and type(loaded) is float)
        if not is_refined or value != loaded:
            return f": {kind.__name__} would load as {type(loaded).__name__}"
    return _comparer(kind)(value, loaded)


def unencodable(value: Any, encode: Callable[[Any], object]) -> str:
    """The path to the innermost part of ``value`` that ``encode`` fails on."""
    path, seen = "", {id(value)}
    while True:
        for label, part in _parts(value):
            if id(part) not in seen and _fails(encode, part):
                seen.add(id(part))
                path, value = path + label, part
                break
        else:
            return path


def _choose_comparer(kind: Any) -> _Comparer:
    if issubclass(kind, list | tuple):
        return _in_sequence
    if issubclass(kind, dict):
        return _in_dict
    if issubclass(kind, set | frozenset):
        return _in_set
    if dataclasses.is_dataclass(kind) or issubclass(kind, msgspec.Struct):
        names = _field_names(kind)
        if kind.__dictoffset__:
            return _in_attributes
        read = operator.attrgetter(*names, "__class__")  # one name alone would give no tuple
        return lambda value, loaded: _in_items(names, ".{}", read(value), read(loaded))
    return _in_scalar


_comparer: Callable[[Any], _Comparer] = functools.cache(_choose_comparer)


def _in_items(labels: Iterable[Any], form: str, values: Any, loaded: Any) -> str | None:
    # This runs for every value at every move, so the usual cases make no call of their own.
    for label, value, other in zip(labels, values, loaded):  # noqa: B905
        if value is other:
            continue
        kind = type(value)
        if kind is not type(other):
            found = difference(value, other)
        elif kind in _SCALARS and value == other:
            continue
        else:
            found = _comparer(kind)(value, other)
        if found:
            return form.format(label) + found
    return None


def _in_sequence(value: Any, loaded: Any) -> str | None:
    if len(value) != len(loaded):
        return ": its length would change"
    if len(value) > _SHORT_SEQUENCE:
        give_way_in_background()
    return _in_items(itertools.count(), "[{}]", value, loaded) if value else None


def _in_dict(value: dict[Any, Any], loaded: dict[Any, Any]) -> str | None:
    if len(value) != len(loaded):
        return ": some of its keys would be lost"
    if not value:
        return None
    keys = _in_items(value, " (a key)", value, loaded)
    return keys or _in_items(value, "[...]", value.values(), loaded.values())


def _in_set(value: Any, loaded: Any) -> str | None:
    if value != loaded:
        return ": its members would change"
    twins = {member: member for member in loaded}
    return _in_items(value, " (a member)", value, map(twins.get, value))


def _in_attributes(value: Any, loaded: Any) -> str | None:
    own, others = vars(value), vars(loaded)
    if own.keys() == others.keys() and not hasattr(value, "__slots__"):
        return _in_items(own, ".{}", own.values(), map(others.get, own))
    kind = type(value)
    fields = _field_names(kind)
    for name in own.keys() - others.keys() - set(fields):
        if not isinstance(getattr(kind, name, None), functools.cached_property):
            return f".{name}: this is not a field, and would be lost"
    names = [*fields, *(own.keys() & others.keys()).difference(fields)]
    values, twins = [getattr(value, n) for n in names], [getattr(loaded, n) for n in names]
    return _in_items(names, ".{}", values, twins)


def _in_scalar(value: Any, loaded: Any) -> str | None:
    return None if value == loaded else f": this {type(value).__name__} would change"


def _field_names(kind: Any) -> tuple[str, ...]:
    if dataclasses.is_dataclass(kind):
        return tuple(field.name for field in dataclasses.fields(kind))
    return kind.__struct_fields__ if issubclass(kind, msgspec.Struct) else ()


def _parts(value: Any) -> list[tuple[str, Any]]:
    if isinstance(value, Mapping):
        return [(f"[{key!r}]", part) for key, part in value.items()]
    if isinstance(value, list | tuple):
        return [(f"[{place}]", part) for place, part in enumerate(value)]
    return [(f".{name}", getattr(value, name, None)) for name in _field_names(type(value))]


def _fails(encode: Callable[[Any], object], value: Any) -> bool:
    try:
        encode(value)
    except (TypeError, ValueError, RecursionError):
        return True
    return False
