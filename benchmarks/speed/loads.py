"""The loads whose latency is measured: from a write being sent to a viewer receiving it.

Every client is a guest on a WebSocket, and every write asks for an acknowledgement. Playhall's rate
limits stay on, except that the tables may make their rooms in one go.
"""

from contextlib import ExitStack
from dataclasses import asdict, dataclass, replace

from benchmarks.speed import targets
from benchmarks.speed.processes import BASELINE, PLAYHALL, Server
from benchmarks.speed.targets import Findings, Target, against, against_better_peer
from benchmarks.speed.windows import Bench, Contender, Runs

LARGE_BOARD = {"width": 1000, "height": 1000, "colors": 16}

_UNCOMPRESSED = "playhall, uncompressed"
_GAMES = 500
_MOVES_A_SECOND_ALONE = 25


@dataclass(frozen=True)
class Canvas:
    """``painters`` of the ``clients`` write ``rate`` times a second; ``witnesses`` decode."""

    width: int
    height: int
    clients: int
    painters: int
    rate: float
    witnesses: int
    delta: bool = True
    deflate: bool = False
    colors: int = 16

    def scaled(self, bench: Bench) -> "Canvas":
        """With as many clients as this run has."""
        clients, painters = bench.scaled(self.clients), bench.scaled(self.painters)
        witnesses = min(self.witnesses, clients)
        return replace(self, clients=clients, painters=painters, witnesses=witnesses)

    def connect(self, bench: Bench, stack: ExitStack, server: Server) -> Contender:
        """Make the canvas, and bring its crowd."""
        load = asdict(self) | {"protocol": server.name}
        return Contender(server, bench.generate(stack, server, "canvas", load))


CLASSROOM = Canvas(50, 30, clients=30, painters=30, rate=10, witnesses=4, delta=False, deflate=True)
CROWD = Canvas(256, 256, clients=1000, painters=200, rate=5, witnesses=25)
STADIUM = replace(CROWD, width=1000, height=1000, clients=5000)


def classroom(bench: Bench) -> Findings:
    """Browsers, timed at ``game-state``. Playhall also serves a class that offers no deflate."""
    canvases = {name: (name, CLASSROOM) for name in bench.servers}
    if PLAYHALL in canvases:
        canvases[_UNCOMPRESSED] = (PLAYHALL, replace(CLASSROOM, deflate=False))
    runs = _paint(bench, canvases)
    verdicts = _cpu("classroom", runs, targets.CLASSROOM_CPU) + _p99("classroom", runs)
    if PLAYHALL in runs:
        measure, target = "classroom: bytes to a browser", targets.COMPRESSED_BYTES
        verdicts.append(against(measure, runs, PLAYHALL, _UNCOMPRESSED, "bytes_per_second", target))
    return Findings(verdicts, runs)


def crowd(bench: Bench) -> Findings:
    """A thousand viewers of patches."""
    runs = _paint(bench, {name: (name, CROWD) for name in bench.servers})
    return Findings(_cpu("crowd", runs, targets.CROWD_CPU) + _p99("crowd", runs), runs)


def stadium(bench: Bench) -> Findings:
    """Five thousand, on a large board that starts blank."""
    runs = _paint(bench, {name: (name, STADIUM) for name in bench.servers})
    return Findings(_p99("stadium", runs), runs)


def tables(bench: Bench) -> Findings:
    """Games of four against, on a server of their own, one game of each kind.

    Those two move in turn, 20 ms apart: each move has the server to itself, and a window has 250.
    """
    loads = {
        "all games": {"games": bench.scaled(_GAMES), "rate": 1},
        "one game alone": {"games": 2, "rate": _MOVES_A_SECOND_ALONE},
    }
    with ExitStack() as stack:
        contenders = {}
        for name, load in loads.items():
            server = bench.serve(stack, PLAYHALL, PLAYHALL_LIMIT_ROOMS_PER_MINUTE=str(_GAMES))
            contenders[name] = Contender(server, bench.generate(stack, server, "tables", load))
        runs = bench.alternate(contenders)
    busy, alone = loads
    return Findings(
        [against("tables: p99", runs, busy, alone, "p99_ms", targets.BUSY_TABLES)], runs
    )


def _paint(bench: Bench, canvases: dict[str, tuple[str, Canvas]]) -> Runs:
    with ExitStack() as stack:
        contenders = {
            name: canvas.scaled(bench).connect(bench, stack, bench.serve(stack, server))
            for name, (server, canvas) in canvases.items()
        }
        return bench.alternate(contenders)


def _cpu(load: str, runs: Runs, by_peer: dict[str, Target]) -> list[targets.Verdict]:
    return [
        against(f"{load}: CPU", runs, PLAYHALL, peer, "cpu", target)
        for peer, target in (by_peer | {BASELINE: targets.NO_WORSE}).items()
        if {PLAYHALL, peer} <= runs.keys()
    ]


def _p99(load: str, runs: Runs) -> list[targets.Verdict]:
    measure = f"{load}: p99"
    verdicts = against_better_peer(measure, runs, "p99_ms", targets.P99_AGAINST_PEER)
    if {PLAYHALL, BASELINE} <= runs.keys():
        verdicts.append(against(measure, runs, PLAYHALL, BASELINE, "p99_ms", targets.NO_WORSE))
    return verdicts
