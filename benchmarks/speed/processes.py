"""The servers and load generators of a run: where they are pinned, and what they use."""

import contextlib
import math
import os
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

import orjson

PLAYHALL = "playhall"
BASELINE = "baseline"  # Playhall from another checkout
PEERS = ("socketio", "colyseus", "bun")
LOOPBACK = "127.0.0.1"

_HERE = Path(__file__).parent
_START_SECONDS = 60


class LoadError(Exception):
    """A load could not be run, or a server got it wrong."""


class Usage(NamedTuple):
    """CPU seconds. ``total`` is exact; the kernel splits it between the others by sampling."""

    total: float
    user: float
    kernel: float


@dataclass(frozen=True)
class Process:
    """With no ``pid``, every figure is NaN."""

    pid: int | None

    def usage(self) -> Usage:
        """What all of its threads have used so far."""
        if self.pid is None:
            return Usage(math.nan, math.nan, math.nan)
        total = time.clock_gettime(~self.pid << 3 | 2)  # the id that clock_getcpuclockid gives
        user, kernel = self._stat()[11:13]
        tick = os.sysconf("SC_CLK_TCK")
        return Usage(total, int(user) / tick, int(kernel) / tick)

    def memory(self) -> float:
        """Resident bytes."""
        if self.pid is None:
            return math.nan
        status = Path(f"/proc/{self.pid}/smaps_rollup").read_text()
        return int(status.partition("Rss:")[2].split()[0]) * 1024

    def _stat(self) -> list[str]:
        return Path(f"/proc/{self.pid}/stat").read_text().rpartition(")")[2].split()


@dataclass(frozen=True)
class Server(Process):
    """A server on the loopback. One that was already running is ``borrowed``, and never moved."""

    name: str
    port: int
    borrowed: bool = False
    folder: Path | None = None  # of its data

    def move_to(self, core: int) -> None:
        """Pin all of its threads."""
        if not self.borrowed:
            for thread in Path(f"/proc/{self.pid}/task").iterdir():
                with contextlib.suppress(ProcessLookupError):
                    os.sched_setaffinity(int(thread.name), {core})


@dataclass(frozen=True)
class Generator(Process):
    """The Node process of ``generator/main.js``."""

    child: "subprocess.Popen[bytes]"

    def order(self, name: str, argument: object = None) -> Any:
        """Have it do something, and wait for the result."""
        line = b""
        if self.child.stdin and self.child.stdout and self.child.poll() is None:
            self.child.stdin.write(orjson.dumps([name, argument]) + b"\n")
            self.child.stdin.flush()
            line = self.child.stdout.readline()
        answer = orjson.loads(line) if line else {"error": "The load generator has stopped."}
        if "error" in answer:
            raise LoadError(answer["error"])
        return answer["result"]


@contextlib.contextmanager
def serving(
    name: str, core: int, settings: Mapping[str, str], checkout: Path | None = None
) -> Iterator[Server]:
    """A new server with an empty data folder. It inherits the environment, besides ``settings``."""
    port = _free_port()
    command = (
        [sys.executable, str((checkout or _HERE.parents[1]) / "app.py"), "--port", str(port)]
        if name == PLAYHALL
        else [_runtime(name), str(_HERE / "peers" / f"{name}.js"), str(port)]
    )
    with tempfile.TemporaryDirectory(prefix="playhall-speed-") as data:
        own = {"PLAYHALL_DATA_DIR": data, "PLAYHALL_DATABASE_URL": "", "NODE_ENV": "production"}
        environment = {**os.environ, **own, **settings}
        with _running(command, core, env=environment, stdout=subprocess.DEVNULL) as child:
            _wait_for_answer(name, child, port)
            yield Server(child.pid, name, port, folder=Path(data))


@contextlib.contextmanager
def generating(server: Server, core: int) -> Iterator[Generator]:
    """A new load generator, aimed at ``server``."""
    # A young generation this large is seldom collected, so its pauses stay out of the latencies.
    node = ["node", "--min-semi-space-size=32", "--max-semi-space-size=32"]
    command = [*node, str(_HERE / "generator" / "main.js"), LOOPBACK, str(server.port)]
    with _running(command, core, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as child:
        yield Generator(child.pid, child)


@contextlib.contextmanager
def _running(
    command: Sequence[str], core: int, **options: Any
) -> Iterator["subprocess.Popen[bytes]"]:
    pinned = ["taskset", "--cpu-list", str(core), *command]
    with subprocess.Popen(pinned, **options) as child:  # noqa: S603 - our own commands
        try:
            yield child
        finally:
            child.kill()


def _runtime(peer: str) -> str:
    """Bun's own script would copy its program out of the platform's package, and is not run."""
    if peer != "bun":
        return "node"
    program = min(_HERE.glob("node_modules/@oven/bun-*/bin/bun"), default=None)
    if program is None:
        raise LoadError("Bun is not installed. Run `make bench`.")
    return str(program)


def _free_port() -> int:
    with socket.create_server((LOOPBACK, 0)) as listener:
        return int(listener.getsockname()[1])


def _wait_for_answer(name: str, child: "subprocess.Popen[bytes]", port: int) -> None:
    """Playhall listens before it is ready, so only an answer will do."""
    deadline = time.monotonic() + _START_SECONDS
    while child.poll() is None and time.monotonic() < deadline:
        with (
            contextlib.suppress(OSError),
            socket.create_connection((LOOPBACK, port), _START_SECONDS) as line,
        ):
            line.sendall(b"GET /healthz HTTP/1.0\r\nHost: localhost\r\n\r\n")
            if line.recv(4096):
                return
        time.sleep(0.05)
    raise LoadError(f"The {name} server did not start.")
