"""The events that wait for a canvas's next frame, who gets each, and their sending."""

import itertools
import time
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

import msgspec

from pixelsmash.live import cohorts
from pixelsmash.live.viewers import Viewer, Viewers
from pixelsmash.rules.pixels import Player, Stroke
from pixelsmash.views import state
from playhall.slices import LARGE_BYTES, json_array, sliced
from playhall.sockets import Packet, event_packet

NAMESPACE = "/"

Audience = Callable[[Viewer], bool]


def everyone(_viewer: Viewer) -> bool:
    """The audience of chat."""
    return True


def hosts(viewer: Viewer) -> bool:
    """Programs and people."""
    return viewer.host


def readers_of_drafts(viewer: Viewer) -> bool:
    """The audience of ``draft``."""
    return viewer.host and not viewer.is_flooded


def players(viewer: Viewer) -> bool:
    """Those who are not hosts."""
    return not viewer.host


def people_hosting(viewer: Viewer) -> bool:
    """The audience of what only a host's page shows."""
    return viewer.host and not viewer.program


def programs(viewer: Viewer) -> bool:
    """The audience of ``erased``."""
    return viewer.program


def followers_of_drafts(viewer: Viewer) -> bool:
    """The audience of what is added to a draft, among its painter's sockets."""
    return viewer.has_read_draft


def followers_of_writes(viewer: Viewer) -> bool:
    """The audience of ``set-phaser``."""
    return viewer.host or not viewer.delta


def readers_of_echoes(viewer: Viewer) -> bool:
    """The audience of ``set-pixel``."""
    return viewer.wants_echoes and followers_of_writes(viewer) and not viewer.is_flooded


def not_watching(viewer: Viewer) -> bool:
    """The audience of a prompt, among its player's sockets. A spectator's screen may be shared."""
    return not viewer.session.watching


def delta_readers(viewer: Viewer) -> bool:
    """The audience of what a snapshot also tells. A host must know a writer before its writes."""
    return viewer.delta and (viewer.host or not viewer.behind)


def readers_of_whole_roster(viewer: Viewer) -> bool:
    """The audience of every arrival and departure."""
    return not viewer.brief and delta_readers(viewer)


def readers_of_brief_roster(viewer: Viewer) -> bool:
    """The audience of ``crowd``."""
    return viewer.brief and not viewer.behind


_OF_FOLLOWERS = {followers_of_writes, readers_of_echoes, readers_of_drafts, hosts, people_hosting}


class Outgoing(NamedTuple):
    """An event, and who gets it: ``audience``, among the sockets of ``player`` if it is given."""

    name: str
    payload: object
    audience: Audience
    player: Player | None = None

    @property
    def is_for_followers(self) -> bool:
        """Whether it can only be for followers of writes, so that the rest need no test."""
        return self.audience in _OF_FOLLOWERS


class Echo(msgspec.Struct):
    """Writes that were accepted, and the socket that sent them."""

    stroke: Stroke
    writer: str


@dataclass
class PendingEvents:
    """Kept in one list, so that a host gets a click and a chat line in their true order."""

    items: list[Outgoing | Echo] = field(default_factory=list)
    arrivals: dict[str, state.Json] = field(default_factory=dict)
    departures: dict[str, None] = field(default_factory=dict)
    listed_arrivals: dict[str, state.Json] = field(default_factory=dict)
    listed_departures: dict[str, None] = field(default_factory=dict)
    info_changed: bool = False

    def arrive(self, sid: str, entry: state.Json, *, is_listed: bool) -> None:
        """Announce a socket, or its new name or role."""
        self.arrivals[sid] = entry
        self.departures.pop(sid, None)
        if is_listed:
            self.listed_arrivals[sid] = entry
            self.listed_departures.pop(sid, None)

    def depart(self, sid: str, *, was_listed: bool) -> None:
        """Announce that a socket has gone."""
        self.departures[sid] = None
        if was_listed:
            self.listed_departures[sid] = None

    @property
    def header_changed(self) -> bool:
        """Whether a state would differ in more than its pixels."""
        return bool(self.arrivals or self.departures or self.info_changed)

    @property
    def is_only_writes(self) -> bool:
        """Whether there is nothing in it that a reader of patches must get first."""
        return not self.header_changed and all(isinstance(item, Echo) for item in self.items)

    def outgoing(self, *, with_echoes: bool) -> Iterator[Outgoing]:
        """The events to send. Nobody acts before arriving or after leaving."""
        yield from _players(self.arrivals, self.listed_arrivals)
        for are_echoes, run in itertools.groupby(self.items, lambda item: isinstance(item, Echo)):
            if not are_echoes:
                yield from (item for item in run if isinstance(item, Outgoing))
            elif with_echoes:
                echoes = (item for item in run if isinstance(item, Echo))
                pixels = (
                    pixel for echo in echoes for pixel in state.pixels(echo.stroke, echo.writer)
                )
                yield Outgoing("set-pixel", json_array(pixels, 256), readers_of_echoes)
        yield from _players(self.departures, self.listed_departures)


def _players(of_all: Mapping[str, object], of_listed: Mapping[str, object]) -> Iterator[Outgoing]:
    if of_all:
        yield Outgoing("players", of_all, readers_of_whole_roster)
    if of_listed:
        yield Outgoing("players", of_listed, readers_of_brief_roster)


class Fanout:
    """One frame's events. They share a system call with the state that follows them."""

    def __init__(self, pending: PendingEvents, viewers: Viewers) -> None:
        """With the canvas's lock held: find the recipients, among those that have had a state."""
        self._events: list[tuple[Outgoing, set[Viewer]]] = []
        self._packets: list[tuple[Packet, set[Viewer]]] = []
        with_echoes = any(viewer.wants_echoes for viewer in viewers.followers)
        for event in sliced(pending.outgoing(with_echoes=with_echoes), 16):
            candidates = viewers.followers if event.is_for_followers else viewers.local.values()
            if event.player is not None:
                candidates = viewers.by_player.get(event.player, set())
            asked = sliced(candidates, 512) if len(candidates) > cohorts.SIZE else candidates
            if audience := {v for v in asked if v.seq >= 0 and event.audience(v)}:
                self._events.append((event, audience))

    @property
    def has_events(self) -> bool:
        """Whether anyone is to be sent one."""
        return bool(self._events)

    def send_to_all_but(self, later: Iterable[Viewer]) -> None:
        """Encode the events, and send them. What is for ``later`` waits for ``send_to``."""
        recipients = set[Viewer]()
        for event, audience in sliced(self._events, 8):
            self._packets.append((event_packet(NAMESPACE, event.name, event.payload), audience))
            recipients |= audience
        rest = list(recipients.difference(later)) if recipients else []
        for first in range(0, len(rest), cohorts.SIZE):
            if first:
                time.sleep(0)  # so that the loop writes these, and not a whole crowd's at once
            self.send_to(rest[first : first + cohorts.SIZE])

    def send_to(self, viewers: Iterable[Viewer]) -> None:
        """Send some of them theirs."""
        wanted = set(viewers)
        for packet, audience in sliced(self._packets, 8):
            is_large = len(packet.wire) > LARGE_BYTES
            for viewer in sliced(audience & wanted, 1) if is_large else audience & wanted:
                viewer.connection.send(packet, more=True)
