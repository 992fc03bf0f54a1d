"""The ``playhall`` command. Each command imports what it needs, so that eventlet can go first."""

import importlib
import importlib.util
import os

import click


class _Commands(click.Group):
    """Also has the ``COMMANDS`` of each game's ``commands`` module, imported only when needed."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return sorted({*super().list_commands(ctx), *_games_commands()})

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        return super().get_command(ctx, cmd_name) or _games_commands().get(cmd_name)


def _games_commands() -> dict[str, click.Command]:
    from playhall.settings import read_settings

    modules = [
        importlib.import_module(f"{package}.commands")
        for package in read_settings(os.environ).games
        if importlib.util.find_spec(package) and importlib.util.find_spec(f"{package}.commands")
    ]
    return {command.name: command for module in modules for command in module.COMMANDS}


@click.group(cls=_Commands)
@click.version_option(package_name="playhall")
def main() -> None:
    """A self-hosted multiplayer game server."""


@main.command()
@click.option("--host", default="127.0.0.1", show_default=True, help="0.0.0.0 opens it to the LAN.")
@click.option("--port", default=5000, show_default=True, type=click.IntRange(0, 65535))
def serve(host: str, port: int) -> None:
    """Start the server."""
    from playhall.serving import patching

    patching.patch_standard_library()

    from playhall.serving import production

    production.serve(host, port)
