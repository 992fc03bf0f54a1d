"""Puts an app together. Nothing else wires one part to another."""

import importlib
import importlib.util
import os
from pathlib import Path

from flask import Flask, Response, request
from werkzeug.middleware.proxy_fix import ProxyFix

from playhall import admin, matchmaking, parties, results
from playhall.accounts import routes as account_routes
from playhall.accounts.admission import Admission
from playhall.accounts.blocks import Blocks
from playhall.accounts.guesses import Guesses
from playhall.accounts.service import Accounts
from playhall.accounts.standings import Standings
from playhall.accounts.transfers import Transfers
from playhall.assets import routes as asset_routes
from playhall.assets.builds import Builds
from playhall.broker.broker import Broker
from playhall.cluster.bus import Bus
from playhall.cluster.stalls import Stalls
from playhall.events import Events
from playhall.hall import EXTENSION, Hall
from playhall.kit import asyncapi
from playhall.languages import Catalogs
from playhall.lifecycle import Lifecycle, ServerStarted, ServerStopping
from playhall.metrics import Metrics
from playhall.policy import Policies, PolicyChanged
from playhall.rates import Rates
from playhall.rooms import invite_links, pages
from playhall.rooms import routes as room_routes
from playhall.rooms.chat import ChatGateway
from playhall.rooms.directory import Rooms
from playhall.rooms.expiry import Expiry
from playhall.rooms.listing import Listing
from playhall.rooms.member_store import MemberStore
from playhall.rooms.members import Members
from playhall.rooms.pace import Pace
from playhall.rooms.sessions import Sessions
from playhall.rooms.speech import Speech
from playhall.rooms.stand_ins import StandIns
from playhall.server import Server
from playhall.settings import Settings, StartupError, make_data_dir, read_settings
from playhall.sockets.open_connections import OpenConnections
from playhall.sockets.plain import WebSockets
from playhall.sockets.socketio_server import SocketIoServer
from playhall.storage import run_once
from playhall.storage.checkpoints import Checkpoints
from playhall.storage.database import Database
from playhall.storage.logs import Logs
from playhall.tasks import Tasks, ThreadTasks
from playhall.turns import routes as turn_routes
from playhall.turns.dependencies import Dependencies
from playhall.turns.registry import Turns
from playhall.vendor import VendorError, vendor_browser_files
from playhall.web import (
    errors,
    fair_share,
    headers,
    health,
    links,
    media_types,
    templates,
    translation,
)
from playhall.web.api import open_api
from playhall.worker_pool import WorkerPool


def create_app(
    settings: Settings | None = None, tasks: Tasks | None = None, async_mode: str = "threading"
) -> Flask:
    """Make an app with its games. ``hall_of`` gives its ``Hall``."""
    settings = settings or read_settings(os.environ)
    tasks, events = tasks or ThreadTasks(), Events()
    for package in settings.games:
        _require_game(package)

    make_data_dir(settings)
    assets = assets_folder()
    app = Flask(
        "playhall",
        static_folder=assets / "static",
        template_folder=assets / "templates",
        instance_path=str(settings.data_dir),
    )
    app.config["MAX_CONTENT_LENGTH"] = settings.limits.body_bytes
    app.url_map.strict_slashes = False
    fair_share.register(app)
    templates.register(app)
    media_types.register()
    asset_routes.register(app, Builds(assets / "static", settings, tasks))
    links.register(app, settings.public_url, tasks)

    server = _build_server(app, settings, tasks, events, async_mode)
    hall = app.extensions[EXTENSION] = _build_hall(app, settings, tasks, events, server)
    _add_request_hooks(app, server)
    _add_monitoring(hall)
    asyncapi.register(hall)
    admin.register(hall)
    parties.register(hall)
    results.register(hall)
    matchmaking.register(hall)
    for package in settings.games:
        importlib.import_module(f"{package}.plugin").register(hall)

    # Last, so that it wraps the sockets too.
    if proxies := settings.trusted_proxies:
        app.wsgi_app = ProxyFix(  # type: ignore[method-assign]
            app.wsgi_app, x_for=proxies, x_proto=proxies, x_host=proxies, x_prefix=proxies
        )
    return app


def _build_server(
    app: Flask, settings: Settings, tasks: Tasks, events: Events, async_mode: str
) -> Server:
    bus = _join_cluster(settings.redis_url, tasks, events) if settings.redis_url else Bus()
    database, metrics = Database(app, settings), Metrics()
    catalogs = Catalogs(["playhall", *settings.games], metrics.count)
    connections = OpenConnections()
    socketio = SocketIoServer(app, settings.limits, tasks, async_mode, connections, catalogs)
    events.listen(ServerStarted, lambda _: bus.start())
    events.listen(ServerStopping, lambda _: socketio.end_polls())
    return Server(
        api=open_api(app, settings.limits.json_depth),
        socketio=socketio,
        websockets=WebSockets(settings.limits, tasks, metrics, bus, connections),
        connections=connections,
        database=database,
        checkpoints=Checkpoints(database, tasks),
        logs=Logs(database),
        bus=bus,
        rates=Rates(tasks.now, enabled=settings.rate_limits),
        catalogs=catalogs,
        metrics=metrics,
        lifecycle=Lifecycle(events, [bus.close, database.close]),
    )


