"""The WSGI app of ``playhall dev``: a hall with one game, and the workbench in front of it."""

import logging
import re
import secrets
from collections.abc import Callable, Iterable, Mapping
from functools import partial
from pathlib import Path
from typing import Any
from wsgiref.types import StartResponse, WSGIEnvironment

import flask
import msgspec
from werkzeug.wrappers import Request, Response

from playhall.accounts.cookies import COOKIE
from playhall.dev.plugin import PREFIX
from playhall.dev.problems import Problems
from playhall.dev.report import report
from playhall.dev.workbench import NotPossible, Workbench
from playhall.factory import assets_folder, create_app
from playhall.hall import Hall, hall_of
from playhall.kit.served import served_games
from playhall.refusals import Refusal
from playhall.settings import read_settings
from playhall.tasks import Tasks
from playhall.web import media_types
from playhall.web.requests import is_direct_from_loopback

log = logging.getLogger("playhall.dev")
_HERE = Path(__file__).parent
_AS_PERSON = re.compile(rf"({PREFIX}/as/(\w+))(/.*)", re.DOTALL)
_PAGE_TAGS = (
    '<script src="{0}/page.js" data-version="{1}"></script>'
    '<link rel="stylesheet" href="{0}/css/page.css">'
)
_CACHED = ("/static/client/", "/static/playhall/", "/static/vendor/")
_POLICY = "default-src 'self'; object-src 'none'; base-uri 'none'; frame-ancestors 'self'"


class _NewGame(msgspec.Struct):
    players: int
    sample: int = 0


class _StepBack(msgspec.Struct):
    to: int | None = None


class _BotMove(msgspec.Struct):
    seat: int | None = None
    level: str | None = None


class _Clock(msgspec.Struct):
    held: bool


