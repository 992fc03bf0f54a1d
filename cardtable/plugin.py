"""Adds the card table to a hall."""

from functools import partial

from cardtable import handlers, lineups, routes
from cardtable.client import SERVICES, Services
from cardtable.embedded import BuiltInGames
from cardtable.game import play, refereeing, results, seating, upgrade
from cardtable.game.table_state import TableState
from cardtable.game.view import view
from cardtable.holds import Holds
from cardtable.limits import Limits
from cardtable.lobbies import TableLobbies
from cardtable.modes import MODES
from cardtable.wire import REFEREE_AWAY
from playhall.hall import Hall
from playhall.hosting import JudgesChanged, Pacer, Requests
from playhall.kit import add_turn_game
from playhall.turns.model import EVERYONE, Event, TurnGame


def register(hall: Hall) -> None:
    """Called for each package in ``PLAYHALL_GAMES``."""
    limits = hall.settings.limits_of(Limits)
    game = TurnGame(
        name=routes.GAME,
        state=TableState,
        begin=lambda *_: TableState(),
        apply=partial(play.apply, limits),
        status=None,
        view=view,
        version=upgrade.VERSION,
        upgrade=upgrade.upgrade,
        rename=seating.rename,
        replace_names=seating.replace_names,
        erases=("refereeing", refereeing.forget),
        report=results.report,
        copy=TableState.copy,
        keeps_replays=False,
        joins_by_name=False,
        is_work=lambda state: state.is_set_up,
    )
    runner = add_turn_game(
        hall,
        game,
        "Card table",
        handlers.PROTOCOL,
        routes=routes.blueprint,
        work_seconds=limits.idle_table_seconds,
        read_options=lambda given: lineups.read_options(
            limits, hall.turns[game.name].random, given
        ),
        modes={mode: referee.title for mode, referee in MODES.items()},
        lobbies=TableLobbies,
        seat_wish=lineups.seat_wish,
        most_seated=partial(lineups.most_seated, limits),
    )
    holds = Holds(hall.tasks, hall.events, hall.server.bus, runner.relay_here)
    requests, pacer = Requests(hall), Pacer(enabled=hall.settings.rate_limits)
    holds.listen()
    requests.listen()
    has_changed = Event(EVERYONE, REFEREE_AWAY)
    hall.events.listen(JudgesChanged, lambda judges: runner.relay_here(judges.room_id, has_changed))
    SERVICES.set(hall.app, Services(holds, requests, pacer, BuiltInGames(hall, runner).attend))
