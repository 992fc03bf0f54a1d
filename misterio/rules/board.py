"""The mansion's corridors: four lines, which cross at four traps."""

from misterio.rules.cards import NAMES, Kind

Place = tuple[int, int]

SIDE = 20
_LINES = (6, 13)
REGULAR, TRAP = "Regular", "Trap"
ENTRANCES: tuple[Place, ...] = (
    (0, 6),
    (6, 0),
    (13, 0),
    (0, 13),
    (19, 6),
    (6, 19),
    (19, 13),
    (13, 19),
)
TRAPS: tuple[Place, ...] = ((6, 6), (13, 6), (6, 13), (13, 13))
DOORS: dict[str, tuple[Place, ...]] = {
    "Living": ((3, 6), (6, 9), (4, 13)),
    "Pantheon": ((16, 6), (13, 9), (15, 13)),
    "Cellar": ((6, 4),),
    "Laboratory": ((13, 3),),
    "Dining": ((10, 6),),
    "Garage": ((6, 17),),
    "Library": ((13, 15),),
    "Bedroom": ((10, 13),),
}
_ANIMALS: dict[str, tuple[Place, ...]] = {
    "Spider": ((4, 6), (15, 6)),
    "Cobra": ((3, 13), (14, 13)),
    "Bat": ((6, 5), (6, 15)),
    "Scorpion": ((13, 5), (13, 16)),
}

SQUARES: dict[Place, str] = {
    (x, y): REGULAR for x in range(SIDE) for y in range(SIDE) if x in _LINES or y in _LINES
} | {place: name for name, places in (DOORS | _ANIMALS | {TRAP: TRAPS}).items() for place in places}
TWINS: dict[Place, Place] = {
    one: other for pair in _ANIMALS.values() for one, other in (pair, pair[::-1])
}


def _walk_from(start: Place) -> dict[Place, int]:
    steps, frontier = {start: 0}, [start]
    for x, y in frontier:
        for beside in ((x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)):
            if beside in SQUARES and beside not in steps:
                steps[beside] = steps[x, y] + 1
                frontier.append(beside)
    return steps


# STEPS[a][b] is the length of the shortest walk from a to b.
STEPS = {place: _walk_from(place) for place in SQUARES}


def room_at(place: Place | None) -> str | None:
    """The room that a player on this square is in."""
    square = SQUARES.get(place) if place else None
    return square if square in NAMES[Kind.ROOM] else None
