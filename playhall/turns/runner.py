"""What a game's routes and sockets call. Each method has committed by the time that it returns."""

import logging
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass
from random import Random
from typing import Any, Generic, NoReturn

from playhall.accounts.tables import Account
from playhall.events import ClusterEvent
from playhall.policy import paused
from playhall.refusals import Code, Damaged, Refusal
from playhall.rooms.chat import Line
from playhall.rooms.model import Origin, Room, Use, no_such_room
from playhall.turns import record as records
from playhall.turns import renaming, seating, store, traces
from playhall.turns.dependencies import Dependencies
from playhall.turns.live import LiveMatch
from playhall.turns.match import Match
from playhall.turns.model import HOST, NOBODY, Event, Phase, Seat, State, TurnGame
from playhall.turns.record import Record
from playhall.turns.service import Change, MatchService
from playhall.turns.snapshots import as_sent
from playhall.turns.updates import Participant, PlayerUpdate, StepUpdates, presence_of

log = logging.getLogger(__name__)

# Of the seats that a connection holds, and the numbers of the awaited ones, the seat that acts.
Choose = Callable[[Sequence[Seat], Sequence[int]], Seat]


@dataclass(frozen=True)
class Relayed(ClusterEvent):
    """An event for a room's connections, which is not stored."""

    game: str
    room_id: str
    event: Event
    without: frozenset[int]


def _first(seats: Sequence[Seat], _awaited: Sequence[int]) -> Seat:
    return seats[0]


class _StoredOptions(dict[str, Any]):
    """``begin`` took these once, so one that it misses now has been lost."""

    def __init__(self, room: Room, options: dict[str, Any]) -> None:
        super().__init__(options)
        self._room_id = room.id

    def __missing__(self, key: str) -> NoReturn:
        raise Damaged(self._room_id, KeyError(key))