def _build_hall(
    app: Flask, settings: Settings, tasks: Tasks, events: Events, server: Server
) -> Hall:
    limits, database, bus, rates = settings.limits, server.database, server.bus, server.rates
    policy = Policies(database, events, settings.join_code, tasks.time)
    policy.listen(bus, tasks)
    accounts = Accounts(database, events, Standings(database, tasks.time), policy)
    guesses = Guesses(tasks.now, enabled=settings.rate_limits)
    admission = Admission(policy, accounts.standings, guesses)
    rooms = Rooms(database, limits, tasks.time, events, policy)
    sessions = Sessions(events, bus)
    member_store = MemberStore(database, tasks.time)
    members = Members(member_store, accounts, rooms, sessions, events, bus, policy)
    listing = Listing(rooms, accounts, sessions, limits, policy)
    blocks = Blocks(database, accounts.standings, limits.blocks_per_account)
    speech = Speech(policy, accounts.standings)
    chat = ChatGateway(accounts, blocks, Pace(accounts, rates, limits), speech, bus)
    broker = Broker(accounts, sessions, server.catalogs, limits, events)
    stalls = Stalls(database, bus, tasks, events)
    deps = Dependencies(
        limits=limits,
        tasks=tasks,
        events=events,
        database=database,
        bus=bus,
        stalls=stalls,
        policy=policy,
        accounts=accounts,
        rooms=rooms,
        members=members,
        listing=listing,
        stand_ins=StandIns(rooms, members, sessions, tasks, limits.away_seconds),
        broker=broker,
        chat=chat,
        workers=WorkerPool(tasks, limits.thinkers, limits.think_seconds),
    )
    turns = Turns(deps)
    for part in (sessions, members, broker, stalls, turns):
        part.listen()
    expiry = Expiry(listing.kinds, rooms, sessions, tasks, limits, policy)
    events.listen(ServerStarted, lambda _: expiry.start())
    events.listen(PolicyChanged, lambda _: expiry.start())

    transfers, api = Transfers(database, tasks.time), server.api
    online, copy_bars = sessions.list_accounts, member_store.copy_bars
    account_routes.register(
        app,
        api,
        account_routes.Services(accounts, admission, transfers, rates, limits, online, copy_bars),
    )
    room_routes.register(
        app,
        api,
        room_routes.Services(
            accounts, admission, rooms, members, listing, chat, broker.to_account, events
        ),
    )
    turn_routes.register(app, api, turn_routes.Services(turns, deps, rates))
    pages.register(app, accounts, listing, chat)
    invite_links.register(app, listing)
    return Hall(
        app=app,
        settings=settings,
        tasks=tasks,
        events=events,
        policy=policy,
        accounts=accounts,
        admission=admission,
        rooms=rooms,
        members=members,
        sessions=sessions,
        listing=listing,
        chat=chat,
        broker=broker,
        turns=turns,
        server=server,
    )


def _add_request_hooks(app: Flask, server: Server) -> None:
    @app.before_request
    def catch_up() -> None:
        server.lifecycle.start()
        if request.endpoint != "static":
            server.bus.catch_up()

    @app.after_request
    def flush(response: Response) -> Response:
        server.bus.flush()
        return response

    headers.register(app)
    errors.register(app, server.catalogs)
    translation.register(app, server.catalogs)


def _add_monitoring(hall: Hall) -> None:
    server = hall.server

    def check_databases() -> None:
        hall.rooms.public("", limit=1)
        run_once.check(server.database)
        server.checkpoints.check()

    checks = {"database": check_databases} | (
        {"redis": server.bus.check} if server.bus.is_shared else {}
    )
    monitored = health.Monitored(
        checks, hall.listing.count_by_game, server.metrics, hall.settings.metrics_token
    )
    health.register(hall.app, server.api, monitored)


def _join_cluster(url: str, tasks: Tasks, events: Events) -> Bus:
    try:
        from playhall.cluster.redis_bus import RedisBus
        from playhall.cluster.redis_client import RedisClient
    except ImportError as error:
        raise StartupError("PLAYHALL_REDIS_URL needs redis: install playhall[cluster].") from error
    bus = RedisBus(RedisClient(url), tasks, events)
    bus.listen()
    return bus


def _require_game(package: str) -> None:
    try:
        found = importlib.util.find_spec(f"{package}.plugin") is not None
    except ModuleNotFoundError:
        found = False
    if not found:
        raise StartupError(f"PLAYHALL_GAMES names {package!r}, but {package}.plugin is not found.")


def assets_folder() -> Path:
    """Where templates/ and static/ are: inside the package once installed, else beside it."""
    package = Path(__file__).parent
    if (package / "templates").is_dir():
        return package
    try:
        vendor_browser_files(package.parent)
    except VendorError as error:
        raise StartupError(str(error)) from error
    return package.parent
