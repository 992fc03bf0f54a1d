"""One connection to the namespace ``/cardtable``: a player's, a spectator's or a referee's."""

from collections.abc import Callable
from dataclasses import dataclass

from cardtable.game import commands
from cardtable.game.table_state import TableState
from cardtable.holds import Holds, dropped
from cardtable.wire import TablePresenter
from playhall.hall import Hall
from playhall.hosting import Pacer, Requests, presents_token
from playhall.kit import Caller, Connection, RoomClient, Runner, Send, not_seated
from playhall.rooms import Room
from playhall.web import AppState

# What a player cannot do at a refereed table without a verdict.
JUDGED = ("update", "shuffle", "draw", "deal", "offer", "accept", "remove-actor", "play", "press")


@dataclass(frozen=True)
class Services:
    """``attend`` is told of each connection that comes to a table (1) or goes (-1)."""

    holds: Holds
    requests: Requests
    pacer: Pacer
    attend: Callable[[Room, int], None]


SERVICES = AppState[Services](__name__)


class TableClient(RoomClient[TableState]):
    """Watches the table in its query until it sits."""

    room_query = "tableId"
    sits_at_once = False

    def __init__(
        self,
        hall: Hall,
        runner: Runner[TableState],
        caller: Caller,
        send: Send,
        *,
        is_embedded: bool = False,
    ) -> None:
        """Refuse a table that is not there, a wrong token, and an account that may not come in."""
        super().__init__(hall, runner, caller, send)
        auth = (caller.auth if isinstance(caller, Connection) else None) or {}
        self.is_embedded = is_embedded
        self.is_referee = is_embedded or presents_token(self.room, auth.get("host_token"))
        self.services, limits, pace = SERVICES.of(hall.app), hall.settings.limits, None
        if self.is_referee:
            caller.become_program(auth.get("name"), hall.policy.words)
            pace = {"botPauseMs": limits.bot_pause_ms, "awaySeconds": limits.away_seconds}
        hall.members.require_admissible(self.room.id, caller.account)
        splices = caller.query.get("lists") == "spliced"
        self.presenter = TablePresenter(
            send, hall.policy.game_time, self._has_referee, pace, splices=splices
        )
        self._is_attending = False

    @property
    def seat(self) -> int:
        """Its seat's number, or a refusal."""
        if not self.participant.seats:
            raise not_seated()
        return self.participant.seats[0].number

    @property
    def creator_id(self) -> int | None:
        """The room's, as it is now."""
        return (self.hall.rooms.get(self.room.id) or self.room).creator_id

    @property
    def is_refereed(self) -> bool:
        """Whether players' moves wait for a verdict."""
        return is_refereed(self.room)

    def find_room(self, code: str) -> Room | None:
        """By its id alone, since tables may share a name."""
        return self.hall.rooms.find(self.runner.game.name, code)

    def make_presenter(self) -> TablePresenter:
        """See ``RoomClient``."""
        return self.presenter

    def greet(self) -> None:
        """Send the whole view."""
        if self.is_referee and isinstance(self.caller, Connection):
            role = {"judges": JUDGED, "embedded": self.is_embedded}
            self.join(self.room, self.presenter, watching=True, sit=False, **role)  # type: ignore[arg-type]
            self.services.requests.add_judge(self.participant.session, self.caller)
            return
        self._is_attending = True
        self.services.attend(self.room, 1)
        super().greet()
        view, account = self.presenter.view, self.caller.account
        is_nameless = view.get("actor") and view["holder"] is None
        if account and is_nameless and not self.hall.policy.current.paused:
            self.runner.act(self.participant, commands.Identify(account.id))

    def step_out(self, room_id: str) -> None:
        """Let go of any card first."""
        participant = self.participants.get(room_id)
        if participant and participant.seats:
            self.drop()
        super().step_out(room_id)
        if participant and self.is_referee:
            self.services.requests.remove_judge(participant.session)

    def close(self) -> None:
        """See ``Client``."""
        super().close()
        if self._is_attending:
            self._is_attending = False
            self.services.attend(self.room, -1)

    def command(self, seat: int, action: commands.Action) -> commands.Command:
        """A seat's command, which must leave alone the cards that others hold."""
        return commands.Command(action, self.services.holds.by_others(self.room.id, seat))

    def drop(self) -> None:
        """Let go of the card that it holds, if any."""
        if self.services.holds.release(self.room.id, self.seat):
            self.runner.relay(self.room.id, dropped(self.seat))

    def _has_referee(self) -> bool:
        return self.services.requests.judge_of(self.room.id) is not None


def is_refereed(room: Room) -> bool:
    """Whether a table was made with a host token, or for a built-in game."""
    return "host" in room.options or "mode" in room.options
