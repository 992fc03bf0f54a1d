"""All the cases, and what they leave out of an AsyncAPI document."""

from collections.abc import Iterable

from benchmarks.drill.clients import Json
from benchmarks.sweep.events import canvas, cards, floods, games, wire
from benchmarks.sweep.events.case import Case

CASES = [*canvas.CASES, *cards.CASES, *games.CASES, *wire.CASES, *floods.CASES]


def uncovered(document: Json, cases: Iterable[Case]) -> list[str]:
    """The channels, and the events from clients, that no case has."""
    covered = {(case.channel, event) for case in cases for event in ("", "connect", *case.covers)}
    declared = set()
    for channel in document["channels"].values():
        messages = channel["messages"].items()
        events = [each["name"] for key, each in messages if key.startswith("receive.")]
        declared |= {(channel["address"], event) for event in ("", *events)}
    return sorted(" ".join(pair).strip() for pair in declared - covered)