class Runner(Generic[State]):
    """One for each game with turns."""

    def __init__(
        self, deps: Dependencies, game: TurnGame[State], service: MatchService[State]
    ) -> None:
        """Made by ``Turns.add``."""
        self.game = game
        self._deps = deps
        self._service = service

    @property
    def random(self) -> Random:
        """The dice. They come from the operating system, unless a test sets its own."""
        return self._service.random

    @random.setter
    def random(self, dice: Random) -> None:
        self._service.random = dice

    def create(
        self,
        name: str,
        options: dict[str, Any],
        *,
        creator: Account | None,
        private: bool = False,
        bots: Sequence[str] = (),
        state: State | None = None,
        origin: Origin | None = None,
    ) -> Room:
        """Make a room, with a computer player of each level. ``state`` stands in for ``begin``."""
        deps, game = self._deps, self.game
        deps.accounts.require_unbanned(creator)
        state = state or game.begin(options, None, self.random)
        work = Use.WORK if creator else Use.GUESTS_WORK
        match = self.new_match(state)
        for level in bots:
            seating.seat_bot(match, level)
        return deps.rooms.create(
            game.name,
            name,
            options,
            private=private,
            creator_id=creator.id if creator else None,
            phase=match.status.phase,
            any_name=not game.joins_by_name,
            origin=origin,
            use=work if game.is_work and game.is_work(state) else Use.NONE,
            and_store=lambda session, room: store.add(session, room.id, match.look().saved),
        )

    def new_match(self, state: State) -> Match[State]:
        """One that is in no room yet, with its clock at rest."""
        record = Record(state, at=self._deps.policy.game_time().now)
        match = self._service.match_of(records.encode(self.game, record))
        seating.set_presence(match, presence_of([]))
        return match

    def find(self, code: str) -> Room | None:
        """The room with this id, or else the open one with this name."""
        rooms, game = self._deps.rooms, self.game.name
        if not (code := code.strip()):
            return None
        return rooms.find(game, code) or next(iter(rooms.newest([game], code, 0, 1)), None)

    def look(self, room: Room) -> PlayerUpdate:
        """A room as a spectator would see it now."""
        return PlayerUpdate(self._updates(room), None, whole=True)

    def match_of(self, room: Room) -> Match[State]:
        """A copy of a room's match. Changing it changes nothing."""
        return self._service.read(room.id)

    @contextmanager
    def changing(self, room: Room) -> Iterator[Match[State]]:
        """A room's match, for a change that no connection asks for."""
        with self._service.changing(self._service.live.of(room)) as change:
            yield change.match

    def record_of(self, room: Room) -> Record[State]:
        """A copy of all that is stored, secrets too."""
        return self.match_of(room).record

    def last_finished_round(self, room: Room) -> int:
        """0 if there is none."""
        match = self.match_of(room)
        return match.record.round - (match.status.phase is not Phase.OVER)

    def join(
        self,
        room: Room,
        participant: Participant,
        seat_name: str | None = None,
        *,
        sit: bool = True,
    ) -> None:
        """Bring a connection in, to its own seats or, with ``sit``, to a new one.

        With ``seat_name`` it takes a new seat unless it holds one by that name. Where nobody
        may choose a name, it is as if none were given.
        """
        seat_name = seat_name and self._deps.accounts.naming.granted(
            participant.session.account, seat_name
        )
        with (
            self._deps.members.admitting(participant.session),
            self._service.changing(self._service.live.of(room)) as change,
        ):
            self._service.set_presence(change.match, [*change.participants, participant])
            if sit and not participant.session.watching:
                _sit_if_new(change.match, participant, seat_name)
            change.greet(participant)
        watcher = participant.session.account_id if participant.session.watching else None
        if watcher and all(seat.account_id != watcher for seat in change.match.record.seats):
            self._deps.members.make_spectator(room.id, watcher)
        self._appoint_first_owner(change, participant)

    def sit(self, participant: Participant, wish: object = None) -> None:
        """Seat a connection that came in without sitting, unless it has a seat."""
        if participant.session.watching:
            raise Refusal(Code.FORBIDDEN, "You came to watch. Connect again to take a seat.")
        with self._changing(participant) as change:
            _sit_if_new(change.match, participant, None, wish)
        self._appoint_first_owner(change, participant)

    def sit_again(self, participant: Participant, seat_name: str) -> None:
        """Give a connection that is already in a room one more seat there."""
        naming = self._deps.accounts.naming
        seat_name = naming.granted(participant.session.account, seat_name) or naming.shown(
            seat_name
        )
        with self._changing(participant) as change:
            _sit_if_new(change.match, participant, seat_name)

    def disconnect(self, participant: Participant) -> None:
        """Let go of a connection. Its account's seats wait for it, and a guest's end."""
        self._deps.members.depart(participant.session)
        live = self._service.live.get(participant.room_id)
        if live is None or participant not in live.participants:
            return
        try:
            with self._service.changing(live) as change:
                change.participants = [
                    other for other in change.participants if other is not participant
                ]
        except Exception as error:
            self._service.retry_later(live, 1, without=participant)
            if not isinstance(error, Refusal):
                log.exception("A departure from %r could not be saved", live.room.name)

    def act(
        self,
        participant: Participant,
        command: object,
        choose: Choose = _first,
        wait_number: int | None = None,
    ) -> None:
        """Apply a player's command. With ``wait_number``, only while that wait lasts."""
        with self._moving(participant) as change:
            match = change.match
            seat = choose(_seats_of(match.record.seats, participant), match.status.awaited)
            match.act(seat.number, command, wait_number)
            is_work = self.game.is_work and self.game.is_work(match.record.state)
            change.use = (
                change.room.work_by(participant.session.account_id) if is_work else Use.PLAYED
            )

    def act_as_host(self, participant: Participant, command: object) -> State:
        """Apply the command of a connection whose session ``judges``, and give the new state."""
        if not participant.session.judges:
            raise not_seated()
        with self._changing(participant) as change:
            change.match.act(HOST, command)
            change.use = Use.PLAYED if change.match.record.seats else Use.NONE
        return change.match.record.state

    def hear(self, room: Room, line: Line) -> bool:
        """Show the rules a line of the room's chat, and say whether they hold it back."""
        with self._service.changing(self._service.live.of(room)) as change:
            own = (s for s in change.match.record.seats if s.account_id == line.account_id)
            seat = next((s.number for s in own if s.account_id), NOBODY)
            match = change.match
            # Any line of a player's: which ones were refused would tell what a good guess is.
            if match.time.is_paused and seat != NOBODY and match.status.phase is Phase.PLAYING:
                raise paused()
            is_held = match.hear(seat, line.text, line.request_key)
            if match.time.is_paused and match.has_command:
                raise paused()
            if line.account and traces.is_kept(line.text, match.steps):
                change.lines.append(traces.Trace(line.account.id, line.text, is_line=True))
            return is_held or line.is_silenced

    def review_names(self, room: Room) -> None:
        """Have the names in a match give way, if the settings call for that."""
        accounts, trial = self._deps.accounts, self.match_of(room)
        seated = accounts.by_id({seat.account_id or 0 for seat in trial.record.seats})
        names = {account.id: account.name for account in seated.values()}
        renaming.review(trial, names, accounts.naming.shown)
        if trial.steps:
            with self._service.changing(self._service.live.of(room)) as change:
                renaming.review(change.match, names, accounts.naming.shown)

    def start(self, participant: Participant) -> None:
        """Begin the game, for the room's creator, who need not have a seat."""
        with self._moving(participant) as change:
            _require_creator(change, participant)
            own = participant.own(change.match.record.seats)
            seating.start(change.match, own[0].number if own else NOBODY)

    def give_up_seat(self, participant: Participant) -> None:
        """End a connection's seat before the start. It stays in the room."""
        with self._changing(participant) as change:
            seats = _seats_of(change.match.record.seats, participant)
            if change.match.status.phase is Phase.PLAYING:
                raise Refusal(Code.INVALID, "The game is under way. To quit it, leave the room.")
            seating.unseat(change.match, seats[0])

    def leave(self, participant: Participant, choose: Choose = _first) -> bool:
        """Give up a seat. True if it was the connection's last, which is then out of the room."""
        with self._changing(participant) as change:
            held = participant.own(change.match.record.seats)
            if held:
                seating.unseat(change.match, choose(held, ()))
        if len(held) > 1:
            return False
        self.disconnect(participant)
        room, account = self._deps.rooms.get(participant.room_id), participant.session.account
        if room and account and held:
            self._deps.members.leave(room, account)
        return True

    def update_for(self, participant: Participant, choose: Choose = _first) -> PlayerUpdate:
        """What one of a connection's seats sees now."""
        updates = self._updates(self._live(participant).room)
        held = _seats_of(updates.seats, participant)
        return PlayerUpdate(updates, choose(held, ()), whole=False, is_one_of_several=len(held) > 1)

    def relay(self, room_id: str, event: Event, without: frozenset[int] = frozenset()) -> None:
        """Pass something to its audience that is no change to the game, and is not stored.

        The accounts in ``without`` do not get it.
        """
        self._deps.events.publish(Relayed(self.game.name, room_id, event, without))

    def relay_message(self, participant: Participant, message: object) -> None:
        """Relay what the rules make of a player's message. It takes no lock, and no query."""
        self._deps.policy.require_unpaused()
        latest, relay = self._live(participant).latest, self.game.relay
        if latest and relay:
            seat = _seats_of(latest.record.seats, participant)[0]
            for event in as_sent(list(relay(latest.record.state, message, seat.number) or ())):
                self.relay(participant.room_id, event)

    def relay_here(self, room_id: str, event: Event, without: frozenset[int] = frozenset()) -> None:
        """As ``relay``, to this process's connections alone."""
        live = self._service.live.get(room_id)
        for participant in live.participants if live else ():
            if without and participant.session.account_id in without:
                continue
            seats = [seat for seat in participant.seats if seat.number in event.to]
            if seats or (not participant.seats and None in event.to):
                participant.presenter.relay(event, seats)

    def rematch(self, participant: Participant) -> None:
        """Start again, at the wish of any player or of the room's creator."""
        room = self._live(participant).room
        options = _StoredOptions(room, self._deps.rooms.options_of(room))
        with self._moving(participant) as change:
            if not _is_creator(change, participant):
                _seats_of(change.match.record.seats, participant)
            seating.rematch(change.match, options)

    def set_reviewing(self, room: Room, account: Account, *, is_reviewing: bool) -> None:
        """Note whether a player is still looking at an earlier round, so that its clock waits."""
        with self._service.changing(self._service.live.of(room)) as change:
            seating.set_reviewing(change.match, account.id, is_reviewing=is_reviewing)

    def add_bot(self, participant: Participant, level: str) -> None:
        """Seat a computer player, for the room's creator."""
        with self._changing(participant) as change:
            _require_creator(change, participant)
            seating.seat_bot(change.match, level)

    def remove_bot(self, participant: Participant, number: int) -> None:
        """End a computer player's seat before the start, for the room's creator."""
        with self._changing(participant) as change:
            _require_creator(change, participant)
            seat = change.match.seat(number)
            if not seat or not seat.bot or change.match.status.phase is not Phase.WAITING:
                raise Refusal(Code.INVALID, "Only a computer player can go, and before the start.")
            seating.unseat(change.match, seat)

    def seat_holder(self, room: Room, number: int) -> int | str | None:
        """The account or the guest's connection in a seat."""
        seats = (seat for seat in self.look(room).seats if seat.number == number)
        return next((seat.account_id or seat.guest for seat in seats), None)

    def live_room(self, room_id: str) -> Room | None:
        """A room that this process has a connection to, with no query."""
        live = self._service.live.get(room_id)
        return live.room if live else None

    def _updates(self, room: Room) -> StepUpdates:
        match, now = self.match_of(room), self._deps.tasks.time()
        at_hand = match.snapshots.get(match.record.step)
        return StepUpdates(self.game, room, match.look(), now, at_hand)

    def _appoint_first_owner(self, change: Change[State], participant: Participant) -> None:
        """A room that was made with no account goes to the first person to sit in it."""
        people = [seat for seat in change.match.record.seats if not seat.bot]
        account = participant.session.account
        is_founder = len(people) == 1 and participant.own(people)
        if is_founder and account and change.room.owner_id is None:
            self._deps.rooms.hand_over(change.room, account.id)

    def _changing(self, participant: Participant) -> AbstractContextManager[Change[State]]:
        return self._service.changing(self._live(participant))

    def _moving(self, participant: Participant) -> AbstractContextManager[Change[State]]:
        """For what is play. Seats may change in a pause, so that people can come and go."""
        self._deps.policy.require_unpaused()
        return self._changing(participant)

    def _live(self, participant: Participant) -> LiveMatch:
        live = self._service.live.get(participant.room_id)
        if live is None or participant not in live.participants:
            raise no_such_room()
        return live


def not_seated() -> Refusal:
    """For a spectator's move."""
    return Refusal(Code.FORBIDDEN, "You are watching. Take a seat to play.")


def _sit_if_new(
    match: Match[State], participant: Participant, name: str | None, wish: object = None
) -> None:
    held = participant.own(match.record.seats)
    if not any(name in {None, seat.name} for seat in held):
        account, sid = participant.session.account, participant.session.sid
        holder = {"account_id": account.id} if account else {"guest": sid}
        name = name or participant.name
        if wish is not None or not seating.wait_for_rematch(match, name, **holder):
            seating.sit(match, name, wish, **holder)


def _seats_of(seats: list[Seat], participant: Participant) -> list[Seat]:
    if held := participant.own(seats):
        return held
    raise not_seated()


def _require_creator(change: Change[State], participant: Participant) -> None:
    """Where only guests sit there is no creator, and any of them will do."""
    if change.room.creator_id is None:
        _seats_of(change.match.record.seats, participant)
    elif not _is_creator(change, participant):
        raise Refusal(Code.FORBIDDEN, "Only the room's creator may do this.")


def _is_creator(change: Change[State], participant: Participant) -> bool:
    account_id = participant.session.account_id
    return account_id is not None and account_id == change.room.creator_id
