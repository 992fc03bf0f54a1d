"""Socket.IO's record of who is in each namespace."""

from collections.abc import Iterator
from typing import Any

import socketio


class Manager(socketio.Manager):  # type: ignore[misc]
    """Makes no room for each socket. The library searches every room at each departure."""

    def basic_enter_room(
        self, sid: str, namespace: str, room: object, eio_sid: str | None = None
    ) -> None:
        """See the library."""
        if room != sid:
            super().basic_enter_room(sid, namespace, room, eio_sid)

    def get_participants(self, namespace: str, room: Any) -> Iterator[tuple[str, str]]:
        """A socket's id still stands for a room that it is alone in."""
        found: dict[str, str] = {}
        for name in room if isinstance(room, list | tuple) else [room]:
            found.update(super().get_participants(namespace, name))
            if self.is_sid_room(namespace, name):
                found[name] = self.eio_sid_from_sid(name, namespace)
        return iter(found.items())
