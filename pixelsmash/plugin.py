"""Adds Pixel Smash to a hall."""

from dataclasses import replace
from functools import partial

from pixelsmash import lineups, routes
from pixelsmash.embedded import BuiltInGames
from pixelsmash.handlers.chat import ChatCommands
from pixelsmash.handlers.drafts import DraftCommands
from pixelsmash.handlers.history import HistoryCommands
from pixelsmash.handlers.host import HostCommands
from pixelsmash.handlers.paint import PaintCommands
from pixelsmash.handlers.results import ResultCommands
from pixelsmash.handlers.verdicts import Verdicts
from pixelsmash.limits import Limits
from pixelsmash.live.broadcast import FrameMetrics
from pixelsmash.live.budget import PixelBudget
from pixelsmash.live.canvas import LiveCanvas
from pixelsmash.live.elections import Elections, LeadChanged
from pixelsmash.live.history import History
from pixelsmash.live.personal_data import CanvasData
from pixelsmash.live.pictures import Pictures
from pixelsmash.live.registry import CanvasRegistry
from pixelsmash.live.rooms import GAME, create_room, default_canvas_id
from pixelsmash.live.schedule import Ticker
from pixelsmash.live.store import CanvasStore
from pixelsmash.lobbies import SketchLobbies
from pixelsmash.modes import MODES
from pixelsmash.namespace import CanvasNamespace
from pixelsmash.rules.options import Options
from playhall.accounts import PersonalData, StandingChanged
from playhall.hall import Hall
from playhall.hosting import Requests
from playhall.kit import add_namespace
from playhall.lifecycle import ServerClosing
from playhall.rooms import GameInfo, PlayerKicked
from playhall.storage import once

_LISTING = GameInfo(
    GAME,
    "Pixel Smash",
    "pixelsmash_pages.gallery",
    room_path="/pixelsmash/{id}",
    picture_path="/game/{id}.png?fit=128",
    admins_host=True,
    modes={mode: host.title for mode, host in MODES.items()},
)


def register(hall: Hall) -> None:
    """Called for each package in ``PLAYHALL_GAMES``."""
    limits, rooms, catalogs = hall.settings.limits_of(Limits), hall.rooms, hall.server.catalogs
    store, budget = _make_store(hall, limits), PixelBudget(limits.open_pixels)
    canvases = CanvasRegistry(rooms, store, Elections(hall.tasks, hall.events), budget, hall.tasks)
    verdicts = Verdicts(Requests(hall), canvases)
    chat = ChatCommands(hall.events, hall.chat, hall.accounts.naming, canvases, verdicts)
    hosting = HostCommands(canvases, hall.rooms, hall.members, hall.settings.limits)
    history = History(canvases.save, hall.server.checkpoints, hall.accounts, hall.tasks)
    handlers = (
        PaintCommands(rooms, verdicts).handlers
        | chat.handlers
        | hosting.handlers
        | ResultCommands(hall).handlers
        | verdicts.handlers
        | DraftCommands().handlers
        | HistoryCommands(history, canvases, hall.accounts, catalogs).handlers
    )
    hosts = BuiltInGames(hall, verdicts, handlers)

    canvases.listen(hall.events)
    verdicts.requests.listen()
    chat.listen()
    data = CanvasData(canvases, store, hall.events)
    data.listen()
    hall.personal_data["canvases"] = PersonalData(data.export, data.erase, is_shared=data.is_shared)
    hall.events.listen(LeadChanged, hosts.follow_lead)
    hall.events.listen(PlayerKicked, hosting.follow_kick)
    hall.events.listen(ServerClosing, partial(_close, canvases))

    namespace = CanvasNamespace(hall, canvases, verdicts, handlers, limits.pixels_per_second)
    add_namespace(hall, namespace)
    hall.events.listen(StandingChanged, namespace.follow_standing)
    pictures = Pictures(canvases, rooms, hall.tasks)
    services = routes.Services(canvases, rooms, hall.sessions, hall.accounts, catalogs, pictures)
    routes.SERVICES.set(hall.app, services)
    pinned = partial(default_canvas_id, rooms)
    hall.add_game(
        replace(
            _LISTING,
            work_seconds=limits.idle_canvas_seconds,
            pinned=pinned,
            lobbies=SketchLobbies(rooms, hall.sessions),
            set_up=partial(lineups.set_up, hall),
            has_seat=partial(lineups.has_seat, hall),
        )
    )
    hall.add_credential("hostToken", "A canvas's `hostToken`.")
    hall.add_routes(routes.blueprint)
    hall.app.register_blueprint(routes.pages)
    create_first = partial(create_room, rooms, "Welcome", Options(50, 30))
    once(hall.server.database, "pixelsmash.first-canvas", create_first)


def _close(canvases: CanvasRegistry, closing: ServerClosing) -> None:
    closing.failures.extend(
        f"The canvas {name!r} could not be saved. Its log has all that was acknowledged."
        for name in canvases.close()
    )


def _make_store(hall: Hall, limits: Limits) -> CanvasStore:
    server, tasks = hall.server, hall.tasks
    make_live = partial(
        LiveCanvas,
        tasks=tasks,
        game_time=hall.policy.game_time,
        sessions=hall.sessions,
        catalogs=server.catalogs,
        ticker=Ticker(tasks),
        metrics=FrameMetrics(server.metrics.registry),
    )
    return CanvasStore(
        server.checkpoints,
        server.logs,
        server.bus,
        hall.rooms,
        hall.accounts,
        tasks,
        limits,
        make_live,
    )
