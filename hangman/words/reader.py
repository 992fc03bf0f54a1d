"""Reads each file in a process of its own.

A thread would contend for the GIL and could not be stopped, and calamine aborts its process when a
sheet needs more memory than there is.
"""

import json
import os
import subprocess
import sys
import threading
from collections.abc import Callable
from tempfile import TemporaryFile
from typing import Any, cast

from playhall.phrases import Phrase
from playhall.refusals import Code, Refusal
from playhall.schemas import read_own_json
from playhall.shares import Quota
from playhall.slices import sliced

MOST_WAITING = 40
_MOST_AT_ONCE = 2
_PYTHON_ERROR = 1


class FileReader:
    """Runs a few readings at once, and lets a bounded number wait."""

    def __init__(self, seconds: int) -> None:
        """A file may wait ``seconds`` for its turn, and take as long again."""
        self._seconds = seconds
        self._running = threading.Semaphore(_MOST_AT_ONCE)
        self._waiting = Quota(MOST_WAITING)

    def read(
        self,
        data: bytes,
        options: dict[str, Any],
        address: str | None,
        translate: Callable[[Phrase], str],
    ) -> dict[str, Any]:
        """The route's answer for a file."""
        holder = object()
        try:
            is_admitted = self._waiting.take(holder, address)
            if not is_admitted or not self._running.acquire(timeout=self._seconds):
                raise Refusal(
                    Code.RATE_LIMITED, "Many files are being read. Try again in a moment."
                )
            try:
                printed = self._run(data, options)
            finally:
                self._running.release()
        finally:
            self._waiting.release(holder)
        return _answer(printed, translate)

    def _run(self, data: bytes, options: dict[str, Any]) -> bytes:
        argument = json.dumps(options | {"seconds": self._seconds})
        # Files, since eventlet cannot wait on a pipe on Windows.
        with TemporaryFile() as given, TemporaryFile() as printed, TemporaryFile() as errors:
            given.write(data)
            given.seek(0)
            try:
                status = subprocess.call(  # noqa: S603
                    [sys.executable, "-P", "-m", "hangman.words.worker", argument],
                    stdin=given,
                    stdout=printed,
                    stderr=errors,
                    env=os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)},
                    timeout=self._seconds,
                )
            except subprocess.TimeoutExpired:
                status = None
            printed.seek(0)
            errors.seek(0)
            if status == _PYTHON_ERROR:
                raise RuntimeError(errors.read().decode(errors="replace"))
            if status != 0:
                raise Refusal(
                    Code.TOO_LARGE, "That file is too large to read. Keep only the column of words."
                )
            return printed.read()


def _answer(printed: bytes, translate: Callable[[Phrase], str]) -> dict[str, Any]:
    parts, answer = (cast("Any", read_own_json(line)) for line in printed.split(b"\n", 1))
    phrases = [_phrase(each) for each in parts]
    if "refusal" in answer:
        problem = phrases[answer["refusal"]]
        refusal = Refusal(Code.INVALID, "{problem}", problem=problem)
        refusal.errors = {name: [problem] for name in answer["fields"]}
        raise refusal
    texts = [translate(phrase) for phrase in phrases]
    for row in sliced([answer["skipped"], *answer["rows"]], 32):
        for cell in row:
            if "reason" in cell:
                cell["reason"] = texts[cell["reason"]]
    answer["notice"] = " ".join(texts[at] for at in answer.pop("notices")) or None
    if not answer["rows"]:
        del answer["rows"]
    return dict(answer)


def _phrase(parts: Any) -> Any:
    if not isinstance(parts, list):
        return parts
    template, values = parts
    return Phrase(template, **{name: _phrase(inner) for name, inner in values.items()})
