"""The canvas's events, its timers and its built-in games."""

import asyncio
import itertools
import random
from functools import partial

from benchmarks.drill.clients import Json, Socket, until
from benchmarks.speed.neighbours.job import Step, User
from benchmarks.sweep.events.case import Case, PatientSocket, Prepare, attempt, encoded, on_each
from pixelsmash.modes import MODES
from pixelsmash.rules.physics import ENGINES
from pixelsmash.schemas.events import MOST_STEPS, MOST_WRITES
from pixelsmash.schemas.requests import LONGEST_SIDE
from pixelsmash.views.state import MOST_PLAIN_PIXELS
from playhall.limits import MIB

_LARGEST = LONGEST_SIDE**2
_TABS = 4


class _Canvas:
    """The user's own, of ``pixels`` before ``--scale``."""

    def __init__(self, user: User, pixels: int) -> None:
        self.side = max(8, int(user.scaled(pixels) ** 0.5))
        self.batch = min(user.scaled(MOST_WRITES), self.side**2)
        self._user = user
        self.made: Json = {}

    async def open(self, **options: object) -> Socket:
        """Gives its host program."""
        self.made = await self._user.rest("/game/", {"width": self.side, **options})
        return await self.join({"hostToken": self.made["hostToken"]})

    async def join(self, auth: Json | None = None, sync: str = "delta") -> Socket:
        """With no ``auth``, as the user, who hosts it."""
        auth = {"uuid": self._user.uuid} if auth is None else auth
        socket = await PatientSocket.connect(
            self._user.port, "/", auth, gameId=self.made["id"], sync=sync
        )
        self._user.stack.callback(socket.close)
        await socket.wait(lambda: socket.events.keys() & {"canvas-snapshot", "game-state"})
        return socket

    def pixels(self, seed: int = 0, status_bytes: int = 0) -> list[Json]:
        """The largest batch, scattered."""
        dice = random.Random(seed)
        return [
            {"x": at % self.side, "y": at // self.side, "state": {"color": 1 + at % 15} | status}
            for at in dice.sample(range(self.side**2), self.batch)
            for status in [
                {"status": dice.randbytes(status_bytes // 2).hex()} if status_bytes else {}
            ]
        ]


async def _sid_of(guest: Socket) -> str:
    """The newest socket that is no host."""
    players = (await guest.latest("canvas-snapshot"))["players"]
    return str([sid for sid, entry in players.items() if "host" not in entry][-1])


async def _batches(event: str, status_bytes: int, user: User) -> Step:
    canvas = _Canvas(user, _LARGEST)
    await canvas.open()
    return on_each(
        [await canvas.join() for _ in range(_TABS)], event, canvas.pixels(0, status_bytes)
    )


async def _owners(user: User) -> Step:
    canvas = _Canvas(user, _LARGEST)
    host, pixels = await canvas.open(), canvas.pixels()
    for number, pixel in enumerate(pixels):
        pixel["state"]["owner"] = f"team {number}"
    return on_each([host], "set-pixel", pixels)


async def _runs(user: User) -> Step:
    canvas = _Canvas(user, _LARGEST)
    await canvas.open()
    return on_each([await canvas.join() for _ in range(_TABS)], "set-runs", [0, canvas.batch, 3])


async def _single_pixels(user: User) -> Step:
    canvas = _Canvas(user, 1500)
    await canvas.open()
    tabs = [await canvas.join() for _ in range(user.scaled(50))]
    return on_each(tabs, "set-pixel", canvas.pixels()[0])


async def _plain_readers(status_bytes: int, user: User) -> Step:
    canvas = _Canvas(user, MOST_PLAIN_PIXELS)
    host = await canvas.open()
    readers = [await canvas.join({}, "full") for _ in range(_TABS)]
    batches = itertools.cycle([encoded(canvas.pixels(seed, status_bytes)) for seed in range(4)])

    async def step() -> None:
        await host.call("reset-game")
        await host.call("set-pixel", next(batches))
        await on_each(readers, "request-state")()

    return step


async def _noisy(canvas: _Canvas) -> Socket:
    """A board of noise, which compresses worst, with a batch of statuses."""
    host = await canvas.open()
    await host.call("set-pixel", canvas.pixels(0, 16))
    await _tick(host, "snow")
    return host


async def _tick(host: Socket, engine: str, probability: float = 1) -> None:
    physics = {"engine": engine, "interval": 20, "probability": probability}
    await host.call("configure", {"physics": physics})
    host.events.pop("canvas-patch", None)
    if engine != "normal":
        await host.wait(lambda: "canvas-patch" in host.events)
    await host.call("configure", {"physics": {"engine": "normal"}})


async def _physics(user: User) -> Step:
    host = await _noisy(_Canvas(user, _LARGEST))

    async def step() -> None:
        for engine in sorted(ENGINES, reverse=True):
            await _tick(host, engine)
        await _tick(host, "snow", 0.03)  # the most that a patch lists pixel by pixel

    return step


async def _snapshots(user: User) -> Step:
    """One reader takes nothing for a while, and then needs a snapshot to catch up."""
    canvas = _Canvas(user, _LARGEST)
    host, readers = await _noisy(canvas), [await canvas.join() for _ in range(2)]
    batch = encoded(canvas.pixels(1))

    async def step() -> None:
        readers[0].transport.pause_reading()
        await host.call("set-pixel", batch)
        await readers[1].call("request-state")
        readers[0].transport.resume_reading()
        await readers[0].call("request-state")

    return step


async def _worms(user: User) -> Step:
    canvas = _Canvas(user, _LARGEST)
    host, steps = await canvas.open(), [{"x": 0, "y": 0, "color": 1}] * MOST_STEPS
    owners = range(user.scaled(100))
    worms = [encoded({"x": 1, "y": 1, "payload": steps, "owner": f"{n}"}) for n in owners]

    async def step() -> None:
        await host.call("reset-game")
        for worm in worms:
            await host.call("set-phaser", worm)

    return step


async def _history(user: User) -> Step:
    canvas = _Canvas(user, _LARGEST)
    host, guest = await _noisy(canvas), await canvas.join({})
    sid, batch = await _sid_of(guest), encoded(canvas.pixels(1))

    async def step() -> None:
        await guest.call("set-pixel", batch)
        await host.call("rollback", {"sid": sid})
        last = {"id": (await host.call("moments"))["moments"][-1]["id"]}
        await host.call("reset-game")
        await host.call("undo")
        await host.call("read-moment", last)
        await host.call("restore", last)

    return step


async def _drafts(user: User) -> Step:
    canvas = _Canvas(user, _LARGEST)
    host, _, guest = await canvas.open(review=True), await canvas.join(), await canvas.join({})
    target = {"sid": await _sid_of(guest)}
    batches = [encoded(canvas.pixels(seed)) for seed in range(6)]

    async def step() -> None:
        for verdict in ("reject-drafts", "accept-drafts"):
            for batch in batches:
                await attempt(guest, "draft-pixel", batch)
            await host.call("drafts")
            await host.call("read-draft", target)
            await attempt(host, verdict, target)

    return step


async def _placard(user: User) -> Step:
    canvas, text = _Canvas(user, 1500), {"en": "é" * 25, "es": "é" * 25}
    host, buttons = await canvas.open(), [{"id": f"{n}", "label": text} for n in range(24)]
    prompts = [{"to": n + 1, "text": text, "buttons": buttons} for n in range(user.scaled(1000))]
    scores = [{"name": "é" * 64, "points": n} for n in range(100)]
    return on_each([host], "placard", {"title": text, "prompts": prompts, "scores": scores})


async def _memory(user: User) -> Step:
    host = await _Canvas(user, 1500).open()
    memory = encoded([[]] * user.scaled(MIB // 3 - 1))

    async def step() -> None:
        await host.call("remember", memory)
        await host.call("recall")

    return step


async def _hosting(user: User) -> Step:
    canvas, people = _Canvas(user, 1500), range(1, user.scaled(1000))
    host, person, keys = await canvas.open(), await canvas.join(), itertools.count()
    line = {"message": "é" * 500, "metadata": "é" * 2000, "event": "é" * 4000}

    async def step() -> None:
        await host.call("configure", {"painters": list(people)})
        parts = [{"person": number, "points": number} for number in people]
        await host.call("result", {"key": f"{next(keys)}", "players": parts})
        await person.call("chat", line)
        await host.call("kick", {"sid": await _sid_of(await canvas.join({}))})

    return step


async def _verdicts(user: User) -> Step:
    canvas = _Canvas(user, _LARGEST)
    await canvas.open()
    guest = await canvas.join({})
    prompt = {"to": await _sid_of(guest), "buttons": [{"id": "go", "label": "Go"}]}
    judge = await canvas.join(
        {"hostToken": canvas.made["hostToken"], "judges": ["set-pixel", "press"]}
    )
    await judge.call("placard", {"title": "Judged", "prompts": [prompt]})
    events = {"set-pixel": canvas.pixels()[: canvas.batch // 4], "press": {"button": "go"}}

    async def step() -> None:
        for event, payload in events.items():
            asking = asyncio.ensure_future(guest.call(event, payload))
            request = await judge.latest("request")
            del judge.events["request"]
            await judge.call("verdict", {"id": request["id"], "ok": True})
            await asking

    return step


async def _mode(mode: str, user: User) -> Step:
    """A new round on the largest board, and then many clicks at once."""
    canvas = _Canvas(user, MOST_PLAIN_PIXELS)
    await canvas.open(mode=mode)
    person, guest = await canvas.join(), await canvas.join({})
    clicks = encoded([click for click in canvas.pixels()[: canvas.batch // 4] if click["y"]])

    async def step() -> None:
        guest.events.pop("reset-game", None)
        if await attempt(person, "reset-game"):
            await until(lambda: "reset-game" in guest.events, "a new round")
        await attempt(guest, "set-pixel", clicks)

    return step


def _case(name: str, prepare: Prepare, *covers: str) -> Case:
    return Case(name, prepare, "/", covers)


CASES = [
    _case("batches of pixels", partial(_batches, "set-pixel", 0), "set-pixel"),
    _case("batches of pixels with statuses", partial(_batches, "set-pixel", 254)),
    _case("an owner for each pixel", _owners),
    _case("fills", _runs, "set-runs"),
    _case("single pixels on 50 connections", _single_pixels),
    _case("game-state of the largest board", partial(_plain_readers, 0), "request-state"),
    _case("game-state with statuses", partial(_plain_readers, 254)),
    _case("physics on the largest board", _physics, "configure"),
    _case("snapshots of the largest board", _snapshots),
    _case("worms", _worms, "set-phaser", "reset-game"),
    _case("history", _history, "rollback", "moments", "undo", "read-moment", "restore"),
    _case(
        "drafts", _drafts, "draft-pixel", "drafts", "read-draft", "accept-drafts", "reject-drafts"
    ),
    _case("a placard of 1,000 prompts", _placard, "placard"),
    _case("a host's memory", _memory, "remember", "recall"),
    _case("a host's commands", _hosting, "result", "chat", "kick"),
    _case("verdicts", _verdicts, "press", "verdict"),
    *(_case(f"the game {mode}", partial(_mode, mode)) for mode in MODES),
]
