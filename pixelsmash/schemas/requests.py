"""The bodies and queries of the REST routes."""

from dataclasses import dataclass, replace
from typing import Any

from marshmallow import ValidationError, fields, post_load, pre_load

from pixelsmash.rules.canvas import Options
from pixelsmash.rules.physics import ENGINES, SHORTEST_INTERVAL, Physics, shortest_interval
from pixelsmash.views.palettes import PALETTES
from playhall.phrases import Phrase
from playhall.schemas import (
    ROOM_NAME_LENGTH,
    Choice,
    Flag,
    Schema,
    Text,
    WholeNumber,
    read_number,
)

LONGEST_SIDE = 2048
MOST_COLORS = 65_536
_DAY_MS = 86_400_000


class Probability(fields.Float):
    """A number from 0 to 1."""

    def _deserialize(self, value: object, *_: object, **__: object) -> float:
        number = read_number(value, as_text=True)
        if number is None or not 0 <= number <= 1:
            raise ValidationError(Phrase("This must be a number from 0 to 1."))
        return float(number)


class PhysicsSchema(Schema):
    """How the board changes by itself."""

    engine = Choice(ENGINES, load_default=Physics.engine)
    interval = WholeNumber(SHORTEST_INTERVAL, _DAY_MS, as_text=True, load_default=Physics.interval)
    probability = Probability(load_default=Physics.probability)

    @post_load
    def _build(self, data: dict[str, Any], **_: object) -> Physics:
        return Physics(**data)


@dataclass(frozen=True)
class NewCanvas:
    """What ``POST /game/`` asks for."""

    name: str
    private: bool
    options: Options


class NewCanvasSchema(Schema):
    """Every option may be left out."""

    name = Text(ROOM_NAME_LENGTH, load_default="Canvas")
    width = WholeNumber(1, LONGEST_SIDE, as_text=True)
    height = WholeNumber(1, LONGEST_SIDE, as_text=True)
    colors = WholeNumber(2, MOST_COLORS, as_text=True)
    physics = fields.Nested(PhysicsSchema)
    private = Flag(load_default=False)

    @pre_load
    def _turn_away_hangman(self, data: object, **_: object) -> object:
        if isinstance(data, dict) and "playerCount" in data:
            raise ValidationError(
                Phrase("This route makes canvases. For Hangman, use /hangman/game/."), "playerCount"
            )
        return data

    @post_load
    def _build(self, data: dict[str, Any], **_: object) -> NewCanvas:
        name, private = data.pop("name"), data.pop("private")
        if "width" in data:
            data.setdefault("height", data["width"])
        options = Options(**data)
        interval = max(options.physics.interval, shortest_interval(options.size))
        physics = replace(options.physics, interval=interval)
        return NewCanvas(name, private, replace(options, physics=physics))


class TimelapseSchema(Schema):
    """How to draw a picture."""

    scale = WholeNumber(1, 64, as_text=True, load_default=1)
    palette = Choice(PALETTES, load_default="studio")


class PictureSchema(TimelapseSchema):
    """``fit`` shrinks a larger board to that many pixels a side."""

    fit = WholeNumber(1, LONGEST_SIDE, as_text=True, load_default=LONGEST_SIDE)
