"""What the production server says when it starts, or cannot."""

import re
import subprocess

import ifaddr
import pytest

from tests.harness.servers import COMMANDS, ROOT, free_port, plain_environment
from tests.harness.waiting import PATIENCE


def failed_start(tmp_path, port, **settings):
    """The one line that a server prints before it gives up."""
    result = subprocess.run(
        [*COMMANDS["eventlet"], "--port", str(port)],
        cwd=ROOT,
        env={**plain_environment(), "PLAYHALL_DATA_DIR": str(tmp_path), **settings},
        capture_output=True,
        text=True,
        timeout=PATIENCE,
        check=False,
    )
    assert result.returncode != 0
    lines = (result.stdout + result.stderr).splitlines()
    assert len(lines) == 1, lines
    return lines[0]


def test_the_address_is_printed(server):
    assert server.url in server.log


def test_a_port_in_use_is_a_one_line_error(server, tmp_path):
    line = failed_start(tmp_path, server.port)

    assert str(server.port) in line
    assert "in use" in line


@pytest.mark.parametrize(
    ("variable", "value"),
    [
        ("PLAYHALL_RATE_LIMITS", "sometimes"),
        ("PLAYHALL_LIMIT_QUEUED_BYTES", "lots"),
        ("PLAYHALL_DATABASE_URL", "not a url"),
        ("PLAYHALL_DATA_DIR", str(ROOT / "app.py")),
        ("PLAYHALL_GAMES", "pixelsmash,tiddlywinks"),
    ],
)
def test_a_wrong_setting_is_a_one_line_error_that_names_it(tmp_path, variable, value):
    assert variable in failed_start(tmp_path, free_port(), **{variable: value})


def test_listening_on_every_interface_prints_the_lan_address(start_server):
    addresses = [address for adapter in ifaddr.get_adapters() for address in adapter.ips]
    lan = {address.ip for address in addresses if address.is_IPv4 and address.ip[:4] != "127."}
    if not lan:
        pytest.skip("This machine is on no network")

    server = start_server(command=[*COMMANDS["eventlet"], "--host", "0.0.0.0"])

    assert set(re.findall(rf"http://([\d.]+):{server.port}", server.log)) == {"127.0.0.1", *lan}
