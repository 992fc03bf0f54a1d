"""``/api/admin/backup``."""

import logging
import shutil
import sqlite3
import tempfile
import threading
import time
from contextlib import ExitStack
from functools import partial
from pathlib import Path

from flask import Response

from playhall.admin.access import admin_blueprint, record
from playhall.hall import Hall, current_hall
from playhall.lifecycle import ServerStarted
from playhall.refusals import Code, Refusal
from playhall.storage import backups
from playhall.web.app_state import AppState

log = logging.getLogger(__name__)
_PREFIX = ".download-"
_CHUNK_BYTES = 256 * 1024

blueprint = admin_blueprint("backup")
_making = AppState[threading.Lock](__name__)


def register(hall: Hall) -> None:
    """Serve the route, and clear away a backup that a crash cut short."""

    def clear(_: ServerStarted) -> None:
        for folder in hall.settings.data_dir.glob(f"{_PREFIX}*"):
            shutil.rmtree(folder, ignore_errors=True)

    _making.set(hall.app, threading.Lock())
    hall.events.listen(ServerStarted, clear)
    hall.add_routes(blueprint)


@blueprint.get("/backup")
@blueprint.answer(200, content_type="application/zip")
@blueprint.refuses(Code.INVALID, Code.LIMIT_REACHED, Code.UNAVAILABLE)
def download() -> Response:
    """Download all the data, as the file that `playhall restore` takes. Not on PostgreSQL."""
    hall, making = current_hall(), _making.get()
    if backups.is_postgresql(hall.settings):
        raise Refusal(Code.INVALID, "This server's data is in PostgreSQL. Back it up with pg_dump.")
    if not making.acquire(blocking=False):
        raise Refusal(Code.LIMIT_REACHED, "Another backup is being made. Try again in a moment.")
    try:
        return _backup(hall)
    except (OSError, sqlite3.Error) as error:
        log.warning("A backup could not be made: %s", str(error))
        raise Refusal(
            Code.UNAVAILABLE, "The backup could not be made. Check that the disk is not full."
        ) from error
    finally:
        making.release()


def _backup(hall: Hall) -> Response:
    with ExitStack() as afterwards:
        # Beside the data, since the system's temporary folder may be small, or in memory.
        folder = Path(tempfile.mkdtemp(prefix=_PREFIX, dir=hall.settings.data_dir))
        remove = afterwards.callback(partial(shutil.rmtree, folder, ignore_errors=True))
        path = hall.tasks.offload(partial(backups.draft_backup, hall.settings, folder))
        size, file = path.stat().st_size, afterwards.enter_context(path.open("rb"))
        remove()  # the open file stays readable; Windows lets it go only once it is closed
        record("backup")

        chunks = iter(partial(hall.tasks.offload, partial(file.read, _CHUNK_BYTES)), b"")
        response = Response(chunks, mimetype="application/zip")
        name = time.strftime("playhall-%Y-%m-%d-%H%M.zip", time.localtime(hall.tasks.time()))
        response.headers.set("Content-Disposition", "attachment", filename=name)
        response.content_length = size
        response.call_on_close(afterwards.pop_all().close)
        return response
