"""The pages under ``/pixelsmash/``."""

from flask import Blueprint, render_template

from pixelsmash.routes import current_gallery

blueprint = Blueprint("pixelsmash_pages", __name__, url_prefix="/pixelsmash")


@blueprint.get("/")
def gallery() -> str:
    """Every public canvas, and the form for a new one."""
    return render_template("pixelsmash/gallery.html")


@blueprint.get("/<canvas_id>")
def canvas(canvas_id: str) -> str:
    """One canvas. This address is its invite link."""
    room = current_gallery().room(canvas_id)
    return render_template("pixelsmash/canvas.html", canvas_id=room.id, canvas_name=room.name)
