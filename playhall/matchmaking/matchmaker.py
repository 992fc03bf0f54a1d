"""Chooses a room for one who presses "Play now", and seats them in it."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import NamedTuple

from playhall.accounts.tables import Account
from playhall.hall import Hall
from playhall.matchmaking.names import room_names
from playhall.matchmaking.store import Ledger, Store
from playhall.matchmaking.waiting import (
    FRESH_SECONDS,
    HOLD_SECONDS,
    enough_for,
    lock_of,
    players_in,
)
from playhall.refusals import Code, Refusal, Unavailable
from playhall.rooms.games import GameInfo
from playhall.rooms.lobbies import Lobbies, Lobby
from playhall.rooms.model import Origin, Room
from playhall.rooms.naming import NAME_IN_USE
from playhall.rooms.tables import NOT_OVER, RoomRow

_MOST_CONSIDERED = 1000


class Request(NamedTuple):
    """``admit`` refuses an account that may not open a room just now."""

    game: GameInfo
    lobbies: Lobbies
    account: Account
    language: str
    admit: Callable[[], Origin]


class Wait(NamedTuple):
    """How far a room is from starting. ``seconds_left`` is None until it has enough people."""

    people: int
    enough: int
    seconds_left: float | None
    starts_by_itself: bool


class Matchmaker:
    """The game's lock keeps rooms evenly full. A match's own lock keeps a seat to one person."""

    def __init__(self, hall: Hall, wake_upkeep: Callable[[], None]) -> None:
        """Keep nothing in memory."""
        self._hall = hall
        self._store = Store(hall.server.database)
        self._wake_upkeep = wake_upkeep

    def seat(self, request: Request) -> Room:
        """The room where the account has its seat already, or else the best, or a new one."""
        with lock_of(self._hall, request.game.name):
            ledger = self._store.read(request.game.name)
            for room in self._ranked(request, ledger):
                if self._try_seat(request, room, ledger):
                    return room
            return self._open(request)

    def start_with_computers(self, request: Request) -> Room:
        """Start the room that the account waits in. Somebody else's is left for a new one."""
        hall, (game, lobbies, account, *_) = self._hall, request
        if not lobbies.has_computers:
            raise Refusal(Code.INVALID, "This game has no computer players.")
        hall.policy.require_unpaused()
        with lock_of(hall, game.name):
            ledger = self._store.read(game.name)
            waited_in = self._waited_in(request, ledger)
            own = next((room for room in waited_in if room.id in ledger.plans), None)
            room = own or self._open(request)
            lobby = lobbies.look(room)
            people = players_in(hall, room.id) | {account.id}
            lobbies.start(room, with_computers=bool(lobby and len(people) < enough_for(lobby)))
            self._store.drop_plan(room.id)
            if waited_in and not own and waited_in[0].owner_id != account.id:
                with suppress(Refusal):  # it has just gone
                    hall.members.leave(waited_in[0], account)
            return room

    def wait_in(self, room: Room, lobbies: Lobbies) -> Wait | None:
        """None once the game has started."""
        lobby = lobbies.look(room)
        if lobby is None or not lobby.is_waiting:
            return None
        plan = self._store.read(room.game, room.id).plans.get(room.id)
        now = self._hall.policy.game_time().now
        left = max(0, plan.starts_at - now) if plan and plan.starts_at is not None else None
        people = len(players_in(self._hall, room.id))
        return Wait(people, enough_for(lobby), left, starts_by_itself=plan is not None)

    def _rooms(self, game: str, ledger: Ledger) -> list[Room]:
        """The public ones that anybody is in, is expected in, or has been sent to."""
        known = {*self._hall.sessions.occupied(), *ledger.plans, *ledger.holds}
        is_open = (RoomRow.game == game) & ~RoomRow.private & NOT_OVER
        return self._hall.rooms.where(is_open & RoomRow.id.in_(known), _MOST_CONSIDERED)

    def _waited_in(self, request: Request, ledger: Ledger) -> list[Room]:
        own = request.account.id
        return [
            room
            for room in self._rooms(request.game.name, ledger)
            if own in ledger.holds.get(room.id, ()) or own in players_in(self._hall, room.id)
            if request.lobbies.is_usual(room, request.language) or room.id in ledger.plans
            if (lobby := _look(request.lobbies, room)) and lobby.is_waiting
            if own in lobby.accounts
        ]

    def _ranked(self, request: Request, ledger: Ledger) -> Iterator[Room]:
        """Best first. A room's match is read only when its turn comes, since most are full."""
        hall, own, rooms = self._hall, request.account.id, self._rooms(request.game.name, ledger)
        crowds = {
            room.id: players_in(hall, room.id).union(ledger.holds.get(room.id, ()))
            for room in rooms
        }
        held = [room for room in rooms if own in ledger.holds.get(room.id, ())]
        yield from (room for room in held if hall.members.among(room.id, [own]))

        def rank(room: Room) -> tuple[bool, int, float]:
            return own not in crowds[room.id], -len(crowds[room.id]), room.used_at

        for room in sorted(rooms, key=rank):
            is_usual = request.lobbies.is_usual(room, request.language)
            if is_usual and self._is_inviting(request, room, crowds[room.id], ledger):
                yield room

    def _is_inviting(
        self, request: Request, room: Room, crowd: set[int | str], ledger: Ledger
    ) -> bool:
        hall, own, plan = self._hall, request.account.id, ledger.plans.get(room.id)
        if plan and own not in crowd:
            is_due = plan.starts_at is not None and plan.starts_at <= hall.policy.game_time().now
            if is_due or len(crowd) >= plan.seats:
                return False
        if (lobby := _look(request.lobbies, room)) is None:
            return False
        if own in lobby.accounts:
            return plan is not None or own in crowd
        is_stale = lobby.is_waiting and room.used_at < hall.tasks.time() - FRESH_SECONDS
        is_attended = crowd if plan else players_in(hall, room.id) and not is_stale
        expected = ledger.holds.get(room.id, {}).keys() - lobby.accounts
        return bool(is_attended) and lobby.taken + len(expected) < lobby.most

    def _try_seat(self, request: Request, room: Room, ledger: Ledger) -> bool:
        hall, account = self._hall, request.account
        try:
            hall.members.require_admissible(room.id, account)
            if account.id in players_in(hall, room.id):
                return request.game.hold_seat(room, account)
            # Were a hold renewed while others wait, one who never comes could keep them waiting.
            until = ledger.holds.get(room.id, {}).get(account.id)
            return self._hold(request, room, until if players_in(hall, room.id) else None)
        except Unavailable:
            raise
        except Refusal:  # it has kicked this account, or has just gone
            return False

    def _hold(self, request: Request, room: Room, until: float | None = None) -> bool:
        """The hold is stored first, so that whatever a crash leaves half done is undone."""
        hall, account = self._hall, request.account
        self._store.hold(room.id, account.id, until or hall.tasks.time() + HOLD_SECONDS)
        self._wake_upkeep()
        hall.members.add(room.id, account)
        if request.game.hold_seat(room, account):
            return True
        hall.members.leave(room, account)
        self._store.release(room.id, account.id)
        return False

    def _open(self, request: Request) -> Room:
        room = self._create(request)
        if lobby := request.lobbies.look(room):
            self._store.add_plan(room.id, lobby.most)
        if not self._hold(request, room):
            self._hall.rooms.delete(room)
            raise Refusal(Code.INVALID, "This game gives out its seats on its own page.")
        return room

    def _create(self, request: Request) -> Room:
        hall, origin = self._hall, request.admit()
        for name in room_names():
            if hall.policy.words.finds(name) or hall.rooms.count([request.game.name], name):
                continue
            try:
                return request.lobbies.open(name, request.account, request.language, origin)
            except Refusal as refusal:
                if refusal.code != NAME_IN_USE:
                    raise
        raise Refusal(Code.LIMIT_REACHED, "This server is full of rooms. Join one instead.")


def _look(lobbies: Lobbies, room: Room) -> Lobby | None:
    try:
        return lobbies.look(room)
    except Unavailable:
        raise
    except Refusal:  # it is damaged, or has just gone
        return None
