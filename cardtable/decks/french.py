"""The French-suited deck: clubs, diamonds, hearts and spades."""

from dataclasses import dataclass

from cardtable.decks import heads
from cardtable.decks.cardstock import (
    BLUE,
    BROWN,
    CREAM,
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
    robe: str
    trim: str
    hair: str
    outline: str  # 20 high, about its centre


_CLUB = "M-3-2A4.6 4.6 0 1 1 3-2 4.6 4.6 0 1 1 1 4Q1 8 3.5 10h-7Q-1 8-1 4A4.6 4.6 0 1 1-3-2z"
_DIAMOND = "M0-10Q3.5-4.5 8 0 3.5 4.5 0 10-3.5 4.5-8 0-3.5-4.5 0-10z"
_HEART = "M0 10C-3 4-9 1-9-4.5-9-10-1.5-11 0-5 1.5-11 9-10 9-4.5 9 1 3 4 0 10z"
_SPADE = (
    "M0-10C3-5 9-2 9 2.5 9 7 3 8 1 4 1 8 3.5 10 3.5 10h-7S-1 8-1 4C-3 8-9 7-9 2.5-9-2-3-5 0-10z"
)

SUITS = (
    Suit("clubs", INK, GREEN, RED, BROWN, _CLUB),
    Suit("diamonds", RED, "#d9622b", BLUE, BROWN, _DIAMOND),
    Suit("hearts", RED, RED, GREEN, "#e0a04a", _HEART),
    Suit("spades", INK, BLUE, RED, "#453838", _SPADE),
)
RANKS = ("A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K")
RANK_NAMES = {"A": "Ace", "J": "Jack", "Q": "Queen", "K": "King"}
BACK = back(BLUE, "M4 0l4 4-4 4-4-4z")


def _pairs(*rows: int) -> list[tuple[int, int]]:
    return [(x, y) for y in rows for x in (-12, 12)]


PIPS = {
    "2": [(0, -33), (0, 33)],
    "3": [(0, -33), (0, 0), (0, 33)],
    "4": _pairs(-33, 33),
    "5": [*_pairs(-33, 33), (0, 0)],
    "6": _pairs(-33, 0, 33),
    "7": [*_pairs(-33, 0, 33), (0, -17)],
    "8": [*_pairs(-33, 0, 33), (0, -17), (0, 17)],
    "9": [*_pairs(-33, -11, 11, 33), (0, 0)],
    "10": [*_pairs(-33, -11, 11, 33), (0, -22), (0, 22)],
}


def standard52() -> list[Face]:
    return [_face(rank, suit) for suit in SUITS for rank in RANKS]


def standard54() -> list[Face]:
    return [*standard52(), _joker("red", RED, GREEN), _joker("black", INK, BLUE)]


def _face(rank: str, suit: Suit) -> Face:
    corner = index(rank, suit.colour) + pip(-26, -25, 0.52)
    if rank == "A":
        picture = both_ways(corner) + _ace()
    elif rank in PIPS:
        picture = both_ways(corner) + _pips(rank)
    else:
        picture = _panel() + both_ways(_courtier(rank, suit), corner) + _medallion()
    name = f"{RANK_NAMES.get(rank, rank)} of {suit.name}"
    front = card(suit_mark(shape(suit.outline, suit.colour)), picture)
    return Face(front, BACK, {"rank": rank, "suit": suit.name, "name": name})


def _ace() -> str:
    return line("M0-32 23 0 0 32-23 0z", GOLD, 0.8) + pip(0, 0, 1.45)


def _pips(rank: str) -> str:
    return "".join(pip(x, y, 0.7, 180 if y > 0 else 0) for x, y in PIPS[rank])


def _panel() -> str:
    """Its corners give way to the indices."""
    outline = "M-17-44H29V15H17V44H-29V-15H-17z"
    return f'<path d="{outline}" fill="{CREAM}" stroke="{GOLD}" stroke-width=".8"/>'


def _medallion() -> str:
    return inked(disc(0, 0, 6, PAPER)) + pip(0, 0, 0.42)


def _courtier(rank: str, suit: Suit) -> str:
    """The upper half of a double-headed figure, with what it holds."""
    head, held = {
        "J": (heads.page(suit.robe, suit.hair), _halberd()),
        "Q": (heads.queen(suit.trim, suit.hair), _flower()),
        "K": (heads.king(suit.trim), _sword()),
    }[rank]
    return inked(
        shape("M-22 0q0-14 15-17H7Q22-14 22 0z", suit.robe),
        shape("M-8-17-5 0H5L8-17z", suit.trim),
        shape("M-12-15.5-8 0h4l-3-17zM12-15.5 8 0H4l3-17z", PAPER if rank == "K" else GOLD),
        line("M-9-13v1M-7-6v1M9-13v1M7-6v1", INK, 1),
        line("M-15-10l2 8M-18-6l1 4M15-10l-2 8", GOLD, 0.9),
        moved(0, -25, head, scale=1.15),
        moved(21, -8, held, disc(0, 0, 2.4, SKIN)),
    )


def _sword() -> str:
    return shape("M-1.7-4v-24L0-33l1.7 5v24z", STEEL) + shape("M-5-5H5v2H1v7h-2v-7h-4z", GOLD)


def _flower() -> str:
    petals = "M0-25c5-3 7 3 3 4.5 2 5-4 6-4 2.5-4 3-7-3-2.5-4-2-4 2.5-6 3.5-3z"
    return "".join([
        line("M0 3Q2-8 0-19", GREEN, 1),
        shape("M1-7q0-6 5-7 0 6-5 7zM1-10q-5 0-6-5 5 0 6 5z", GREEN),
        shape(petals, RED),
        disc(-0.3, -21.5, 1.4, GOLD),
    ])  # fmt: skip


def _halberd() -> str:
    blade = "M0-34l1.7 6H-1.7zM1-26q3 0 4-2 3 5 0 10-1-3-4-3zM-1-26l-4 2.5L-1-21z"
    return shape("M-.8-28H.8V5H-.8z", BROWN) + shape(blade, STEEL)


def _joker(suit: str, colour: str, other: str) -> Face:
    letters = "".join(f'<tspan x="-27" dy="9">{letter}</tspan>' for letter in "JOKER")
    corner = (
        '<text y="-47" font-family="Arial,Helvetica,sans-serif" font-size="10" font-weight="700" '
        f'text-anchor="middle" fill="{colour}">{letters}</text>'
    )
    bells = [(-12, 12), (-7, 18), (0, 20), (7, 18), (12, 12)]
    jester = inked(
        shape("M-4 6-12 12l7-.5L-7 18l5-4 2 6 2-6 5 4-2-6.5 7 .5L4 6z", colour),
        shape("M-2 7v7l2 6 2-6V7z", other),
        *(disc(x, y, 1.3, GOLD) for x, y in bells),
        heads.jester(colour, other),
    )
    front = card(disc(0, 0, 22, CREAM), both_ways(corner), moved(0, 1, jester, scale=1.3))
    return Face(front, BACK, {"rank": "Joker", "suit": suit, "name": f"{suit.title()} joker"})
