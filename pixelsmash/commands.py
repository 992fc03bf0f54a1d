"""``playhall host`` and ``playhall loadtest``."""

import inspect
import logging
import runpy
import shlex
import sys
from pathlib import Path

import click

from pixelsmash.loadtest.command import loadtest
from pixelsmash.modes import MODES
from pixelsmash.sdk import Host
from pixelsmash.sdk.remote import Canvas, HostError, Remote, create_canvas

_RUN_AS = "playhall_host"


@click.command()
@click.argument("what", metavar="NAME_OR_FILE.py")
@click.option("--url", default="http://127.0.0.1:5000", show_default=True, help="The server.")
@click.option("--canvas", "canvas_id", help="The id of a canvas to host, in place of a new one.")
@click.option("--token", envvar="PLAYHALL_HOST_TOKEN", show_envvar=True, help="Its host token.")
@click.option("--name", help="The new canvas's name.")
@click.option("--private", is_flag=True, help="Keep the new canvas out of the lists.")
def host(
    what: str, url: str, canvas_id: str | None, token: str | None, name: str | None, private: bool
) -> None:
    """Run a built-in game, or the Host class in a file, as a client of a server."""
    if canvas_id and not token:
        raise click.UsageError("--canvas needs that canvas's --token.")
    logging.basicConfig(format="%(message)s", level=logging.INFO)
    url = (url if "://" in url else f"http://{url}").rstrip("/")
    program = _find_class(what)()
    try:
        if canvas_id and token:
            canvas = Canvas(url, canvas_id, token)
        else:
            canvas = create_canvas(url, type(program), name=name or program.title, private=private)
            again = ["playhall", "host", what, "--url", url, "--canvas", canvas.id]
            click.echo(f"To host this canvas again: {shlex.join(again)} --token {canvas.token}")
        click.echo(f"Play at {url}/pixelsmash/{canvas.id}")
        Remote(program, canvas).run()
    except HostError as error:
        raise click.ClickException(str(error)) from None
    except KeyboardInterrupt:
        click.echo("Stopped.")


def _find_class(what: str) -> type[Host]:
    if what in MODES:
        return MODES[what]
    path = Path(what)
    if not path.is_file():
        raise click.UsageError(f"There is no file {what}. The built-in games: {', '.join(MODES)}.")
    sys.path.insert(0, str(path.resolve().parent))  # as `python FILE` does
    hosts = [
        found
        for found in runpy.run_path(what, run_name=_RUN_AS).values()
        if inspect.isclass(found) and issubclass(found, Host) and found.__module__ == _RUN_AS
    ]
    if not hosts:
        raise click.UsageError(f"{what} has no class that extends Host or Game of pixelsmash.sdk.")
    return hosts[-1]


COMMANDS = [host, loadtest]
