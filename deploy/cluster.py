"""``make cluster``: PostgreSQL, Redis, some servers and nginx on loopback, until Ctrl-C."""

import contextlib
import os
import signal
import sys
import tempfile
import time
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

import click

from deploy.programs import LOOPBACK, Service, ServiceError
from deploy.services import Nginx, Postgres, Redis

_ROOT = Path(__file__).resolve().parents[1]


class Playhall(Service):
    """One production server, from this checkout."""

    def __init__(self, folder: Path, settings: Mapping[str, str]) -> None:
        """``settings`` are added to this process's environment."""
        super().__init__(folder)
        self.url = f"http://{LOOPBACK}:{self.port}"
        self._settings = settings

    def _command(self) -> list[str]:
        return [sys.executable, "app.py", "--port", str(self.port)]

    def _options(self) -> dict[str, Any]:
        return {"cwd": _ROOT, "env": {**os.environ, **self._settings}}

    def _is_ready(self) -> bool:
        return self._ask(b"GET /healthz HTTP/1.0\r\n\r\n").startswith(b"HTTP/1.1 200")


@contextlib.contextmanager
def cluster(
    folder: Path, *, servers: int = 2, prefix: str = "", tls: bool = False, port: int | None = None
) -> Iterator[tuple[Nginx, list[Playhall]]]:
    """Start everything, and stop it in the opposite order."""
    postgres, redis = Postgres(folder / "postgres"), Redis(folder / "redis")
    settings = {
        "PLAYHALL_DATA_DIR": str(folder.resolve() / "data"),
        "PLAYHALL_DATABASE_URL": postgres.url,
        "PLAYHALL_REDIS_URL": redis.url,
        "PLAYHALL_TRUSTED_PROXIES": "1",
    }
    halls = [Playhall(folder / f"server-{n + 1}", settings) for n in range(servers)]
    nginx = Nginx(folder / "nginx", [h.port for h in halls], prefix=prefix, tls=tls, port=port)
    with contextlib.ExitStack() as stack:
        for service in (postgres, redis, *halls, nginx):
            stack.enter_context(service)
        yield nginx, halls


@click.command()
@click.option("--port", type=click.IntRange(1, 65535), help="nginx's.  [default: a free one]")
@click.option("--servers", default=2, show_default=True, type=click.IntRange(1, 32))
@click.option("--prefix", default="", help="A sub-path, such as /games.")
@click.option("--tls", is_flag=True, help="With a self-signed certificate.")
def main(port: int | None, servers: int, prefix: str, tls: bool) -> None:
    """Run a cluster on this machine. Its data is thrown away at the end."""
    endings = (signal.SIGINT, signal.SIGTERM, signal.SIGHUP)

    def end(*_: object) -> None:
        for number in endings:  # make passes Ctrl-C on, and a second one would cut the stop short
            signal.signal(number, signal.SIG_IGN)
        sys.exit(0)

    for number in endings:
        signal.signal(number, end)
    prefix = f"/{prefix.strip('/')}".rstrip("/")
    try:
        with (
            tempfile.TemporaryDirectory(prefix="playhall-cluster-") as folder,
            cluster(Path(folder), servers=servers, prefix=prefix, tls=tls, port=port) as started,
        ):
            nginx, halls = started
            click.echo(f"Playhall is open at {nginx.url}/")
            click.echo(f"Behind it: {', '.join(hall.url for hall in halls)}")
            click.echo(f"Logs are in {folder}. Ctrl-C ends everything, and deletes the data.")
            while True:
                time.sleep(3600)
    except ServiceError as error:
        raise click.ClickException(str(error)) from error


if __name__ == "__main__":
    main()
