"""A host with rounds, scores and control pixels, which owns the whole board."""

import secrets
from collections.abc import Mapping
from typing import Any, ClassVar

from pixelsmash.sdk import shapes
from pixelsmash.sdk.host import Host
from pixelsmash.sdk.scores import Scores
from pixelsmash.sdk.values import Cell, Click, Pixel, Player
from playhall.phrases import Phrase
from playhall.sdk import restored_text, saved_text
from playhall.slices import sliced

NEW_ROUND, LAMP = (0, 0), (1, 0)
COMMANDS = shapes.rectangle(2, 0, 4, 1)
GO, FINISHED = 1, 2
_DEFAULT_COLORS = 16


class Game(Host):
    """Override ``on_round`` and ``on_click``, and call ``win``.

    A click is the same whether it came as a draft or landed on the board; one that landed is
    painted over first. Each round starts with a blank board, an empty ``memory`` and no timers.
    ``legend`` maps a colour to its ``"#rrggbb"``, or to that and a label.
    """

    legend: ClassVar[Mapping[int, str | tuple[str, str]]] = {}
    tool: ClassVar[str] = "click"
    pause_seconds: ClassVar[float] = 5

    def __init__(self) -> None:
        """The first round starts with ``on_start``."""
        super().__init__()
        self.round = 0
        self.finished = False
        self.status = ""
        self.scores = Scores()
        self._round_key = ""
        self._round_points: dict[str, int] = {}
        self._picture: dict[Cell, Pixel] = {}
        self._asking: set[str] = set()

    @classmethod
    def room_options(cls) -> dict[str, Any]:
        """With review on, so that no click shows before the game has judged it."""
        return {"review": True, **cls.options}

    @classmethod
    def least_colors(cls) -> int:
        """Enough for its legend, but never more than a canvas that is made for it has."""
        own = int(cls.room_options().get("colors", _DEFAULT_COLORS))
        return min(max(cls.legend, default=0) + 1, own)

    def auth(self) -> dict[str, Any]:
        """The canvas is its own, so what an earlier program judged there is judged no more."""
        return {"judges": []} | super().auth()

    @property
    def field(self) -> list[Cell]:
        """The cells that are played on: all but the top row."""
        return shapes.rectangle(0, 1, self.board.width, self.board.height - 1)

    def around(self, x: int, y: int, radius: int = 1) -> list[Cell]:
        """The cells of the field on a ring round (x, y). At radius 1, its neighbours."""
        return [cell for cell in shapes.ring(x, y, radius) if cell in self.board and cell[1] > 0]

    def on_round(self) -> None:
        """Set up a round."""

    def on_resume(self) -> None:
        """The host has restarted in mid-round, with ``memory`` and the board but no timers."""

    def on_click(self, click: Click) -> None:
        """A player has clicked on the field, while the round is on."""

    def on_command(self, click: Click, number: int) -> None:
        """A player has written to one of the four command pixels."""
        if number == 0:
            points = self.scores[click.player]
            self.say(Phrase("Your score is {points}.", points=points), to=click.player)
        elif number == 1 and self.rules:
            self.say(self.rules, to=click.player)

    def award(self, player: Player, points: int) -> None:
        """Give points, or take them."""
        self.scores.add(player, points)
        if player in self.scores and not self.finished:
            self._round_points[player.key] = self._round_points.get(player.key, 0) + int(points)

    def win(self, player: Player | None, points: int = 1) -> None:
        """End the round, with no winner if ``player`` is None. The next starts by itself."""
        if self.finished:
            return
        if player:
            self.award(player, points)
        self._report_round(player)
        self.finished = True
        if player:
            self.status = Phrase("{name} wins round {round}!", name=player.name, round=self.round)
        else:
            self.status = Phrase("Nobody wins round {round}.", round=self.round)
        self.say(self.status, winner=player)
        self.paint(*LAMP, FINISHED, status="finished")
        self.after(self.pause_seconds, self.new_round)

    def new_round(self) -> None:
        """Start the next round now."""
        self._round_key, self._round_points = secrets.token_hex(8), {}
        self.timers.cancel_all()
        self._asking.clear()
        self.round, self.finished, self.status, self.memory = self.round + 1, False, "", {}
        self.clear()
        self.on_round()
        self._draw_controls()

    # What a game does with a host's callbacks. Call ``super()`` if you override one.

    def on_start(self) -> None:
        """Start the first round, or go on with the one that was saved."""
        if not self.round or self.finished:
            self.new_round()
        else:
            self._picture = {cell: self.board[cell] for cell in sliced(self.board.marked())}
            self.on_resume()

    def on_resync(self) -> None:
        """Paint over whatever changed, or was lost, while the host was away."""
        for cell in self.board.marked().union(self._picture):
            if self.board[cell].color != self._drawn_at(cell).color:
                self.put(cell, self._drawn_at(cell))

    def on_join(self, player: Player) -> None:
        """Follow an account to its new socket."""
        if player in self.scores:
            self.scores.add(player)

    def on_erased(self, player: Player) -> None:
        """Its pixels stay, with no owner."""
        self._round_points.pop(player.key, None)
        self._picture = {at: pixel.without(player.id or 0) for at, pixel in self._picture.items()}

    def on_pixel(self, click: Click) -> None:
        """Take the pixel back, and judge it as a draft."""
        if not click.player.program:  # two games would paint over each other for ever
            self.put(click.cell, self._drawn_at(click.cell))
            self.on_draft(click)

    def on_draft(self, click: Click) -> None:
        """Tell the controls from the field."""
        if click.cell == NEW_ROUND and click.color == 1:
            self._ask_for_round(click.player)
        elif click.cell in COMMANDS:
            self.on_command(click, COMMANDS.index(click.cell))
        elif click.y > 0 and not self.finished:
            self.scores.add(click.player)
            self._round_points.setdefault(click.player.key, 0)
            self.on_click(click)

    def on_reset(self) -> None:
        """Start again from round 1, with no scores."""
        self.round, self.scores = 0, Scores()
        self._picture.clear()
        self.new_round()

    def put(self, cell: Cell, pixel: Pixel) -> None:
        """Also remember it as what belongs there."""
        self._picture[cell] = pixel
        super().put(cell, pixel)

    def placard(self) -> dict[str, Any]:
        """Built from the class's attributes and the scores."""
        texts = {"title": self.title, "rules": self.rules, "status": self.status}
        legend = [
            {"color": color, "rgb": key}
            if isinstance(key, str)
            else {"color": color, "rgb": key[0], "label": key[1]}
            for color, key in self.legend.items()
        ]
        return {name: text for name, text in texts.items() if text} | {
            "tool": self.tool,
            "legend": legend,
            "round": self.round,
            "scores": self.scores.best(),
            "controls": True,
        }

    def save(self) -> dict[str, Any]:
        """With the round, the scores and the status."""
        own = {"round": self.round, "finished": self.finished, "scores": self.scores.save()}
        own |= {"roundKey": self._round_key, "roundPoints": list(self._round_points.items())}
        return super().save() | own | {"status": saved_text(self.status)}

    def restore(self, saved: Mapping[str, Any]) -> None:
        """See ``Host``."""
        super().restore(saved)
        self.round, self.finished = saved["round"], saved["finished"]
        self.scores = Scores(saved["scores"])
        self.status = restored_text(saved["status"])
        self._round_key = saved.get("roundKey", "")
        self._round_points = dict(saved.get("roundPoints", ()))

    def _report_round(self, winner: Player | None) -> None:
        """Whoever has clicked or scored took part."""
        points = {self.scores.player(key): n for key, n in self._round_points.items()}
        winners = [winner] if winner and winner in self.scores else []
        if playing := {player: n for player, n in points.items() if player in self.scores}:
            self.report(playing, winners, key=self._round_key)

    def _drawn_at(self, cell: Cell) -> Pixel:
        return self._picture.get(cell, Pixel())

    def _draw_controls(self) -> None:
        self.paint_all([NEW_ROUND, *COMMANDS], 0)
        self.paint(*LAMP, GO, status="go")

    def _ask_for_round(self, player: Player) -> None:
        """One pupil must not be able to wipe a whole class's round."""
        is_new = player.key not in self._asking
        self._asking.add(player.key)
        here = {other.key for other in self.players.values() if not other.watching}
        votes, needed = len(self._asking & here), len(here) // 2 + 1
        if self.finished or player.host or votes >= needed:
            self.new_round()
        elif is_new:
            self.say(
                Phrase(
                    "{name} asks for a new round ({votes} of {needed}).",
                    name=player.name,
                    votes=votes,
                    needed=needed,
                )
            )
