"""The events that only a host may send."""

import threading
from dataclasses import replace

import orjson

from pixelsmash import saves
from pixelsmash.handlers.seat import Handlers, Seat
from pixelsmash.live import news
from pixelsmash.live.gallery import Gallery
from pixelsmash.live.news import Notice
from pixelsmash.rules.pixels import Painter
from pixelsmash.schemas import events
from pixelsmash.schemas.powers import ConfigureSchema, PlacardSchema, TargetSchema
from playhall.hall import Hall
from playhall.refusals import Code, Refusal
from playhall.schemas import load
from playhall.sockets.namespace import Answer


class Powers:
    """Each handler starts by refusing whoever lacks its power."""

    _configure_schema = ConfigureSchema()
    _placard_schema = PlacardSchema()
    _target_schema = TargetSchema()

    def __init__(self, hall: Hall, gallery: Gallery) -> None:
        """Rule the canvases of ``gallery``."""
        self._hall = hall
        self._gallery = gallery
        self._configuring = threading.Lock()
        self.handlers: Handlers = {
            "configure": self._configure,
            "reset-game": self._reset,
            "kick": self._kick,
            "rollback": self._rollback,
            "placard": self._placard,
            "remember": self._remember,
            "recall": self._recall,
        }

    def _configure(self, seat: Seat, payload: object) -> None:
        _require_host(seat)
        changes, easel = load(self._configure_schema, payload), seat.easel
        with self._configuring:
            before = easel.canvas.options
            physics = replace(before.physics, **changes.pop("physics", {}))
            options = replace(before, physics=physics, **changes).slowed_to_fit()
            stored = saves.room_options(options, easel.room.options["host"])
            self._hall.rooms.set_options(easel.room, stored)
            with easel.operation() as frame:
                easel.canvas.options = options
                frame.info_changed = True
                if options.physics != before.physics:
                    easel.restart_physics()
        self._gallery.wake_clock()

    def _reset(self, seat: Seat, payload: object) -> Answer:
        _require_host(seat)
        events.read_nothing(payload)
        easel = seat.easel
        seat.pixels.spend(easel.canvas.options.size / 10)
        with easel.operation() as frame:
            easel.canvas.reset()
            easel.gate.clear()
            frame.items.append(Notice("reset-game", {}, news.everyone))
            return {"seq": easel.canvas.board.seq}

    def _kick(self, seat: Seat, payload: object) -> None:
        target = self._target(seat, payload)
        viewer = seat.easel.company.viewers.get(target.sid)
        if viewer and viewer.host:
            raise Refusal(Code.FORBIDDEN, "A host cannot be kicked.")
        self._hall.usher.kick(seat.easel.room, target.player)

    def _rollback(self, seat: Seat, payload: object) -> Answer:
        target, easel = self._target(seat, payload), seat.easel
        seat.pixels.spend(events.MOST_WRITES)  # it reads the whole journal
        with easel.operation():
            restored = easel.canvas.roll_back(target.player)
            easel.unsaved = True
            return {"restored": restored, "seq": easel.canvas.board.seq}

    def _placard(self, seat: Seat, payload: object) -> None:
        _require_game_runner(seat)
        placard = None if payload is None else load(self._placard_schema, payload)
        with seat.easel.operation() as frame:
            seat.easel.canvas.placard = placard
            seat.easel.unsaved = frame.info_changed = True

    def _remember(self, seat: Seat, payload: object) -> None:
        _require_program(seat)
        memory, most = orjson.dumps(payload), self._hall.settings.limits.host_memory_bytes
        if len(memory) > most:
            raise Refusal(Code.TOO_LARGE, "Send at most {most} bytes at once.", most=most)
        with seat.easel.operation():
            seat.easel.canvas.memory = memory
            seat.easel.unsaved = True

    def _recall(self, seat: Seat, payload: object) -> Answer:
        _require_program(seat)
        events.read_nothing(payload)
        return {"memory": orjson.loads(seat.easel.canvas.memory)}

    def _target(self, seat: Seat, payload: object) -> Painter:
        _require_host(seat)
        sid = load(self._target_schema, payload)["sid"]
        with seat.easel.operation():
            painter = seat.easel.company.painter_of(sid)
        if painter is None:
            raise Refusal(Code.NOT_FOUND, "That player is not on this canvas any more.")
        return painter


def _require_host(seat: Seat) -> None:
    if not seat.viewer.host:
        raise Refusal(Code.FORBIDDEN, "Only a host may do this. Connect with the host token.")


def _require_game_runner(seat: Seat) -> None:
    """Whoever made a canvas with a mode has its token, and plays; so the token is not enough."""
    _require_host(seat)
    if seat.easel.canvas.options.mode and not seat.viewer.resident:
        raise Refusal(Code.FORBIDDEN, "A built-in game runs here. Make a canvas with no mode.")


def _require_program(seat: Seat) -> None:
    _require_game_runner(seat)
    if not seat.viewer.program:
        raise Refusal(Code.FORBIDDEN, "Only a host may do this. Connect with the host token.")
