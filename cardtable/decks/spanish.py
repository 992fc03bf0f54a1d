"""The Spanish deck: coins, cups, swords and clubs, without eights and nines."""

from dataclasses import dataclass

from cardtable.decks import heads
from cardtable.decks.cardstock import (
    BLUE,
    BROWN,
    GOLD,
    GREEN,
    INK,
    PAPER,
    RED,
    SKIN,
    STEEL,
    Face,
    back,
    both_ways,
    card,
    disc,
    index,
    inked,
    line,
    moved,
    pip,
    shape,
    suit_mark,
)


@dataclass(frozen=True)
class Suit:
    name: str
    colour: str
    trim: str
    breaks: int  # The *pinta*: the breaks in the frame tell the suit from the card's edge.
    drawing: str  # 20 high, about its centre
    slender: bool = False


_COIN = inked(
    disc(0, 0, 9.5, GOLD),
    disc(0, 0, 7, "#fbdd7e"),
    shape("M0-6 1.2-3 4-4 3-1.2 6 0 3 1.2 4 4 1.2 3 0 6-1.2 3-4 4-3 1.2", "#e07b1f"),
    shape("M-3 1.2-6 0-3-1.2-4-4-1.2-3 0-6V0", "#e07b1f"),
    disc(0, 0, 1.8, RED),
)
_CUP = inked(
    shape("M-1.2 1v5Q-5 7-5.5 10h11Q5 7 1.2 6V1z", GOLD),
    shape("M-7-8Q-7 2 0 2T7-8z", RED),
    shape("M-8-10H8v2.5H-8zM-6.5-4h13l-.8 2H-5.7z", GOLD),
    disc(0, 4, 1.8, GREEN),
)
_SWORD = inked(
    shape("M-1.6 4V-7L0-11l1.6 4V4z", STEEL),
    shape("M0-11l1.6 4V4H0z", BLUE),
    shape("M-.8 5H.8v4H-.8z", RED),
    shape("M-4 3Q0 4.5 4 3v1.6Q0 6.2-4 4.6z", GOLD),
    disc(0, 9.6, 1.2, GOLD),
)
_CLUB = inked(
    shape("M1.5 1q0-4 3.2-4.5Q5 0 1.5 1zM-1.2 4q-3 0-3.3-4 3 .5 3.3 4z", "#4caf50"),
    shape("M-1 10.5-2.4-3l-1-1.6.7-.4L-3-7q0-4 3-4t3 4L1 10.5z", "#b0703a"),
    shape("M-1.4 6.5h2.8l-.4 4h-2z", GREEN),
    line("M-1-8.5v3M1-5v3M-.4 0v3", BROWN),
)

SUITS = (
    Suit("oros", "#a86400", BLUE, 0, _COIN),
    Suit("copas", RED, GREEN, 1, _CUP),
    Suit("espadas", BLUE, RED, 2, _SWORD, slender=True),
    Suit("bastos", GREEN, RED, 3, _CLUB, slender=True),
)
RANK_NAMES = {
    1: "As", 2: "Dos", 3: "Tres", 4: "Cuatro", 5: "Cinco", 6: "Seis", 7: "Siete",
    10: "Sota", 11: "Caballo", 12: "Rey",
}  # fmt: skip
BACK = back("#8e1f2b", "M4 0q0 4 4 4-4 0-4 4 0-4-4-4 4 0 4-4z")

_CORNERS = [(-10, -26), (10, -26), (-10, 26), (10, 26)]
_ROWS = [(x, y) for y in (-19, 19) for x in (-13, 0, 13)]
# For each rank, the size of its pips and their places.
ROUND_PIPS = {
    1: (2.2, [(0, 0)]),
    2: (1.45, [(0, -19), (0, 19)]),
    3: (1.15, [(0, -27), (0, 0), (0, 27)]),
    4: (0.92, _CORNERS),
    5: (0.92, [*_CORNERS, (0, 0)]),
    6: (0.88, [*_CORNERS, (-10, 0), (10, 0)]),
    7: (0.8, [*((x, y) for y in (-31, 8, 30) for x in (-10, 10)), (0, -12)]),
}
SLENDER_PIPS = {
    1: (3.4, [(0, 0)]),
    2: (2.4, [(-12, 0), (12, 0)]),
    3: (1.9, [(-11, 14), (0, -18), (11, 14)]),
    4: (1.6, [(x, y) for y in (-20, 20) for x in (-9, 9)]),
    5: (1.5, [*((x, y) for y in (-22, 22) for x in (-12, 12)), (0, 0)]),
    6: (1.3, _ROWS),
    7: (1.2, [*((x, y) for y in (-27, 27) for x in (-12, 0, 12)), (0, 0)]),
}


