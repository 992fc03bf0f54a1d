"""Typed events: how a part tells of what has happened without knowing who cares."""

from collections import defaultdict
from collections.abc import Callable
from functools import partial
from typing import Any, TypeVar

from playhall import slices
from playhall.tasks import run_logged

E = TypeVar("E")


class ClusterEvent:
    """The base of a dataclass whose listeners are called in every process."""


class Events:
    """An event is an instance of a dataclass. Listeners run in the publisher's thread, in order.

    What an event reports has happened, so a listener that fails is logged and the rest go on.
    """

    def __init__(self) -> None:
        """Start with no listeners."""
        self._listeners: dict[type, list[Callable[[Any], object]]] = defaultdict(list)

    def listen(self, kind: type[E], listener: Callable[[E], object]) -> None:
        """Call ``listener`` with each event of exactly this type.

        For ``ClusterEvent`` itself it gets all those that this process publishes, before any other.
        """
        self._listeners[kind].append(listener)

    def kinds(self) -> list[type]:
        """The types that have a listener."""
        return list(self._listeners)

    def publish(self, event: object) -> None:
        """Call this process's listeners now. Those of a ``ClusterEvent`` elsewhere follow soon."""
        with slices.in_foreground():  # or a later event could overtake this one between listeners
            if isinstance(event, ClusterEvent):
                for send in self._listeners.get(ClusterEvent, ()):
                    send(event)
            self.publish_here(event)

    def publish_here(self, event: object) -> None:
        """Call this process's listeners alone."""
        for listener in self._listeners.get(type(event), ()):
            run_logged(partial(listener, event))
