"""Serves the page of a game with turns, and its files."""

from functools import partial
from pathlib import Path

import flask
from jinja2 import ChoiceLoader, FileSystemLoader

from playhall.assets.routes import add_folder
from playhall.hall import Hall
from playhall.kit.description import describe
from playhall.kit.served import ServedGame
from playhall.rooms.model import no_such_room


def page_routes(hall: Hall, served: ServedGame) -> flask.Blueprint:
    """One document makes, finds and plays a game's rooms: its own, or else the plain one."""
    name = served.game.name
    blueprint = flask.Blueprint(f"{name}_pages", __name__, url_prefix=f"/{name}")
    otherwise = "playhall/plain-game.html" if served.commands else "playhall/no-page.html"
    render = partial(flask.render_template, [f"{name}/app.html", otherwise], kit=describe(served))
    # A form's fields come in the order that they were declared, which `tojson` would sort.
    hall.app.jinja_env.policies["json.dumps_kwargs"] = {"sort_keys": False}

    @blueprint.get("/")
    def app() -> str:
        return render(room_id=None, room_name=None)

    @blueprint.get("/<room_id>")
    def room(room_id: str) -> str:
        found = hall.rooms.find(name, room_id)
        if found is None:
            raise no_such_room()
        return render(room_id=found.id, room_name=found.name)

    return blueprint


def add_assets(hall: Hall, name: str, folder: Path) -> None:
    """At the addresses that they would have, were they in Playhall's own two folders."""
    app = hall.app
    add_folder(app, name, folder / "static" / name)
    loaders = [app.jinja_env.loader, FileSystemLoader(folder / "templates")]
    app.jinja_env.loader = ChoiceLoader([loader for loader in loaders if loader])
