"""What the sweep finds of one case."""

from typing import NamedTuple


class Cost(NamedTuple):
    """Seconds of CPU, and bytes. ``first_hold`` includes what is compiled or cached once."""

    first_hold: float
    hold: float
    cpu: float
    memory: int
    places: str
