"""What has happened on a canvas since its last frame, apart from changes to the board."""

import itertools
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

import msgspec

from pixelsmash.live.viewers import Viewer
from pixelsmash.rules.pixels import Stroke
from pixelsmash.views import state

Audience = Callable[[Viewer], bool]


def everyone(_viewer: Viewer) -> bool:
    """The audience of chat."""
    return True


def hosts(viewer: Viewer) -> bool:
    """The audience of drafts."""
    return viewer.host


def followers_of_writes(viewer: Viewer) -> bool:
    """The audience of ``set-pixel`` and ``set-phaser``."""
    return viewer.host or not viewer.delta


def delta_readers(viewer: Viewer) -> bool:
    """The audience of what a snapshot also tells. A host must know a writer before its writes."""
    return viewer.delta and (viewer.host or not viewer.behind)


class Notice(NamedTuple):
    """An event, and who gets it."""

    event: str
    payload: object
    audience: Audience

    @property
    def is_for_followers(self) -> bool:
        """Whether it can only be for followers of writes, so that a crowd need not be asked."""
        return self.audience in {followers_of_writes, hosts}


class Echo(msgspec.Struct):
    """Writes that were accepted, and the socket that sent them."""

    stroke: Stroke
    writer: str


@dataclass
class News:
    """Kept in one list, so that a host hears of a click and a chat line in their true order."""

    items: list[Notice | Echo] = field(default_factory=list)
    arrivals: dict[str, state.Json] = field(default_factory=dict)
    departures: dict[str, None] = field(default_factory=dict)
    info_changed: bool = False

    @property
    def header_changed(self) -> bool:
        """Whether a state would differ in more than its pixels."""
        return bool(self.arrivals or self.departures or self.info_changed)

    @property
    def is_only_writes(self) -> bool:
        """Whether there is nothing in it that a reader of patches must hear first."""
        return not self.header_changed and all(isinstance(item, Echo) for item in self.items)

    def notices(self, *, with_echoes: bool) -> Iterator[Notice]:
        """The events to send. Nobody acts before arriving or after leaving."""
        if self.arrivals:
            yield Notice("players", self.arrivals, delta_readers)
        for are_echoes, run in itertools.groupby(self.items, lambda item: isinstance(item, Echo)):
            if not are_echoes:
                yield from (item for item in run if isinstance(item, Notice))
            elif with_echoes:
                echoes = (item for item in run if isinstance(item, Echo))
                pixels = [
                    pixel for echo in echoes for pixel in state.pixels(echo.stroke, echo.writer)
                ]
                yield Notice("set-pixel", pixels, followers_of_writes)
        if self.departures:
            yield Notice("players", self.departures, delta_readers)
