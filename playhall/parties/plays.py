"""Sending a party into a game, and bringing it back."""

from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from random import SystemRandom
from typing import Any, NamedTuple

import orjson
from sqlalchemy import insert, select, update
from sqlalchemy.orm import Session

from playhall.accounts.tables import Account
from playhall.hall import Hall
from playhall.limits import MIB
from playhall.parties import progress
from playhall.parties.groups import divide
from playhall.parties.service import Parties, Party, PartyChanged
from playhall.parties.tables import PlayRoomRow, PlayRow
from playhall.phrases import Phrase
from playhall.policy import PARTY
from playhall.refusals import Code, Refusal
from playhall.rooms.games import Setup
from playhall.rooms.member_store import require_room_row
from playhall.rooms.members import MemberLeft
from playhall.rooms.model import Draft, Origin, Room
from playhall.rooms.tables import NOT_OVER, RoomRow
from playhall.schemas import ROOM_NAME_LENGTH, invalid
from playhall.slices import set_background, sliced
from playhall.tasks import KeyedLocks
from playhall.tokens import fingerprint

_CLOSED_AT_ONCE = 5
_ROOMS_ASKED = 8
_FULL_PARTIES_PER_MINUTE = 3
# Each room keeps its own copy of the options, and all are written in one transaction.
_MOST_OPTIONS_BYTES = 16 * MIB


class Wish(NamedTuple):
    """What the leader asks for."""

    game: str
    options: dict[str, Any]
    leader_plays: bool
    online_only: bool


class _Repeat(Exception):
    """The game that is asked for has just been started."""


class Plays:
    """A party's lock orders its plays, its latecomers and its departures."""

    def __init__(self, hall: Hall, parties: Parties) -> None:
        """Call ``listen`` next."""
        self._hall = hall
        self._parties = parties
        self._starting = KeyedLocks()

    def listen(self) -> None:
        """Take whoever leaves a party out of its game too."""
        self._hall.events.listen(MemberLeft, self._follow_departure)

    def start(self, party: Party, leader: Account, wish: Wish, origin: Origin) -> None:
        """Make the rooms and seat everyone, in one transaction.

        A repeat does nothing: a request with the latest's key, or for its game while it was made.
        """
        hall = self._hall
        seen = progress.latest_play(hall, party.id)
        setup = self._set_up(wish)
        play = PlayRow(
            party_id=party.id,
            number=seen.number + 1 if seen else 1,
            game=wish.game,
            mode=setup.mode,
            has_end=setup.has_end,
            request_key=origin.key and fingerprint(origin.key),
        )
        # The slow part is outside the party's lock, for which other processes do not wait long.
        with self._starting(party.id), suppress(_Repeat):
            _follow(play, progress.latest_play(hall, party.id))
            members = hall.members.accounts_in(party.id)
            # All are seated in one transaction, for which every other room's moves wait.
            most = _FULL_PARTIES_PER_MINUTE * hall.settings.limits.party_members
            hall.server.rates.spend(("seats", origin.network), most, cost=len(members))
            groups = divide(self._players(members, leader, wish), setup.fewest, setup.most)
            drafts = _drafts(party, setup, groups, leader)
            with hall.server.bus.exclusive(f"party:{party.id}"):
                play.started_at = hall.tasks.time()
                store = partial(_store, play, groups)
                rooms = hall.rooms.create_all(wish.game, drafts, leader.id, origin, store)
            self._follow_changes(party, members)
            self._tell_members(party)
            self._tell_turns(drafts, rooms)
            hall.tasks.after(1, partial(self._close_old_rooms, party.id, play.number - 1))

    def end(self, party: Party) -> None:
        """Stop counting the present game, and call everyone back."""
        hall = self._hall
        with (
            hall.server.bus.exclusive(f"party:{party.id}"),
            hall.server.database.writing() as session,
        ):
            _end_plays(session, party.id, hall.tasks.time())
        self._tell_members(party)

    def place(self, party: Party, account: Account) -> None:
        """Give a member who has no place in the present game a seat, or else a room to watch."""
        hall = self._hall
        with hall.server.bus.exclusive(f"party:{party.id}"):
            play = progress.current(hall, party.id)
            if play is None or play.is_over or play.room_of(account.id):
                return
            rooms = [each for each in play.rooms if not each.is_over]
            # The rooms are alike, so if the emptiest have no seat the others are not asked.
            emptiest = sorted(rooms, key=lambda each: len(each.players))[:_ROOMS_ASKED]
            free = next((each for each in emptiest if self._hold_seat(each, account)), None)
            smallest = min(rooms, key=lambda each: len(each.players) + len(each.watchers))
            with hall.server.database.writing() as session:
                row = session.get_one(PlayRoomRow, (free or smallest).id, with_for_update=True)
                if free:
                    row.players = [*row.players, account.id]
                else:
                    row.watchers = [*row.watchers, account.id]
        hall.events.publish(PartyChanged(party.id))

    def _set_up(self, wish: Wish) -> Setup:
        games = {
            name: game.set_up for name, game in self._hall.listing.games.items() if game.set_up
        }
        if wish.game not in games:
            raise invalid({"game": [Phrase("Use one of: {names}.", names=", ".join(games))]})
        self._hall.policy.require_offered(wish.game)
        return games[wish.game](wish.options)

    def _players(self, members: list[Account], leader: Account, wish: Wish) -> list[Account]:
        """In a new order each time, so that the rooms are mixed."""
        online = set(self._hall.sessions.account_ids())
        players = [
            account
            for account in members
            if (
                wish.leader_plays
                if account.id == leader.id
                else account.id in online or not wish.online_only
            )
        ]
        SystemRandom().shuffle(players)
        return players

    def _hold_seat(self, each: progress.PlayRoom, account: Account) -> bool:
        hall = self._hall
        with suppress(Refusal):  # it is damaged, has just gone, or has kicked this account
            room = hall.listing.require_room(each.id)
            game = hall.listing.games[room.game]
            if game.has_seat(room):
                hall.members.add(room.id, account)
                if game.hold_seat(room, account):
                    return True
                hall.members.make_spectator(room.id, account.id)
        return False

    def _follow_changes(self, party: Party, before: list[Account]) -> None:
        """Whoever came or went while the rooms were being made."""
        known = {account.id for account in before}
        now = {account.id: account for account in self._hall.members.accounts_in(party.id)}
        for account_id in known - now.keys():
            self._withdraw(party.id, account_id)
        for account_id in now.keys() - known:
            self.place(party, now[account_id])

    def _tell_turns(self, drafts: Sequence[Draft], rooms: Sequence[Room]) -> None:
        for draft, room in sliced(zip(drafts, rooms, strict=True), 4):
            for account_id in draft.to_move:
                notice = {"type": "your-turn", "room": self._hall.listing.summary(room)}
                self._hall.broker.to_account(account_id, notice)

    def _tell_members(self, party: Party) -> None:
        hall = self._hall
        hall.rooms.touch(party.id)
        hall.events.publish(PartyChanged(party.id))
        if play := progress.current(hall, party.id):
            places = play.places()
            for account in sliced(hall.members.accounts_in(party.id), 8):
                notice = {"type": "party", "partyId": party.id, "play": play.row.number}
                notice |= {"over": play.is_over, "path": places.get(account.id)}
                hall.broker.to_account(account.id, notice)

    def _close_old_rooms(self, party_id: str, before: int) -> None:
        """Unfinished games go once two more have started, or they would fill members' lists."""
        hall = self._hall
        set_background("closing rooms")
        old = (
            select(PlayRoomRow.room_id)
            .join(PlayRow, progress.OF_ITS_PLAY)
            .where(PlayRow.party_id == party_id, PlayRow.number < before, PlayRow.has_end)
        )
        with suppress(Refusal):  # they also expire
            rooms = hall.rooms.where(RoomRow.id.in_(old) & NOT_OVER, _CLOSED_AT_ONCE)
            for room in sliced(rooms, 1):
                hall.rooms.delete(room)
            if len(rooms) == _CLOSED_AT_ONCE:
                hall.tasks.after(0.1, partial(self._close_old_rooms, party_id, before))

    def _follow_departure(self, left: MemberLeft) -> None:
        if left.room.game == PARTY:
            self._withdraw(left.room.id, left.account_id)

    def _withdraw(self, party_id: str, account_id: int) -> None:
        hall = self._hall
        with hall.server.bus.exclusive(f"party:{party_id}"):
            play = progress.current(hall, party_id)
            own = play.room_of(account_id) if play else None
            if own is None:
                return
            with hall.server.database.writing() as session:
                row = session.get_one(PlayRoomRow, own.id, with_for_update=True)
                row.players = [each for each in row.players if each != account_id]
                row.watchers = [each for each in row.watchers if each != account_id]
        with suppress(Refusal):  # it never came into the room, or has gone already
            if not own.is_over:
                hall.members.leave(hall.listing.require_room(own.id), hall.accounts.get(account_id))


