"""What every deck is printed with. A card is 70 by 100, and is drawn from its centre."""

from collections.abc import Mapping
from dataclasses import dataclass

PAPER = "#fffdf7"
INK = "#20222c"
RED = "#c4202e"
BLUE = "#27519b"
GREEN = "#2e7d46"
GOLD = "#f0b72f"
SKIN = "#fbdcbc"
STEEL = "#c3d6e8"
BROWN = "#8a5226"
CREAM = "#fcf1d4"


@dataclass(frozen=True)
class Face:
    """One card of a deck: its two sides as SVG, and what a program may know of it."""

    front: str
    back: str
    attributes: Mapping[str, str]


def card(*parts: str) -> str:
    """A whole side: the parts on paper."""
    return (
        '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 70 100">'
        f'<rect x=".5" y=".5" width="69" height="99" rx="5" fill="{PAPER}" stroke="#aaa"/>'
        f'<g transform="translate(35 50)">{"".join(parts)}</g></svg>'
    )


def back(colour: str, tile: str) -> str:
    """A side covered in a tile of 8 by 8. It looks the same upside down if the tile does."""
    return card(
        '<pattern id="t" width="8" height="8" patternUnits="userSpaceOnUse">',
        shape("M0 0h8v8H0z", colour),
        f'<path d="{tile}" fill="#fff" opacity=".3"/></pattern>',
        '<rect x="-31" y="-46" width="62" height="92" rx="3" fill="url(#t)"/>',
        f'<path d="M0-22 15 0 0 22-15 0zM0-9 6 0 0 9-6 0z" fill="{colour}" stroke="{GOLD}"/>',
    )


def shape(path: str, fill: str) -> str:
    return f'<path d="{path}" fill="{fill}"/>'


def line(path: str, colour: str = INK, width: float = 0.5) -> str:
    return f'<path d="{path}" fill="none" stroke="{colour}" stroke-width="{width:g}"/>'


def disc(x: float, y: float, radius: float, fill: str) -> str:
    return f'<circle cx="{x:g}" cy="{y:g}" r="{radius:g}" fill="{fill}"/>'


def inked(*parts: str) -> str:
    """The parts, each with an outline."""
    pen = f'stroke="{INK}" stroke-width=".5" stroke-linejoin="round" stroke-linecap="round"'
    return f"<g {pen}>{''.join(parts)}</g>"


def moved(x: float, y: float, *parts: str, scale: float = 1) -> str:
    return f'<g transform="translate({x:g} {y:g}) scale({scale:g})">{"".join(parts)}</g>'


def both_ways(*parts: str) -> str:
    """The parts, and a copy upside down. A side has room for one such pair."""
    return f'<g id="h">{"".join(parts)}</g><use href="#h" transform="rotate(180)"/>'


def suit_mark(drawing: str) -> str:
    """Defines what `pip` prints."""
    return f'<defs><g id="s">{drawing}</g></defs>'


def pip(x: float, y: float, scale: float, turn: float = 0) -> str:
    turned = f" rotate({turn:g})" if turn else ""
    return f'<use href="#s" transform="translate({x:g} {y:g}) scale({scale:g}){turned}"/>'


def index(rank: str, colour: str) -> str:
    """The rank in the corner, narrow enough to show in a fan whatever the reader's font."""
    squeeze = ' textLength="14" lengthAdjust="spacingAndGlyphs"' if len(rank) > 1 else ""
    return (
        '<text x="-26" y="-33" font-family="Arial,Helvetica,sans-serif" font-size="16" '
        f'font-weight="700" text-anchor="middle" fill="{colour}"{squeeze}>{rank}</text>'
    )
