"""Chain Reaction: a cellular automaton, played out with timers."""

from collections import Counter
from functools import partial

from pixelsmash.sdk import Cell, Click, Game, Phrase, Timer, give_way

BURST = 4
WAVE_SECONDS = 0.12
LARGEST = (15, 10)
TRIES = 6

Charges = dict[Cell, int]


def beside(cell: Cell) -> list[Cell]:
    """The four neighbours."""
    x, y = cell
    return [(x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)]


def react(charges: Charges, click: Cell) -> list[Charges]:
    """The board after each wave that a click sets off. A cell that has burst is gone."""
    boards = [charges | {click: charges[click] + 1}]
    while bursting := {cell for cell, charge in boards[-1].items() if charge >= BURST}:
        give_way()
        sparks = Counter(other for cell in bursting for other in beside(cell))
        left = boards[-1].items()
        boards.append(
            {cell: charge + sparks[cell] for cell, charge in left if cell not in bursting}
        )
    return boards


def solutions(charges: Charges) -> set[Cell]:
    """The clicks that clear the board."""
    untried = {cell for cell, charge in charges.items() if charge == BURST - 1}
    found: set[Cell] = set()
    while untried:
        # Full cells that touch set each other off, so one try speaks for its whole clump.
        clump = [untried.pop()]
        for cell in clump:
            clump += untried.intersection(beside(cell))
            untried.difference_update(beside(cell))
        if not react(charges, clump[0])[-1]:
            found.update(clump)
    return found


class Puzzle(Game):
    """Find the one click that bursts every cell."""

    title = Phrase("Chain Reaction")
    rules = Phrase(
        "A click adds 1 to a cell. At 4 it bursts, and adds 1 to the four beside it. "
        "Find a click that bursts them all. Each miss lowers your prize."
    )
    seats = (1, 12)
    options = {"width": 15, "height": 11, "colors": 8}
    legend = {
        0: "#17142e",
        1: ("#7f9cf5", "1"),
        2: ("#35c6a0", "2"),
        3: ("#ff9f2e", "3"),
        BURST: ("#fff7d1", Phrase("Bursting")),
    }

    def __init__(self) -> None:
        """Nothing is playing yet."""
        super().__init__()
        self.playing: list[Timer] = []

    def on_round(self) -> None:
        """Of a few puzzles, take the one with the fewest solutions."""
        charges = min((self.grow() for _ in range(TRIES)), key=lambda tried: len(solutions(tried)))
        self.memory = {
            "charges": [[*cell, charge] for cell, charge in charges.items()],
            "misses": {},
        }
        self.draw(charges)

    def on_resume(self) -> None:
        """Put back whatever was in mid-burst."""
        self.draw(self.charges())

    def on_click(self, click: Click) -> None:
        """Judge a click at once, and then show why."""
        charges, misses, key = self.charges(), self.memory["misses"], click.player.key
        if click.cell not in charges:
            return
        boards = react(charges, click.cell)
        if boards[-1]:
            misses[key] = misses.get(key, 0) + 1
            self.status = Phrase(
                "{name} left {count} unburst.", name=click.player.name, count=len(boards[-1])
            )
            self.play([*boards, *[boards[-1]] * 5, charges])
        else:
            self.win(click.player, points=max(1, 5 - misses.get(key, 0)))
            self.play(boards)

    def grow(self) -> Charges:
        """Solvable by construction: each cell lacks just what the cells before it will give."""
        width, height = min(self.board.width, LARGEST[0]), min(self.board.height - 1, LARGEST[1])
        left, top = (self.board.width - width) // 2, (self.board.height + 1 - height) // 2
        free = {(left + x, top + y) for x in range(width) for y in range(height)}
        charges: Charges = {}
        edge = {self.random.choice(sorted(free)): 1}
        while edge and len(charges) < width * height * 0.8:
            give_way()
            # Cells that need several sparks are what stops a wrong chain.
            [cell] = self.random.choices(list(edge), [sparks**5 for sparks in edge.values()])
            charges[cell] = max(1, BURST - edge.pop(cell))
            free.remove(cell)
            edge |= {other: edge.get(other, 0) + 1 for other in beside(cell) if other in free}
        return dict(sorted(charges.items()))  # the order of growth would give the answer away

    def charges(self) -> Charges:
        """This round's puzzle."""
        return {(x, y): charge for x, y, charge in self.memory["charges"]}

    def play(self, boards: list[Charges]) -> None:
        """Show boards one after another, in place of any that are playing."""
        for timer in self.playing:
            timer.cancel()
        self.playing = [
            self.after(wave * WAVE_SECONDS, partial(self.draw, board))
            for wave, board in enumerate(boards)
        ]

    def draw(self, board: Charges) -> None:
        """Paint the cells that differ."""
        for cell in self.charges():
            if self.board[cell].color != (color := min(board.get(cell, 0), BURST)):
                self.paint(*cell, color)
