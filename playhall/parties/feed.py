"""The topic that keeps a party's pages up to date."""

import threading
from contextlib import suppress
from dataclasses import dataclass

from playhall.accounts.credentials import require_account
from playhall.broker.peers import Peer
from playhall.hall import Hall
from playhall.parties.service import Parties, PartyChanged
from playhall.parties.tables import PlayRoomRow
from playhall.parties.views import party_view
from playhall.policy import PARTY
from playhall.refusals import Refusal
from playhall.rooms.members import MemberLeft
from playhall.rooms.model import RoomChanged, RoomDeleted
from playhall.rooms.results import ResultStored
from playhall.slices import set_background

_GATHER_SECONDS = 0.1
# Names, and who is online, change with no event of the party's own.
_LOOK_SECONDS = 3
# Each message names every member and goes to every member, so a large party gets fewer.
_MEMBERS_PER_SECOND = 300


def topic_of(party_id: str) -> str:
    """It carries the answer of ``GET /api/parties/<id>``."""
    return f"/topic/party/{party_id}"


@dataclass
class _Followed:
    due_at: float
    not_before: float = 0
    kept_until: float = 0
    last: object = None


class Feed:
    """Each process follows the parties that its own connections listen to."""

    def __init__(self, hall: Hall, parties: Parties) -> None:
        """Call ``listen`` next."""
        self._hall = hall
        self._parties = parties
        self._followed: dict[str, _Followed] = {}
        self._lock = threading.Lock()
        self._wake = hall.tasks.loop(self._send_due)

    def listen(self) -> None:
        """Open the topic, and hear what changes a party."""
        hall, listen = self._hall, self._hall.events.listen
        hall.broker.topic(topic_of("([^/]+)"), self._admit, for_screens=True)
        listen(PartyChanged, lambda changed: self._send_soon(changed.party_id))
        listen(RoomChanged, lambda changed: self._send_soon(changed.room.id))
        listen(RoomDeleted, self._follow_deletion)
        listen(MemberLeft, self._follow_departure)
        listen(ResultStored, self._follow_result)

    def _admit(self, peer: Peer, party_id: str) -> None:
        account = require_account(self._hall.accounts, None, peer.account)
        self._parties.of_member(party_id, account)
        with self._lock:
            later = self._hall.tasks.now() + _LOOK_SECONDS
            self._followed.setdefault(party_id, _Followed(later)).kept_until = later
        self._send_soon(party_id)

    def _follow_deletion(self, deleted: RoomDeleted) -> None:
        if deleted.room.id in self._followed:
            self._hall.broker.review_topic(topic_of(deleted.room.id))

    def _follow_departure(self, left: MemberLeft) -> None:
        if left.room.game == PARTY:
            self._hall.events.publish(PartyChanged(left.room.id))

    def _follow_result(self, stored: ResultStored) -> None:
        if stored.room.private:
            with self._hall.server.database.reading() as session:
                row = session.get(PlayRoomRow, stored.room.id)
            if row:
                self._hall.events.publish(PartyChanged(row.party_id))

    def _send_soon(self, party_id: str) -> None:
        if followed := self._followed.get(party_id):
            soon = max(self._hall.tasks.now() + _GATHER_SECONDS, followed.not_before)
            followed.due_at = min(followed.due_at, soon)
            self._wake()

    def _send_due(self) -> float | None:
        set_background("party feed")
        tasks = self._hall.tasks
        for party_id, followed in list(self._followed.items()):
            if followed.due_at <= tasks.now():
                followed.due_at = tasks.now() + _LOOK_SECONDS
                with suppress(Refusal):  # an outage, or it has just been deleted
                    self._send(party_id, followed)
        due = min((each.due_at for each in list(self._followed.values())), default=None)
        return None if due is None else max(due - tasks.now(), 0)

    def _send(self, party_id: str, followed: _Followed) -> None:
        hall, now = self._hall, self._hall.tasks.now()
        if not hall.broker.is_heard(topic_of(party_id)):
            # A subscription is made just after it is allowed, so one look is not enough.
            with self._lock:
                if now >= followed.kept_until:
                    del self._followed[party_id]
            return
        view = party_view(hall, self._parties.get(party_id))
        if view != followed.last:
            followed.last = view
            followed.not_before = now + len(view["members"]) / _MEMBERS_PER_SECOND
            hall.broker.to_all_here(topic_of(party_id), view)