def spanish40() -> list[Face]:
    return [_face(rank, suit) for suit in SUITS for rank in RANK_NAMES]


def _face(rank: int, suit: Suit) -> Face:
    figures = {10: _sota, 11: _caballo, 12: _rey}
    picture = figures[rank](suit) if rank in figures else _pips(rank, suit)
    corner = index(str(rank), suit.colour) + pip(-27, -24, 0.62 if suit.slender else 0.45)
    front = card(suit_mark(suit.drawing), both_ways(_half_frame(suit), corner), picture)
    name = f"{RANK_NAMES[rank]} de {suit.name}"
    return Face(front, BACK, {"rank": str(rank), "suit": suit.name, "name": name})


def _half_frame(suit: Suit) -> str:
    gap = 4
    stretch = (46 - gap * suit.breaks) / (suit.breaks + 1)
    top = f"m{gap} 0".join([f"h{stretch:g}"] * (suit.breaks + 1))
    return line(f"M-16-45{top}V12", suit.colour, 0.8)


def _pips(rank: int, suit: Suit) -> str:
    scale, places = (SLENDER_PIPS if suit.slender else ROUND_PIPS)[rank]
    return "".join(pip(x, y, scale) for x, y in places)


def _held(suit: Suit, x: int, y: int) -> str:
    """The suit's emblem, in a hand at this place."""
    emblem = pip(x, y - 11, 1.4) if suit.slender else pip(x, y - 9, 0.8)
    return emblem + inked(disc(x, y, 2, SKIN))


def _sota(suit: Suit) -> str:
    return inked(
        shape("M-10 10l1 25h4l2-25 2 25h4l2-25z", suit.trim),
        shape("M-9 34h4v4h-9zM-1 34h4l5 4h-9z", BROWN),
        shape("M4-16 11-9l6-4 2 4-9 6-7-5zM-10-16l-8 12 8 7 2-3-5-4 5-6z", suit.trim),
        shape("M-11-16q8-4 16 0L3 0l5 14h-22L-9 0z", suit.colour),
        shape("M-9-1H3v3H-9zM-13 11H7l1 3h-22z", GOLD),
        line("M-3-13v.1M-3-9v.1M-3-5v.1", GOLD, 1.6),
        moved(-3, -25, heads.page(suit.colour)),
    ) + _held(suit, 19, -12)


def _caballo(suit: Suit) -> str:
    horse = (
        "M-6 4Q-9-8-17-9l-1-4-2 5-7 11 3 3 6-4q1 6-1 12l-6 6 2 10 3-1-1-7 7-3 1 19h4l1-17h12"
        "l5 7-1 10h4l2-11-2-8q4-14-7-15z"
    )
    return inked(
        shape("M14 6q11-2 8 8l-1 8q-3-8-5-11z", INK),
        shape("M-18-10Q-6-12-3 4h-6z", INK),
        shape(horse, "#d9b48a"),
        line("M-21-4v.1", INK, 1.3),
        shape("M-5 4H10v11H-5z", GOLD),
        shape("M-1 2H8L2 11l1 9h-4l-2-10zM7-15l6 3 5-4 2 3-7 6-7-3z", suit.trim),
        shape("M-1 19h4v4h-7z", BROWN),
        shape("M-3-15q6-4 12 0L8 4H-2z", suit.colour),
        line("M-25 1Q-14 7-4-2M-2-1H8"),
        shape("M-2-15 2-11-4-1-7-3z", suit.trim),
        moved(3, -23, heads.page(suit.trim), scale=0.85),
    ) + _held(suit, 20, -15)


def _rey(suit: Suit) -> str:
    return inked(
        shape("M-9 34h5v4h-9zM-2 34h5l4 4h-9z", BROWN),
        shape("M-11-16H5l7 51h-30z", suit.trim),
        shape("M6-15l6 6 5-4 2 4-8 8-6-5z", suit.colour),
        shape("M-9-17q-8 2-9 14l-4 38h12zM3-17q5 1 6 14l6 38H4z", suit.colour),
        shape("M-10-17h3.5L-8 35h-4zM4-17H.5L2 35h4z", PAPER),
        line("M-8.5-8v1M-9 4v1M-9.5 16v1M-10 28v1M2.5-8v1M3 4v1M3.5 16v1M4 28v1", INK, 1),
        shape("M-7 2h8v3h-8zM-8 31H2v4H-8z", GOLD),
        moved(-3, -25, heads.king(suit.trim)),
    ) + _held(suit, 19, -12)
