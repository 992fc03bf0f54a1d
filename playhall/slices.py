"""Long work in slices, so that a server with one loop can serve others in between.

All of this does nothing on real threads, which the system takes turns between. Treat each call as
a wait: other tasks may run meanwhile. Inside a database transaction, none gives way.
"""

import io
import itertools
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import IO, Any, Protocol, TypeVar

import orjson

T = TypeVar("T")
# Whose time a message takes: an account's id, or for guests their address.
User = int | str

LARGE_BYTES = 64 * 1024
_SIZED = (list, range, tuple)
_ITEMS = 128  # at a few microseconds each


class Scheduler(Protocol):
    """Decides when work that has had its turn goes on."""

    def give_way(self) -> None:
        """Wait for another slice, if this one is over."""

    def wait_turn(self) -> None:
        """As ``give_way``, ahead of busy users. An account's message has had its turn."""

    def begin_message(self, user: User) -> bool:
        """Count this task's time. True if ``user`` has lately taken much, and first had to wait."""

    def end_message(self) -> None:
        """Stop counting, and ``release_large``."""

    def free_later(self, pieces: list[Any]) -> None:
        """Keep ``pieces`` until this task's message ends, if it has one, and then ``drain`` it."""

    def admit_large(self) -> bool:
        """Wait until few other tasks hold a large input. False if this one holds one already."""

    def release_large(self) -> None:
        """Undo this task's ``admit_large``, if it made one."""


_scheduler: Scheduler | None = None  # a process has one loop
_background: ContextVar[str | None] = ContextVar("background", default=None)
_is_uninterrupted = ContextVar("is_uninterrupted", default=False)
_is_in_foreground = ContextVar("is_in_foreground", default=False)


def install(scheduler: Scheduler | None) -> None:
    """Have ``scheduler`` share out this process's loop."""
    global _scheduler  # noqa: PLW0603
    _scheduler = scheduler


def give_way() -> None:
    """Call this between the steps of a long job. It costs under a microsecond."""
    if _scheduler and not _is_uninterrupted.get():
        _scheduler.give_way()


def wait_turn() -> None:
    """Before a step that is no move and takes milliseconds, such as letting someone in.

    One alone does not wait. Many at once go a few at a time, whoever they are for.
    """
    if _scheduler and not (_is_uninterrupted.get() or _is_in_foreground.get() or _background.get()):
        _scheduler.wait_turn()


def set_background(kind: str | None) -> None:
    """Say that the current task, such as an HTTP request, is in less hurry than a move.

    Tasks of one ``kind`` read the database one after the other. None ends it.
    """
    _background.set(kind if _scheduler else None)


def background() -> str | None:
    """See ``set_background``."""
    return _background.get()


def give_way_in_background(*_: object) -> None:
    """For code that moves run too, and that must not make those wait."""
    if _background.get():
        give_way()


@contextmanager
def in_foreground() -> Iterator[None]:
    """A block in which ``give_way_in_background`` and ``wait_turn`` do nothing."""
    kind, before = _background.set(None), _is_in_foreground.set(True)
    try:
        yield
    finally:
        _is_in_foreground.reset(before)
        _background.reset(kind)


@contextmanager
def uninterrupted() -> Iterator[None]:
    """For a block that others wait for, such as a transaction. Nothing in it gives way."""
    give_way_in_background()
    kind, before = _background.set(None), _is_uninterrupted.set(True)
    try:
        yield
    finally:
        _is_uninterrupted.reset(before)
        _background.reset(kind)


def begin_message(user: User, size: int) -> None:
    """Wait until a client's message of ``size`` bytes may be handled.

    A busy account's is background work until ``end_message``. Not so a guest's: an address may be
    a whole school, whose moves must go on sharing their commits.
    """
    if _scheduler:
        if size > LARGE_BYTES:
            _scheduler.admit_large()
        if _scheduler.begin_message(user) and isinstance(user, int):
            _background.set(f"messages of {user}")


def end_message() -> None:
    """After ``begin_message``. Repeating it changes nothing."""
    if _scheduler:
        if _background.get():
            _background.set(None)
        _scheduler.end_message()


def admit_large() -> bool:
    """Before a large input is unpacked: jobs that take turns would all hold theirs at once."""
    return _scheduler is not None and _scheduler.admit_large()


def release_large() -> None:
    """After ``admit_large``. ``end_message`` does this too."""
    if _scheduler:
        _scheduler.release_large()


def free_later(pieces: list[Any]) -> None:
    """Have the parts of a large input freed one by one, last first, after its message."""
    if _scheduler:
        _scheduler.free_later(pieces)


def drain(items: list[Any], size: int) -> None:
    """Empty a list, ``size`` at a time, since freeing many objects is long work too."""
    while len(items) > size:
        del items[-size:]
        give_way()
    items.clear()


def chunks(items: Iterable[T], size: int = _ITEMS) -> Iterator[list[T]]:
    """``items`` in lists of ``size``, giving way after each full one."""
    rest = iter(items)
    while chunk := list(itertools.islice(rest, size)):
        yield chunk
        if len(chunk) == size:
            give_way()


def sliced(items: Iterable[T], size: int = _ITEMS) -> Iterable[T]:
    """``items``, giving way after each ``size`` of them. A short list never does."""
    if isinstance(items, _SIZED) and len(items) < size:
        return items
    return itertools.chain.from_iterable(chunks(items, size))


class SlicedReader:
    """Reads a stream, giving way after each part."""

    def __init__(self, stream: IO[bytes]) -> None:
        """Nothing else may read ``stream`` meanwhile."""
        self._stream = stream

    def read(self, size: int = -1) -> bytes:
        """``size`` bytes, or all that are left."""
        whole, size = io.BytesIO(), size if size >= 0 else sys.maxsize
        while whole.write(self._stream.read(min(size - whole.tell(), LARGE_BYTES))):
            give_way()
        return whole.getvalue()


def joined(parts: Iterable[bytes]) -> bytes:
    """As ``b"".join``, giving way after each part. Fresh megabytes are slow to touch at once."""
    whole = io.BytesIO()
    for part in parts:
        whole.write(part)
        give_way()
    return whole.getvalue()


def utf8(text: str, start: int = 0) -> bytes:
    """``text`` from ``start`` on. Half a surrogate pair is kept, for its reader to refuse."""
    if len(text) <= LARGE_BYTES:
        return text[start:].encode(errors="surrogatepass")
    starts = range(start, len(text), LARGE_BYTES)
    return joined(utf8(text[at : at + LARGE_BYTES]) for at in starts)


def json_array(items: Iterable[T], size: int = _ITEMS) -> list[T] | orjson.Fragment:
    """``items`` for orjson: a list, or if there are ``size`` or more, their JSON."""
    parts = chunks(items, size)
    if len(first := next(parts, [])) < size:
        return first
    return _fragment(b"[", itertools.chain([first], parts), b"]")


def json_object(
    pairs: Iterable[tuple[Any, T]], size: int = _ITEMS
) -> dict[Any, T] | orjson.Fragment:
    """As ``json_array``, for a dict."""
    parts = map(dict, chunks(pairs, size))
    if len(first := next(parts, {})) < size:
        return first
    return _fragment(b"{", itertools.chain([first], parts), b"}")


def _fragment(opening: bytes, parts: Iterable[object], closing: bytes) -> orjson.Fragment:
    pieces = (
        (b"," if place else opening) + orjson.dumps(part, option=orjson.OPT_NON_STR_KEYS)[1:-1]
        for place, part in enumerate(parts)
    )
    return orjson.Fragment(joined(itertools.chain(pieces, [closing])))
