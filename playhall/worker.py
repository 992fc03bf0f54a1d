"""A Python process that runs jobs for the server, one at a time.

A thread would contend for the GIL with every client, and could not be stopped.
"""

import contextlib
import faulthandler
import io
import os
import pickle
import signal
import subprocess
import sys
import traceback
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any, Protocol, TypeVar

import cloudpickle

T = TypeVar("T")
_NICENESS = 15
_YIELD_SECONDS = 0.0005


class JobError(Exception):
    """A job raised, or its process ended. The text has its traceback."""


class Worker(Protocol):
    """Somewhere to run jobs, one at a time."""

    def call(self, job: Callable[[], T], seconds: float) -> T:
        """What ``job`` gives, unless it takes more than ``seconds``."""

    @property
    def is_alive(self) -> bool:
        """Whether it can take another job."""

    def close(self) -> None:
        """End it, and a job that it has."""


class ProcessWorker:
    """A ``Worker`` that ends by itself when a job overruns, and when the server has gone."""

    def __init__(self, offload: Callable[[Callable[[], Any]], Any]) -> None:
        """``offload`` runs a call that blocks, since eventlet cannot wait on a pipe on Windows."""
        (its_input, to_it), (from_it, its_output) = os.pipe(), os.pipe()
        self._offload = offload
        self._jobs = io.BufferedWriter(io.FileIO(to_it, "w"))
        self._answers = io.BufferedReader(io.FileIO(from_it))
        path = os.pathsep.join(str(Path(folder).absolute()) for folder in sys.path)
        try:
            self._process = subprocess.Popen(  # noqa: S603
                [sys.executable, "-P", "-m", __name__],
                stdin=its_input,
                stdout=its_output,
                env=os.environ | {"PYTHONPATH": path},
            )
        finally:
            os.close(its_input)
            os.close(its_output)
        if sys.platform != "win32":  # from here, since its imports are long work too
            with contextlib.suppress(OSError):
                own = os.getpriority(os.PRIO_PROCESS, 0)
                os.setpriority(os.PRIO_PROCESS, self._process.pid, own + _NICENESS)

    @property
    def is_alive(self) -> bool:
        """See ``Worker``."""
        return self._process.poll() is None

    def call(self, job: Callable[[], T], seconds: float) -> T:
        """See ``Worker``. A job that holds what cannot be copied, such as a lock, gets a thread."""
        result: T
        try:
            packed = cloudpickle.dumps(job)
        except Exception:  # noqa: BLE001
            result = self._offload(job)
            return result
        answer = self._offload(lambda: self._exchange(packed, seconds))
        if answer is None:
            self.close()
            raise JobError(f"Its process ended. A job may take {seconds} s.")
        result, failure = pickle.loads(answer)  # noqa: S301
        if failure:
            raise JobError(failure)
        return result

    def close(self) -> None:
        """See ``Worker``. Its pipes close with the object, since a thread may be reading one."""
        self._process.kill()
        self._process.wait()

    def _exchange(self, packed: bytes, seconds: float) -> bytes | None:
        try:
            pickle.dump((packed, seconds), self._jobs)
            self._jobs.flush()
            answer: bytes = pickle.load(self._answers)  # noqa: S301
        except (OSError, EOFError, pickle.UnpicklingError):
            return None
        return answer


def _serve() -> None:
    # These reach a whole group of processes. The server ends this one, and loses no job to them.
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, signal.SIG_IGN)
    answers = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # a job may print
    sys.stdout = sys.stderr
    with contextlib.suppress(EOFError, BrokenPipeError):
        while True:
            packed, seconds = pickle.load(sys.stdin.buffer)  # noqa: S301
            faulthandler.dump_traceback_later(seconds, exit=True)
            with _yielding_often():
                answer = _run(packed)
            faulthandler.cancel_dump_traceback_later()
            pickle.dump(answer, answers)
            answers.flush()
    os._exit(0)  # a flush at exit would complain of the server that has gone


@contextlib.contextmanager
def _yielding_often() -> Iterator[None]:
    """On a core that they share, Linux would have the server wait 4 ms for each busy worker."""
    if sys.platform != "linux":
        yield
        return

    def yield_core(*_: object) -> None:
        os.sched_yield()
        # Only now, since a repeating timer would run this again inside itself while it waits.
        signal.setitimer(signal.ITIMER_REAL, _YIELD_SECONDS)

    signal.signal(signal.SIGALRM, yield_core)
    signal.siginterrupt(signal.SIGALRM, False)
    signal.setitimer(signal.ITIMER_REAL, _YIELD_SECONDS)
    try:
        yield
    finally:
        signal.signal(signal.SIGALRM, lambda *_: None)


def _run(packed: bytes) -> bytes:
    answer: bytes
    try:
        answer = cloudpickle.dumps((pickle.loads(packed)(), None))  # noqa: S301
    except Exception:  # noqa: BLE001
        answer = pickle.dumps((None, traceback.format_exc()))
    return answer


if __name__ == "__main__":
    _serve()
