"""Adds Pixel Smash to a hall."""

from pixelsmash import pages, routes
from pixelsmash.live.gallery import GAME, Gallery
from pixelsmash.namespace import CanvasNamespace
from pixelsmash.rules.canvas import Options
from playhall.hall import Game, Hall
from playhall.storage.milestones import once


def register(hall: Hall) -> None:
    """Called for each package in ``PLAYHALL_GAMES``."""
    gallery = hall.app.extensions[GAME] = Gallery(hall)
    hall.add_game(
        Game(
            GAME,
            "Pixel Smash",
            "pixelsmash_pages.gallery",
            room_path="/pixelsmash/{id}",
            picture_path="/game/{id}.png?fit=128",
        )
    )
    hall.api.register_blueprint(routes.blueprint)
    hall.app.register_blueprint(pages.blueprint)
    CanvasNamespace(hall, gallery)
    hall.rooms.on_new_creator.append(gallery.follow_creator)
    hall.talk.echoes[GAME] = gallery.echo
    hall.on_close.append(gallery.close)
    once(
        hall.database, "pixelsmash.first-canvas", lambda: gallery.create("Welcome", Options(50, 30))
    )
