"""The heads of the court, for every deck. The origin is between the eyes; the chin is at 8."""

from cardtable.decks.cardstock import BROWN, GOLD, INK, PAPER, RED, SKIN, disc, line, shape

_FACE = shape("M-5.5-5v6Q-5 8 0 8T5.5 1v-6z", SKIN)
_FEATURES = line("M-4-1.7q1.5-1 2.8 0M4-1.7q-1.5-1-2.8 0M0 0l-.8 2.8H.4") + line(
    "M-2.5 0v.2M2.5 0v.2", INK, 1.3
)
_LIPS = line("M-1.5 4.8q1.5 1.2 3 0", RED, 0.9)


def king(colour: str) -> str:
    return "".join([
        shape("M-6-5Q-9 2-9 7q4 3 9 0 5 3 9 0Q9 2 6-5z", "#ddd"),
        _FACE,
        shape("M-5.5 2Q-6 10 0 14 6 10 5.5 2 4 5 0 3.6-4 5-5.5 2z", PAPER),
        line("M-4 6q3 .5 4-2 1 2.5 4 2M0 8v3M-2.2 8l.5 2M2.2 8l-.5 2"),
        _FEATURES,
        shape("M-5-7q-2-6 5-6t5 6z", colour),
        shape("M-6.5-4-9-13l5.5 4L0-15l3.5 6L9-13 6.5-4z", GOLD),
        disc(0, -7, 1.3, colour),
    ])  # fmt: skip


def queen(colour: str, hair: str) -> str:
    return "".join([
        shape("M0-8C-11-8-7 3-10 9q-1 5 5 5H5q6 0 5-5C7 3 11-8 0-8z", hair),
        shape("M-2 6v3l-3 2q5 7 10 0L2 9V6z", SKIN),
        _FACE,
        shape("M0-6Q-2-2-6.5-1-7-7 0-7t6.5 6Q2-2 0-6z", hair),
        _FEATURES,
        _LIPS,
        shape("M-5.5-5.5-7.5-12q3.5 4 4-1Q-2-9 0-14q2 5 3.5 1 .5 5 4 1l-2 6.5z", GOLD),
        disc(0, -8, 1.1, colour),
    ])  # fmt: skip


def page(colour: str, hair: str = BROWN) -> str:
    return "".join([
        shape("M-6-5Q-9 1-8 6q3 2 8 0 5 2 8 0Q9 1 6-5z", hair),
        _FACE,
        _FEATURES,
        _LIPS,
        shape("M1-8Q2-16 12-14 9-8 1-8z", PAPER),
        shape("M-6-4q-7-4 1-7 6-2 12 2 3 3-1 5z", colour),
        shape("M-6.5-5.5h13v2h-13z", GOLD),
    ])  # fmt: skip


def jester(colour: str, other: str) -> str:
    bells = [(-15, -5), (15, -5), (5, -21)]
    return "".join([
        _FACE,
        _FEATURES,
        shape("M-3 4h6Q0 8.5-3 4z", RED),
        shape("M-4-5Q-6-18 5-21 1-14 4-5z", GOLD),
        shape("M0-4Q-8-22-15-6q6-5 9 3z", colour),
        shape("M0-4Q8-22 15-6q-6-5-9 3z", other),
        *(disc(x, y, 1.6, GOLD) for x, y in bells),
    ])  # fmt: skip
