"""From an invite link to a game on the screen, in Chromium over a slow link, against a release."""

import contextlib
import dataclasses
import io
import os
import shutil
import statistics
import subprocess
import tarfile
import tempfile
import uuid
from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import ExitStack
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple
from urllib.parse import urlsplit

import click
import orjson
import requests
import websocket

from benchmarks.speed.processes import BASELINE, LOOPBACK, PLAYHALL, LoadError, Server
from benchmarks.speed.slow_link import ROUND_TRIP_SECONDS, SlowLink, slow_link
from benchmarks.speed.targets import KB, Findings, Target, Verdict, ratio
from benchmarks.speed.windows import Bench
from playhall.settings import BUILT_IN_GAMES

if TYPE_CHECKING:
    from playwright.sync_api import Browser, BrowserContext

RELEASE = "b58f7d0"
FIRST_TIME = Target(0.5, 0.3)
FIRST_BYTES = Target(0.4)
SECOND_TIME = Target(0.3, 0.15)
SECOND_REQUESTS = Target(8, unit="requests")

_ROOT = Path(__file__).parents[2]
_PROGRAMS = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
# Not a secure context, as the loopback would be: a LAN's browsers ask for no Brotli.
_HOST = "playhall.test"
_FLAGS = ["--disable-gpu", "--no-proxy-server", f"--host-resolver-rules=MAP {_HOST} {LOOPBACK}"]
_RUNS_PER_VISIT = 3  # a visit to the release takes as long as several windows
_TIMEOUT_SECONDS = 60
_WATCH = """
window.reached = {};
new MutationObserver(() => {
  if (document.querySelector("#stage[data-state=open]")) reached.game ??= performance.now();
  if (document.querySelector("#connection[data-state=online]") && reached.game)
    reached.chat ??= performance.now();
}).observe(document, { subtree: true, attributeFilter: ["data-state"] });
"""


class Visit(NamedTuple):
    """Bytes and requests are counted until the link falls quiet, WebSockets' too."""

    seconds: float
    seconds_with_chat: float
    bytes: int
    requests: int


def _posting(path: str, **options: int) -> Callable[[str, ExitStack], str]:
    def create(url: str, _stack: ExitStack) -> str:
        body: dict[str, str | int] = {"name": uuid.uuid4().hex[:20], **options}
        answer = requests.post(url + path, json=body, timeout=30)
        answer.raise_for_status()
        return str(answer.json()["id"])

    return create


def _misterio(url: str, stack: ExitStack) -> str:
    """A lobby is made on a socket, and lasts while its host stays."""
    line = websocket.create_connection(
        f"ws{url.removeprefix('http')}/socket.io/?EIO=4&transport=websocket", timeout=30
    )
    stack.callback(line.close)
    line.recv()
    line.send("40/misterio,")
    line.recv()
    lobby = {"lobby_name": uuid.uuid4().hex[:20], "player_name": "Host"}
    line.send(f"42/misterio,{orjson.dumps(['lobby_create', lobby]).decode()}")
    while not (packet := str(line.recv())).startswith('42/misterio,["view"'):
        pass
    return str(orjson.loads(packet.partition(",")[2])[1]["id"])


_GAMES = {
    "canvas": _posting("/game/"),
    "hangman": _posting("/hangman/game/", playerCount=4),
    "misterio": _misterio,
    "card table": _posting("/cardtable/tables"),
    "kit game": _posting("/tictactoe/rooms"),
}


def pages(bench: Bench) -> Findings:
    """A first and a second visit to each game. ``--scale`` leaves games out."""
    games = list(_GAMES)[: max(1, round(len(_GAMES) * bench.scale))]
    settings = {"PLAYHALL_GAMES": ",".join([*BUILT_IN_GAMES, "examples.tictactoe"])}
    verdicts: list[Verdict] = []
    with ExitStack() as stack:
        bench = dataclasses.replace(bench, baseline=bench.baseline or _export_release(stack))
        servers = [bench.serve(stack, name, **settings) for name in (PLAYHALL, BASELINE)]
        browser = stack.enter_context(_chromium(bench.cores))
        for game in games:
            for server in servers:
                _warm_up(server, game)
            rounds = [
                [_visit_twice(browser, server, game) for server in servers]
                for _ in range(-(-bench.runs // _RUNS_PER_VISIT))
            ]
            verdicts += _verdicts(game, *zip(*rounds, strict=True))
    return Findings(verdicts)


def _export_release(stack: ExitStack) -> Path:
    folder = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="playhall-release-")))
    command = ["git", "-C", str(_ROOT), "archive", RELEASE]
    exported = subprocess.run(command, capture_output=True, check=False)  # noqa: S603
    if exported.returncode:
        raise LoadError(f"The history has no {RELEASE}. Name a checkout of it with --baseline.")
    with tarfile.open(fileobj=io.BytesIO(exported.stdout)) as archive:
        archive.extractall(folder, filter="data")
    if (vendor := _ROOT / "static" / "vendor").is_dir():  # or else it fetches its own
        shutil.copytree(vendor, folder / "static" / "vendor")
    return folder


