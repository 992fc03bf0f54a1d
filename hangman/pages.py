"""The single page, at two addresses."""

from flask import Blueprint, render_template

from hangman.routes import GAME
from playhall.hall import current_hall
from playhall.rooms.directory import no_such_room

blueprint = Blueprint("hangman_pages", __name__, url_prefix="/hangman")


@blueprint.get("/")
def app() -> str:
    """Where games are made and found."""
    return render_template("hangman/app.html", room_id=None, room_name=None)


@blueprint.get("/<room_id>")
def room(room_id: str) -> str:
    """The same page, which goes straight to one game."""
    found = current_hall().rooms.find(GAME, room_id)
    if found is None:
        raise no_such_room()
    return render_template("hangman/app.html", room_id=found.id, room_name=found.name)
