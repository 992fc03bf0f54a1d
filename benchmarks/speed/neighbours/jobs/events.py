"""The cases of the sweep of socket events. The heaviest of each kind runs by default."""

from benchmarks.speed.neighbours.job import Job
from benchmarks.sweep.events.cases import CASES

_BY_DEFAULT = {
    "batches of pixels with statuses",
    "game-state of the largest board",
    "a message of many lists",
    "chat",
    "Hangman",
    "a kit game",
    "a message of many keys",
    "connecting 50 at once",
}

JOBS = [Job(case.name, case.prepare, by_default=case.name in _BY_DEFAULT) for case in CASES]
