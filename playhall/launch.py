"""The two ways to run an app: on eventlet, and under ``flask run``."""

import atexit
import contextlib
import logging
import os
import signal
import sqlite3
import sys
import threading

import click
from flask import Flask
from werkzeug.serving import is_running_from_reloader

from playhall.admin import links, orders, stats_routes, terminal
from playhall.assets import routes as asset_routes
from playhall.factory import create_app
from playhall.hall import Hall, hall_of
from playhall.lifecycle import Lifecycle
from playhall.refusals import Unavailable
from playhall.serving.addresses import own_url
from playhall.settings import Settings, read_settings
from playhall.storage import backups
from playhall.storage.data_lock import lock_data_dir


def serve(host: str, port: int) -> None:
    """Serve on eventlet, which must have patched the standard library, until SIGINT or SIGTERM."""
    from playhall.serving.production import EventletServer

    logging.basicConfig(format="%(asctime)s %(levelname)s %(name)s: %(message)s")
    settings = read_settings(os.environ)
    runner = EventletServer(settings, host, port)
    with contextlib.closing(_take_data_dir(settings)):
        app = create_app(settings, runner.tasks, async_mode="eventlet")
        orders.watch(hall := hall_of(app))
        stats_routes.watch(hall)
        hall.tasks.after(0, lambda: asset_routes.prepare(app))
        server, note = hall.server, _note_for_owner(hall, host, runner.port)
        was_signalled = runner.run(app, server.lifecycle, server.catalogs, note)
    if _report_failures(server.lifecycle) and was_signalled:
        sys.exit(1)
    if not was_signalled:
        # For a restore. A new program under the same process id: nothing outlives the old data.
        os.execv(sys.executable, [sys.executable, *sys.orig_argv[1:]])  # noqa: S606


def development_app() -> Flask:
    """An app on threads, which saves its games when the process ends or reloads."""
    settings = read_settings(os.environ)
    # Flask's other commands may run beside a server, and a reloader's parent locks for its child.
    command = click.get_current_context(silent=True)
    is_first = command and command.info_name == "run" and not is_running_from_reloader()
    if is_first:
        atexit.register(_take_data_dir(settings).close)
    app = create_app(settings)
    orders.watch(hall_of(app))
    stats_routes.watch(hall_of(app))
    if command and is_first:
        click.echo(_note_for_owner(hall_of(app), command.params["host"], command.params["port"]))
    atexit.register(_close_at_exit, hall_of(app).server.lifecycle)
    on_main_thread = threading.current_thread() is threading.main_thread()
    if on_main_thread and signal.getsignal(signal.SIGTERM) is signal.SIG_DFL:
        signal.signal(signal.SIGTERM, lambda *_: sys.exit(0))
    return app


def _note_for_owner(hall: Hall, host: str, port: int) -> str:
    """What a server with no admin prints."""
    address = own_url(host, port).rstrip("/")
    terminal.note_address(hall.settings, address)
    with contextlib.suppress(Unavailable):  # on a full disk, there is still much to read
        if not hall.accounts.standings.admins():
            link = (hall.settings.public_url or address) + links.issue(hall.server.database, None)
            return f"\nThis server has no admin yet. To become one, open this link:\n{link}"
    return ""


def _close_at_exit(lifecycle: Lifecycle) -> None:
    lifecycle.close()
    if _report_failures(lifecycle):
        os._exit(1)  # nothing else can change the status by now


def _report_failures(lifecycle: Lifecycle) -> bool:
    for failure in lifecycle.failures:
        click.echo(f"Error: {failure}", err=True)
    return bool(lifecycle.failures)


def _take_data_dir(settings: Settings) -> sqlite3.Connection:
    """Lock the folder until the result is closed, and finish a restore that waits there."""
    lock = lock_data_dir(settings)
    if kept := backups.finish_restore(settings):
        click.echo(f"Restored a backup. What it replaced is in {kept}")
    return lock
