"""Groups the viewers that keep up with the patches, so that a frame need not look at each."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Generic, Protocol, TypeVar

from playhall.kit import Connection
from playhall.sockets import SendAll, Transport

SIZE = 200  # other rooms wait while one is sent to


class Reader(Protocol):
    """What a cohort needs of a viewer."""

    connection: Connection
    seq: int


R = TypeVar("R", bound=Reader)


@dataclass(eq=False)
class Cohort(Generic[R]):
    """``seq`` stands for that of each of its ``members``, which are by ``eio_sid``."""

    transport: Transport
    seq: int
    members: dict[str, R] = field(default_factory=dict)
    _send: SendAll | None = None

    def sender(self) -> SendAll:
        """For its members as they are now."""
        self._send = self._send or self.transport.sender_for(list(self.members))
        return self._send


class Cohorts(Generic[R]):
    """Guarded by its canvas's lock. A viewer is either in one cohort, or ``alone``."""

    def __init__(self) -> None:
        """Start with nobody."""
        self.alone: dict[R, None] = {}
        self._cohorts: list[Cohort[R]] = []
        self._cohort_of: dict[R, Cohort[R]] = {}

    def add(self, viewer: R) -> None:
        """A viewer starts alone."""
        if viewer not in self._cohort_of:
            self.alone[viewer] = None

    def remove(self, viewer: R) -> None:
        """Forget a viewer."""
        self.take_out([viewer])
        del self.alone[viewer]

    def take_out(self, viewers: Iterable[R]) -> None:
        """Have those that are in a cohort be alone, each with its own ``seq`` again."""
        for viewer in viewers:
            if cohort := self._cohort_of.pop(viewer, None):
                del cohort.members[viewer.connection.eio_sid]
                viewer.seq, cohort._send, self.alone[viewer] = cohort.seq, None, None

    def before(self, seq: int, newcomers: Iterable[R]) -> list[Cohort[R]]:
        """The cohorts that lack the change ``seq``, with some who were alone and lack it too."""
        self._cohorts = [cohort for cohort in self._cohorts if cohort.members]
        due = [cohort for cohort in self._cohorts if cohort.seq < seq]
        with_room = [cohort for cohort in reversed(due) if len(cohort.members) < SIZE]
        for viewer in newcomers:
            transport = viewer.connection.transport
            if not with_room or with_room[-1].transport is not transport:
                with_room.append(Cohort(transport, viewer.seq))
                due.append(with_room[-1])
                self._cohorts.append(with_room[-1])
            cohort = self._cohort_of[viewer] = with_room[-1]
            cohort.members[viewer.connection.eio_sid] = viewer
            cohort.seq, cohort._send = min(cohort.seq, viewer.seq), None
            del self.alone[viewer]
            if len(cohort.members) == SIZE:
                with_room.pop()
        return due
