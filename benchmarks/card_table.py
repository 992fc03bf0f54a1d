"""Measures how the GameState library's time and memory grow with the number of cards."""

import gc
import time
import tracemalloc
from collections.abc import Callable, Mapping
from typing import NamedTuple
from uuid import UUID
from xml.sax.saxutils import escape

import click

from cardtable import GameState
from cardtable.decks import PRESETS, Face

_DECKS = (1, 10, 100)
_ACTOR, _PILE, _FIRST_CARD = (str(UUID(int=number)) for number in (1, 2, 3))
_MOST_GROWTH_PER_CARD = 3

# Given a table's XML, it prepares a step and returns the work to be measured.
Step = Callable[[str], Callable[[], object]]


class Cost(NamedTuple):
    milliseconds: float
    megabytes: float


def table_xml(faces: list[Face]) -> str:
    """One actor and one open slot. Every other card is face up."""
    guids = [UUID(int=UUID(_FIRST_CARD).int + number) for number in range(len(faces))]
    cards = (_card_xml(guids[n], face, is_up=n % 2 == 0) for n, face in enumerate(faces))
    listed = "".join(f"<Guid>{guid}</Guid>" for guid in guids)
    return (
        f"<GameState><Deck>{''.join(cards)}</Deck><Board><Slot><Guid>{_PILE}</Guid>"
        f"<Hidden>false</Hidden><Cards>{listed}</Cards></Slot></Board>"
        f"<Actors><Actor><Guid>{_ACTOR}</Guid><Name>Ada</Name></Actor></Actors></GameState>"
    )


def _card_xml(guid: UUID, face: Face, *, is_up: bool) -> str:
    attributes = "".join(
        f"<StringAttribute><Name>{name}</Name><Value>{value}</Value></StringAttribute>"
        for name, value in face.attributes.items()
    )
    return (
        f"<Card><Guid>{guid}</Guid><Frontface>{escape(face.front)}</Frontface>"
        f"<Backface>{escape(face.back)}</Backface><Attributes>{attributes}</Attributes>"
        f"<Geometry><FrontFacing>{is_up}</FrontFacing></Geometry></Card>"
    )


def load(xml: str) -> Callable[[], object]:
    return lambda: GameState.from_xml(xml)


def first_view(xml: str) -> Callable[[], object]:
    state = GameState.from_xml(xml)
    return lambda: state.prepare_xml(_ACTOR)


def move(xml: str) -> Callable[[], object]:
    state = GameState.from_xml(xml)
    view = state.prepare_xml(_ACTOR)
    card = view.partition("<Card>")[2].partition("<Guid>")[2].partition("</Guid>")[0]
    change = (
        f"<GameState><Deck><Card><Guid>{card}</Guid>"
        "<Geometry><PositionX>40</PositionX></Geometry></Card></Deck></GameState>"
    )

    def work() -> str:
        state.update(change, actor=_ACTOR)
        return state.prepare_xml(_ACTOR, since=view)

    return work


def shuffle(xml: str) -> Callable[[], object]:
    state = GameState.from_xml(xml)
    view = state.prepare_xml(_ACTOR)

    def work() -> str:
        state.shuffle(_PILE)
        return state.prepare_xml(_ACTOR, since=view)

    return work


STEPS: Mapping[str, Step] = {
    "Load": load,
    "First view": first_view,
    "A move and its delta": move,
    "A shuffle and its delta": shuffle,
}


def measure(step: Step, xml: str, repeats: int) -> Cost:
    """The least CPU time of some runs, and the peak of Python's heap in one more."""
    seconds = []
    for _ in range(repeats):
        work = step(xml)
        gc.collect()
        start = time.process_time()
        work()
        seconds.append(time.process_time() - start)
    work = step(xml)
    tracemalloc.start()
    work()
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    return Cost(min(seconds) * 1000, peak / 1e6)


@click.command()
@click.option("--repeats", default=3, show_default=True, help="Timed runs of each step and size.")
def main(repeats: int) -> None:
    """Print the costs as ratios to one deck's. It fails if one grows much faster than the table."""
    deck = PRESETS["standard52"]()
    tables = [table_xml(deck * decks) for decks in _DECKS]
    sizes = " | ".join(f"{len(deck) * decks:,} cards" for decks in _DECKS)
    click.echo(f"| Step | {sizes} |\n|---|{'---|' * len(_DECKS)}")
    growth = 0.0
    for name, step in STEPS.items():
        one, *larger = (measure(step, xml, repeats) for xml in tables)
        cells = [f"{one.milliseconds:.1f} ms, {one.megabytes:.2f} MB"]
        for decks, cost in zip(_DECKS[1:], larger, strict=True):
            ratios = cost.milliseconds / one.milliseconds, cost.megabytes / one.megabytes
            cells.append(", ".join(f"{ratio:.0f}x" for ratio in ratios))
            growth = max(growth, max(ratios) / decks)
        click.echo(f"| {name} | {' | '.join(cells)} |")
    if growth > _MOST_GROWTH_PER_CARD:
        raise click.ClickException("A cost grows faster than the table.")


if __name__ == "__main__":
    main()