class DevApp:
    """It serves the workbench, with the traceback, even if the game cannot be loaded.

    Under ``/workbench/as/<person>/`` is the whole hall again, as one of the workbench's people.
    """

    def __init__(self, package: str, folder: Path) -> None:
        """``folder`` is the package's. Call ``load`` next."""
        self.hall: Hall | None = None
        self._package = package
        self._problems = Problems(folder)
        self._bench: Workbench | None = None
        self._version = secrets.token_hex(4)
        self._routes = self._make_routes()

    def load(
        self, data_dir: Path, environment: Mapping[str, str], tasks: Tasks | None = None
    ) -> None:
        """Import the game. Of the ``environment`` only limits count, so no real data is touched."""
        logging.getLogger().addHandler(self._problems)
        own = {
            "PLAYHALL_DATA_DIR": str(data_dir),
            "PLAYHALL_GAMES": f"{__package__},{self._package},chat",
            "PLAYHALL_RATE_LIMITS": "off",
            "PLAYHALL_BUNDLES": "off",  # so that an error names the author's own file and line
        }
        limits = {k: v for k, v in environment.items() if k.startswith("PLAYHALL_LIMIT_")}
        try:
            hall = self.hall = hall_of(create_app(read_settings(limits | own), tasks))
            hall.app.after_request(self._adapt_page)
            games = served_games(hall)
            if not games:
                log.error("%s.plugin's register does not call add_turn_game", self._package)
                return
            served = games.get(self._package.rpartition(".")[2]) or next(iter(games.values()))
            self._bench = Workbench(hall, served)
            try:
                self._bench.resume()
            finally:
                hall.server.lifecycle.start()
        except (Exception, SystemExit):
            log.exception("%s could not be %s", self._package, "run" if self._bench else "loaded")

    def refresh_pages(self) -> None:
        """Have every open page load again."""
        if self._bench and self._bench.setups:  # or else the reason why not must stay on show
            self._problems.clear()
        self._version = secrets.token_hex(4)

    def close(self) -> None:
        """End the hall's workers, and release its storage."""
        logging.getLogger().removeHandler(self._problems)
        if self.hall:
            self.hall.server.lifecycle.close()

    def __call__(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        """See WSGI."""
        request = Request(environ, populate_request=False, shallow=True)
        if self.hall and not f"{request.path}/".startswith(f"{PREFIX}/"):
            return self.hall.app(environ, start_response)
        if not is_direct_from_loopback(request):
            reason = "The workbench answers only this machine. Type its address into the browser."
            return Response(reason, 403)(environ, start_response)
        found = _AS_PERSON.fullmatch(environ["PATH_INFO"])
        person = self._bench.kept.people.get(found[2]) if found and self._bench else None
        if not (found and person and self.hall):
            return self._routes(environ, start_response)
        environ["SCRIPT_NAME"], environ["PATH_INFO"] = found[1], found[3]
        others = [f"{k}={v}" for k, v in request.cookies.items() if not k.startswith(COOKIE)]
        environ["HTTP_COOKIE"] = "; ".join([f"{COOKIE}={person.credential}", *others])

        def start_without_account(status: str, headers: list[tuple[str, str]], *rest: Any) -> Any:
            kept = [(k, v) for k, v in headers if not (k == "Set-Cookie" and v.startswith(COOKIE))]
            return start_response(status, kept, *rest)

        return self.hall.app(environ, start_without_account)

    def _make_routes(self) -> flask.Flask:
        media_types.register()
        app = flask.Flask(__name__, static_folder=None)
        app.json.sort_keys = False  # type: ignore[attr-defined]
        app.add_url_rule(f"{PREFIX}/", "page", self._page)
        static = partial(_static, assets_folder())
        app.add_url_rule(f"{PREFIX}/static/<path:filename>", "static", static)
        app.add_url_rule(f"{PREFIX}/version", "version", lambda: self._version)
        app.add_url_rule(f"{PREFIX}/report", "report", self._report)
        app.register_error_handler(404, self._missing)
        app.after_request(_protect)
        actions: dict[str, tuple[type, Callable[[Workbench, Any], None]]] = {
            "new-game": (_NewGame, lambda b, given: b.new_game(given.players, given.sample)),
            "step-back": (_StepBack, lambda b, given: b.step_back(given.to)),
            "bot-move": (_BotMove, lambda b, given: b.move_bot(given.seat, given.level)),
            "time-out": (dict, lambda b, _: b.time_out()),
            "clock": (_Clock, lambda b, given: b.set_clock(is_held=given.held)),
            "dismiss": (dict, lambda b, _: setattr(b, "notice", "")),
        }
        for name, (kind, action) in actions.items():
            view = partial(self._act, name, kind, action)
            app.add_url_rule(f"{PREFIX}/{name}", name, view, methods=["POST"])
        return app

    def _adapt_page(self, response: Response) -> Response:
        """Every frame loads the same files, so they share one address and the browser's cache."""
        request = flask.request
        if request.path.startswith(_CACHED) and response.status_code < 400:
            response.headers["Cache-Control"] = "max-age=300"
        elif response.mimetype == "text/html" and not response.direct_passthrough:
            tags = _PAGE_TAGS.format(f"{PREFIX}/static/workbench", self._version)
            page = response.get_data().replace(b"</head>", f"{tags}</head>".encode(), 1)
            response.set_data(page.replace(f'"{request.root_path}/static/'.encode(), b'"/static/'))
        return response

    def _page(self) -> str:
        return flask.render_template("workbench.html", package=self._package)

    def _missing(self, _error: Exception) -> tuple[str, int]:
        """While the game cannot be loaded, each of its pages says why."""
        if self.hall:
            return "There is nothing at this address.", 404
        known = {"problems": self._problems.latest, "version": self._version}
        return flask.render_template("broken.html", **known), 503

    def _report(self) -> dict[str, object]:
        return {
            "version": self._version,
            "problems": [problem._asdict() for problem in self._problems.latest],
            "game": self._bench and report(self._bench),
        }

    def _act(
        self, name: str, kind: type, action: Callable[[Workbench, Any], None]
    ) -> tuple[dict[str, object], int]:
        """Another site cannot send JSON without asking first, which is never granted."""
        try:
            given: object = msgspec.convert(flask.request.get_json(), kind)
        except msgspec.ValidationError as error:
            return {"message": str(error)}, 400
        if self._bench is None:
            return {"message": "The game is not loaded. Mend it, and save."}, 409
        self._problems.clear()
        try:
            action(self._bench, given)
        except NotPossible as reason:
            return {"message": str(reason)}, 409
        except Refusal as refusal:
            log.exception("The %s was refused: %s", name.replace("-", " "), refusal.message)
        except Exception:
            log.exception("The %s failed", name.replace("-", " "))
        return self._report(), 200


def _static(assets: Path, filename: str) -> Response:
    """The hall's own files too, which the page needs when there is no hall."""
    folder = _HERE if filename.startswith("workbench/") else assets
    return flask.send_from_directory(folder / "static", filename)


def _protect(response: Response) -> Response:
    response.headers["Content-Security-Policy"] = _POLICY
    response.headers["X-Content-Type-Options"] = "nosniff"
    response.headers.setdefault("Cache-Control", "no-store")
    return response
