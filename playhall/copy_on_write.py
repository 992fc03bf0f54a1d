"""For values that are never changed in place, so that a new version shares most with the last."""

from collections.abc import Callable, Collection, Mapping, Sequence
from itertools import compress, count, filterfalse, repeat
from operator import is_not, ne
from typing import Any, TypeVar

K = TypeVar("K")
V = TypeVar("V")


class RevisedDict(dict[K, V]):
    """Knows how it differs from the dict that it was made from, without keeping that alive."""

    __slots__ = ("dropped", "parent", "put", "token")

    token: object
    parent: object
    put: Collection[K]
    dropped: Collection[K]


def revised(old: Mapping[K, V], put: Mapping[K, V], drop: Collection[K] = ()) -> Mapping[K, V]:
    """A copy with some entries set, and others left out. With neither it is ``old`` itself."""
    if not put and not drop:
        return old
    new = RevisedDict(old)
    for key in drop:
        del new[key]
    new.update(put)
    new.token, new.parent = object(), getattr(old, "token", None)
    new.put, new.dropped = list(put), list(drop)
    return new


def is_revision(old: Mapping[K, V], new: Mapping[K, V]) -> bool:
    """Whether one call of ``revised`` made ``new`` of ``old``."""
    return isinstance(old, RevisedDict) and isinstance(new, RevisedDict) and new.parent is old.token


def changed_keys(old: Mapping[K, V], new: Mapping[K, V]) -> tuple[Collection[K], Collection[K]]:
    """The keys whose values are other objects or new, and those that are gone."""
    if old is new:
        return (), ()
    if isinstance(new, RevisedDict) and is_revision(old, new):
        return new.put, new.dropped
    put = list(compress(new, map(is_not, new.values(), map(old.get, new, repeat(object())))))
    return put, list(filterfalse(new.__contains__, old))


def common_start(
    old: Sequence[V], new: Sequence[V], differ: Callable[[Any, Any], bool] = ne
) -> int:
    """How many items two sequences begin alike with."""
    shorter = min(len(old), len(new))
    if old is new or (differ is ne and old[:shorter] == new[:shorter]):
        return shorter
    return next(compress(count(), map(differ, old, new)), shorter)
