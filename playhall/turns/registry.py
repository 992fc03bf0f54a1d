"""The games with turns, kept in step with the rest of the hall: kicks, names, starts and stops."""

from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Any

from playhall.accounts.service import AccountRenamed
from playhall.cluster.bus import ResyncRequested
from playhall.cluster.stalls import NodeExamined
from playhall.lifecycle import ServerClosing, ServerStarted, ServerStopping
from playhall.policy import PolicyChanged
from playhall.refusals import Refusal, Unavailable, as_refusal
from playhall.rooms.members import MemberLeft
from playhall.rooms.model import RoomChanged, RoomDeleted, RoomDeleting, RoomProgressed
from playhall.turns import feed, seating, store
from playhall.turns.caching import CachingService
from playhall.turns.dependencies import Dependencies
from playhall.turns.live import LiveMatch
from playhall.turns.model import State, TurnGame
from playhall.turns.runner import Relayed, Runner
from playhall.turns.service import MatchService, StepStored

EXPIRED = "EXPIRED"
_POLL_SECONDS = 2


class Turns:
    """The games with turns that a hall has."""

    def __init__(self, deps: Dependencies) -> None:
        """Start with none. A tool may set ``service_type`` before the games are added."""
        self.service_type: type[MatchService[Any]] = MatchService
        self._deps = deps
        self._runners: dict[str, Runner[Any]] = {}
        self._services: dict[str, MatchService[Any]] = {}

    def __getitem__(self, name: str) -> Runner[Any]:
        """The runner of a game that is served."""
        return self._runners[name]

    def get(self, name: str) -> Runner[Any] | None:
        """The runner of a game, if it has turns."""
        return self._runners.get(name)

    def service(self, name: str) -> MatchService[Any]:
        """What changes a game's matches, with no check of who asks."""
        return self._services[name]

    def add(self, game: TurnGame[State]) -> Runner[State]:
        """Run a game's matches. The kit calls it."""
        is_cached = game.copy and self.service_type is MatchService
        kind = CachingService[State] if is_cached else self.service_type
        service = self._services[game.name] = kind(self._deps, game)
        runner = self._runners[game.name] = Runner(self._deps, game, service)
        if game.hears_chat:
            self._deps.chat.holders[game.name] = runner.hear
        return runner

    def listen(self) -> None:
        """Follow the events that bear on a match."""
        listen = self._deps.events.listen
        listen(ServerStarted, self._start)
        listen(ServerStopping, lambda _: self._deps.workers.close())
        listen(ServerClosing, self._close)
        listen(NodeExamined, lambda examined: self._recover(examined.node))
        listen(ResyncRequested, self._restore_presence)
        listen(PolicyChanged, self._follow_pause)
        listen(MemberLeft, self._unseat_account)
        listen(RoomChanged, self._follow_room)
        listen(RoomProgressed, self._follow_use)
        listen(RoomDeleting, self._wait_for_move)
        listen(RoomDeleted, self._dismiss_all)
        listen(AccountRenamed, self._rename)
        listen(StepStored, self._show_steps)
        listen(Relayed, self._relay)

    def _all_live(self) -> list[tuple[MatchService[Any], LiveMatch]]:
        return [(each, live) for each in self._services.values() for live in each.live.all()]

    def _start(self, _event: ServerStarted) -> None:
        if self._deps.bus.is_shared:
            self._deps.tasks.loop(self._poll)()
        self._recover(None)

    def _close(self, _event: ServerClosing) -> None:
        self._deps.workers.close()
        for service, live in self._all_live():
            try:
                with service.changing(live) as change:
                    change.participants = []
            except Unavailable:
                return  # whoever opens these rooms next will find that we have gone
            except Exception as error:  # noqa: BLE001
                as_refusal(error, f"Closing the game {live.room.name!r}")

    def _recover(self, node: str | None) -> None:
        """Mark a lost server's players as away, and if it is dead end its guests' seats."""
        try:
            for game, service in self._services.items():
                with self._deps.database.reading() as session:
                    room_ids = store.attended(session, game, node)
                for room in filter(None, map(self._deps.rooms.get, room_ids)):
                    service.advance(service.live.of(room))
        except Unavailable:
            self._deps.tasks.after(1, partial(self._recover, node))

    def _restore_presence(self, _event: ResyncRequested) -> None:
        """This process may have been given up for dead, and removed from its matches' records."""
        for service, live in self._all_live():
            service.retry_later(live)

    def _follow_pause(self, changed: PolicyChanged) -> None:
        """The clocks have stopped or started by themselves. This shows it, and plans anew."""
        before, after = changed.before, changed.after
        if (before.paused, before.paused_seconds) != (after.paused, after.paused_seconds):
            for service, live in self._all_live():
                service.retry_later(live)

    def _unseat_account(self, left: MemberLeft, *, is_retry: bool = False) -> None:
        service, members = self._services.get(left.room.game), self._deps.members
        try:
            has_returned = is_retry and members.among(left.room.id, [left.account_id])
            if service and not has_returned:
                with service.changing(service.live.of(left.room)) as change:
                    seats = change.match.record.seats
                    for seat in [seat for seat in seats if seat.account_id == left.account_id]:
                        seating.unseat(change.match, seat)
        except Unavailable:
            self._deps.tasks.after(1, partial(self._unseat_account, left, is_retry=True))
        except Refusal:
            pass  # the room is damaged or gone

    def _follow_room(self, changed: RoomChanged) -> None:
        room, service = changed.room, self._services.get(changed.room.game)
        if not service or not (live := service.live.get(room.id)):
            return
        known = live.room
        live.room = replace(room, phase=known.phase)
        if (room.name, room.creator_id) != (known.name, known.creator_id):
            with suppress(Refusal), service.changing(live) as change:  # it may have gone
                change.match.touch()

    def _follow_use(self, progress: RoomProgressed) -> None:
        service = self._services.get(progress.game)
        if (
            service
            and (live := service.live.get(progress.room_id))
            and live.room.use < progress.use
        ):
            live.room = replace(live.room, use=progress.use)

    def _wait_for_move(self, deleting: RoomDeleting) -> None:
        """A move locks its match and then its room. The other order would be a deadlock."""
        if deleting.room.game in self._services:
            with suppress(Refusal):
                store.row(deleting.transaction.connection(), deleting.room.id, lock=True)

    def _dismiss_all(self, deleted: RoomDeleted) -> None:
        service = self._services.get(deleted.room.game)
        live = service.live.get(deleted.room.id) if service else None
        for participant in list(live.participants) if live else ():
            if dismiss := participant.session.dismiss:
                dismiss(Refusal(EXPIRED, "This room has closed."))

    def _rename(self, renamed: AccountRenamed) -> None:
        account = renamed.account
        for service, live in self._all_live():
            if own := [each for each in live.participants if each.session.account_id == account.id]:
                for participant in own:
                    participant.name = account.name
                service.advance(live)

    def _show_steps(self, stored: StepStored) -> None:
        if service := self._services.get(stored.game):
            service.show_steps(stored.room_id, stored.number)

    def _relay(self, relayed: Relayed) -> None:
        if runner := self.get(relayed.game):
            runner.relay_here(relayed.room_id, relayed.event, relayed.without)

    def _poll(self) -> float:
        """For a ``StepStored`` that was lost, with Redis or with its sender."""
        if services := {live.room.id: service for service, live in self._all_live()}:
            with self._deps.database.reading() as session:
                newest = feed.newest(session, list(services))
            for room_id, number in newest.items():
                services[room_id].show_steps(room_id, number)
        return _POLL_SECONDS
