"""The ``playhall`` command. Each command imports what it needs, so that eventlet can go first."""

import click


@click.group()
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
