"""Turns what a connection sees of each step into its events."""

from collections.abc import Callable

from cardtable.game.table_view import TableView
from cardtable.views.sight import Sight
from playhall.kit import PlayerUpdate, Presenter
from playhall.sdk import with_time_left
from playhall.tasks import GameTime
from playhall.turns.model import Event, Json, Seat

REFEREE_AWAY = "referee-away"


class TablePresenter(Presenter):
    """Remembers what its client was last told, and tells only what differs."""

    def __init__(
        self,
        emit: Callable[[str, object], None],
        time: Callable[[], GameTime],
        has_referee: Callable[[], bool],
        pace: Json | None = None,
        *,
        splices: bool = False,
    ) -> None:
        """``emit`` takes an event's name and payload. A referee is told the server's ``pace``."""
        self._splices = splices
        self.view: Json = {}
        self.seats: list[Seat] = []
        self._emit = emit
        self._time = time
        self._has_referee = has_referee
        self._pace = pace
        self._is_away: bool | None = None
        self._summary: Json | None = None
        self._logged = 0
        self._was_paused = False

    @property
    def sight(self) -> Sight:
        """The table as its client last saw it."""
        table: TableView = self.view["table"]
        return table.sight

    def update(self, update: PlayerUpdate) -> None:
        """Pass on a step."""
        old, view = self.view, update.view
        is_new = not old or old["actor"] != view["actor"]
        xml = view["table"].xml(None if is_new else old["table"], splices=self._splices)
        self.view, self.seats = view, update.seats
        if is_new:
            self._emit("state", xml)
            self._logged = 0
        elif xml:
            self._emit("delta", xml)
        if (summary := _summary(update, self._pace)) != self._summary or is_new:
            self._summary = summary
            self._emit("table", summary)
        for erased in view.get("erased", ()):
            if erased not in old.get("erased", ()):
                self._emit("erased", erased)
        if view["undo"] != old.get("undo"):
            self._emit("last-move", view["undo"])
        has_clock_changed, self._was_paused = update.is_paused != self._was_paused, update.is_paused
        if view["referee"] and (is_new or has_clock_changed or view["placard"] != old["placard"]):
            self._emit("placard", with_time_left(view["placard"], self._time()))
        self._tell_of_referee()
        if (news := [e for e in view["log"] if e["number"] > self._logged]) or is_new:
            self._logged = news[-1]["number"] if news else 0
            self._emit("log", news)

    def relay(self, event: Event, seats: list[Seat]) -> None:
        """Pass on a drag, naming its card as this client knows it."""
        data = event.data
        if event.name == REFEREE_AWAY or self._pace or not self.view:
            self._tell_of_referee()
            return
        if "card" in data:
            alias = self.sight.viewpoint.aliases.get(data["card"])
            data = data | {"card": alias and alias.guid}
        self._emit(event.name, data)

    def _tell_of_referee(self) -> None:
        if self._pace or not self.view.get("referee"):
            return
        if (is_away := not self._has_referee()) != self._is_away:
            self._is_away = is_away
            self._emit(REFEREE_AWAY, {"away": is_away})


def _summary(update: PlayerUpdate, pace: Json | None) -> Json:
    view, room = update.view, update.room
    actors, hands = view["actors"], view["hands"]
    seats = [
        seat.shown() | {"actor": actors[seat.number], "hand": hands.get(actors[seat.number])}
        for seat in update.seats
    ]
    return {
        "id": room.id,
        "name": room.name,
        "creator": room.creator_id,
        "seats": seats,
        **{key: view[key] for key in ("actor", "hands", "free", "reserved", "offers", "export")},
        "referee": view["referee"] and view["referee"] | (pace or {}),
    } | ({"paused": True} if update.is_paused else {})
