"""The app that ``flask run`` serves, on threads."""

import atexit
import os
import signal
import sys
import threading

import click
from flask import Flask
from werkzeug.serving import is_running_from_reloader

from playhall.factory import create_app
from playhall.serving.tenancy import move_in
from playhall.settings import read_settings


def development_app() -> Flask:
    """An app that saves its games when the process ends or reloads."""
    settings = read_settings(os.environ)
    # Flask's other commands may run beside a server, and a reloader's parent claims for its child.
    command = click.get_current_context(silent=True)
    if command and command.info_name == "run" and not is_running_from_reloader():
        atexit.register(move_in(settings).close)
    app = create_app(settings)
    atexit.register(app.extensions["playhall"].close)
    on_main_thread = threading.current_thread() is threading.main_thread()
    if on_main_thread and signal.getsignal(signal.SIGTERM) is signal.SIG_DFL:
        signal.signal(signal.SIGTERM, lambda *_: sys.exit(0))
    return app
