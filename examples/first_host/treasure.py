"""Dig for treasure. Run it with: playhall host treasure.py"""

import math

from pixelsmash.sdk import Click, Game

SAND, GOLD, HOT, WARM, COLD = 0, 3, 4, 5, 6


class Treasure(Game):
    title = "Treasure"
    rules = "Click to dig. Every hole tells everyone how near the gold is."
    options = {"width": 24, "height": 16, "colors": 8}
    legend = {
        SAND: "#e8d8a8",
        GOLD: ("#ffc400", "Gold"),
        HOT: ("#e5383b", "Within 3"),
        WARM: ("#f48c42", "Within 8"),
        COLD: ("#4a90d9", "Farther"),
    }

    def on_round(self) -> None:
        self.memory["gold"] = self.random.choice(self.field)

    def on_click(self, click: Click) -> None:
        distance = math.dist(click.cell, self.memory["gold"])
        color = GOLD if distance == 0 else HOT if distance <= 3 else WARM if distance <= 8 else COLD
        self.paint(click.x, click.y, color, owner=click.player)
        if color == GOLD:
            self.win(click.player)