Groups = Sequence[tuple[list[Account], list[Account]]]


def _drafts(party: Party, setup: Setup, groups: Groups, leader: Account) -> list[Draft]:
    name, (first, *others) = party.room.name, [players for players, _ in groups]
    stem = name[: ROOM_NAME_LENGTH - 7]
    draft = setup.draft(f"{stem} · 1" if others else name, first, leader)
    if len(orjson.dumps(draft.options)) * len(groups) > _MOST_OPTIONS_BYTES:
        raise Refusal(Code.TOO_LARGE, "These options are too long for so many rooms.")
    numbered = enumerate(sliced(others, 1), 2)
    return [draft, *(setup.draft(f"{stem} · {n}", own, leader) for n, own in numbered)]


def _follow(play: PlayRow, latest: PlayRow | None) -> None:
    """Number a play after the latest, unless it repeats that."""
    if latest is None:
        return
    is_same_game = (latest.game, latest.mode) == (play.game, play.mode)
    has_same_key = play.request_key and latest.request_key == play.request_key
    if has_same_key or (is_same_game and latest.number >= play.number):
        raise _Repeat
    play.number = latest.number + 1


def _store(play: PlayRow, groups: Groups, session: Session, rooms: list[Room]) -> None:
    require_room_row(session, play.party_id)
    _follow(play, session.scalar(progress.latest_of(play.party_id)))
    _end_plays(session, play.party_id, play.started_at)
    session.add(play)
    rows = [
        {
            "room_id": room.id,
            "party_id": play.party_id,
            "play": play.number,
            "position": position,
            "players": [account.id for account in players],
            "watchers": [account.id for account in watchers],
        }
        for position, (room, (players, watchers)) in enumerate(zip(rooms, groups, strict=True))
    ]
    session.connection().execute(insert(PlayRoomRow), rows)


def _end_plays(session: Session, party_id: str, now: float) -> None:
    session.execute(
        update(PlayRow).filter_by(party_id=party_id, ended_at=None).values(ended_at=now)
    )