@contextlib.contextmanager
def _chromium(cores: Collection[int]) -> Iterator["Browser"]:
    """It gets every core: a browser is several processes, and a server is mostly idle here."""
    from playwright.sync_api import Error, sync_playwright

    program = next(filter(None, map(shutil.which, _PROGRAMS)), None)
    if program is None:
        raise LoadError("It needs Chromium on PATH.")
    own = os.sched_getaffinity(0)
    os.sched_setaffinity(0, cores)
    try:
        with sync_playwright() as playwright:
            yield playwright.chromium.launch(executable_path=program, args=_FLAGS)
    except Error as error:
        raise LoadError(error.message) from error
    finally:
        os.sched_setaffinity(0, own)


def _invitation(server: Server, game: str, stack: ExitStack) -> str:
    url = f"http://{LOOPBACK}:{server.port}"
    room = requests.get(f"{url}/api/rooms/{_GAMES[game](url, stack)}", timeout=30)
    room.raise_for_status()
    return urlsplit(str(room.json()["inviteUrl"])).path


def _warm_up(server: Server, game: str) -> None:
    """Whoever sends an invitation has had the page, so its templates are compiled."""
    with ExitStack() as stack:
        path = _invitation(server, game, stack)
        requests.get(f"http://{LOOPBACK}:{server.port}{path}", timeout=_TIMEOUT_SECONDS)


def _visit_twice(browser: "Browser", server: Server, game: str) -> tuple[Visit, Visit]:
    """The second has the first's cookie and cache, but none of its connections."""
    with ExitStack() as stack:
        context = stack.enter_context(browser.new_context())
        context.add_init_script(_WATCH)
        with slow_link(server.port) as link:
            first = _visit(context, link, _invitation(server, game, stack))
        with slow_link(server.port, link.port) as link:
            second = _visit(context, link, _invitation(server, game, stack))
    click.echo(f"  {game}: {first.seconds:.2f} s, then {second.seconds:.2f} s", err=True)
    return first, second


def _visit(context: "BrowserContext", link: SlowLink, path: str) -> Visit:
    errors: list[str] = []
    with context.new_page() as page:
        page.on("pageerror", lambda error: errors.append(error.message))
        page.goto(f"http://{_HOST}:{link.port}{path}", wait_until="commit")
        page.wait_for_function("() => reached.chat", polling=100, timeout=_TIMEOUT_SECONDS * 1000)
        while link.quiet_seconds < 2.5 * ROUND_TRIP_SECONDS:
            page.wait_for_timeout(50)
        reached = page.evaluate("reached")
        if errors:
            raise LoadError(f"The page failed: {errors[0]}")
        seconds = reached["game"] / 1000, reached["chat"] / 1000
        return Visit(*seconds, link.down.bytes, len(link.requests))


def _verdicts(
    game: str, ours: Sequence[tuple[Visit, Visit]], theirs: Sequence[tuple[Visit, Visit]]
) -> list[Verdict]:
    def medians(place: int, figure: str) -> list[float]:
        return [statistics.median(_read(side, place, figure)) for side in (ours, theirs)]

    def share(place: int, figure: str) -> float:
        return ratio(_read(ours, place, figure), _read(theirs, place, figure))

    def timed(place: int, visit: str, target: Target) -> Verdict:
        note = "{:.2f} s against {:.2f} s".format(*medians(place, "seconds"))
        note += f"; {share(place, 'seconds_with_chat'):.2f}x until the chat is live too"
        return Verdict(f"{game}, {visit} visit: time", share(place, "seconds"), target, note)

    sizes = "{:.0f} kB against {:.0f} kB".format(*(size / KB for size in medians(0, "bytes")))
    sizes += ", in {:.0f} requests against {:.0f}".format(*medians(0, "requests"))
    count, before = medians(1, "requests")
    return [
        timed(0, "first", FIRST_TIME),
        Verdict(f"{game}, first visit: bytes", share(0, "bytes"), FIRST_BYTES, sizes),
        timed(1, "second", SECOND_TIME),
        Verdict(f"{game}, second visit", count, SECOND_REQUESTS, f"against {before:.0f}"),
    ]


def _read(visits: Sequence[tuple[Visit, Visit]], place: int, figure: str) -> list[float]:
    return [getattr(pair[place], figure) for pair in visits]
