"""The app that ``flask run`` serves, on threads."""

import atexit
import signal
import sys
import threading

from flask import Flask

from playhall.factory import create_app


def development_app() -> Flask:
    """An app that saves its games when the process ends or reloads."""
    app = create_app()
    atexit.register(app.extensions["playhall"].close)
    on_main_thread = threading.current_thread() is threading.main_thread()
    if on_main_thread and signal.getsignal(signal.SIGTERM) is signal.SIG_DFL:
        signal.signal(signal.SIGTERM, lambda *_: sys.exit(0))
    return app
