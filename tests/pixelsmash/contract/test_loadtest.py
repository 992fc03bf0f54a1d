"""`playhall loadtest`, as an operator runs it, against servers on loopback."""

import re
import socket
import ssl
import subprocess
import sys
from contextlib import contextmanager, suppress
from functools import partial
from select import select
from socketserver import BaseRequestHandler, ThreadingTCPServer
from threading import Thread

import pytest
from click.testing import CliRunner

from pixelsmash.loadtest.command import loadtest as command
from tests.harness.programs import require_program
from tests.harness.servers import free_port
from tests.pixelsmash.browser.proxy import sub_path_proxy

SMALL = ["--viewers", "8", "--writers", "3", "--rate", "10", "--seconds", "1", "--size", "16"]


@pytest.fixture
def loadtest(start_host):
    return partial(start_host, program=[sys.executable, "-m", "playhall", "loadtest"])


def summary(run):
    return dict(re.findall(r"^(\w+(?: \w+)?)  +(.*)$", run.output, re.MULTILINE))


def canvas_status(run, server):
    canvas_id = run.printed(r"/pixelsmash/(\S+)\?watch=1\n")[1]
    return server.request("GET", f"/game/{canvas_id}").status_code


@contextmanager
def tls_proxy(server, folder):
    """Gives an https address on a sub-path, and the certificate to trust."""
    certificate, key = folder / "certificate.pem", folder / "key.pem"
    request = "req -x509 -newkey rsa:2048 -nodes -subj /CN=test -addext subjectAltName=IP:127.0.0.1"
    openssl = [require_program("openssl"), *request.split(), "-out", certificate, "-keyout", key]
    subprocess.run(openssl, check=True, capture_output=True)
    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    tls.load_cert_chain(certificate, key)

    class Relay(BaseRequestHandler):
        def handle(self):
            with (
                suppress(OSError),
                tls.wrap_socket(self.request, server_side=True) as client,
                socket.create_connection(("127.0.0.1", server.port)) as upstream,
            ):
                method, found, rest = client.recv(65_536).partition(b" /games/")
                upstream.sendall(method + b" /" + rest)
                while found:
                    source = select([client, upstream], [], [])[0][0]
                    found = source.recv(65_536)
                    (upstream if source is client else client).sendall(found)

    with ThreadingTCPServer(("127.0.0.1", 0), Relay) as proxy:
        proxy.daemon_threads = True
        Thread(target=proxy.serve_forever, args=[0.02], daemon=True).start()
        try:
            yield f"https://127.0.0.1:{proxy.server_address[1]}/games/", certificate
        finally:
            proxy.shutdown()


def test_a_small_crowd_ends_with_the_right_board_and_leaves_no_canvas(any_server, loadtest):
    run = loadtest(any_server.url, *SMALL)

    assert run.exit_status() == 0, run.output
    rows = summary(run)
    assert rows["Connected"] == "8 of 8"
    assert rows["Writes"] == "30 accepted of 30"
    assert rows["Right board"] == "8 of 8 viewers"
    assert re.fullmatch(r"p50 [\d,]+ ms, p99 [\d,]+ ms", rows["Latency"])
    assert rows.keys() >= {"Refused", "Frames", "Received", "Generator", "Painting"}
    assert canvas_status(run, any_server) == 404


def test_https_on_a_sub_path_works_once_its_certificate_is_trusted(
    server, loadtest, tmp_path, monkeypatch
):
    with tls_proxy(server, tmp_path) as (url, certificate):
        wary = loadtest(url, *SMALL)
        monkeypatch.setenv("SSL_CERT_FILE", str(certificate))
        trusting = loadtest(url, *SMALL)

        assert trusting.exit_status() == 0, trusting.output
        assert wary.exit_status() == 1
    assert re.fullmatch(r"Error: Cannot reach .*certificate.*\n", wary.output)
    assert canvas_status(trusting, server) == 404


def test_ctrl_c_deletes_the_canvas_which_was_never_listed(server, loadtest):
    run = loadtest(server.url, "--viewers", "3", "--seconds", "60")
    run.printed("Painting")
    assert canvas_status(run, server) == 200
    assert "Load test" not in server.request("GET", "/game/").text

    run.interrupt()

    assert run.exit_status() == 130
    assert run.output.endswith("Stopped.\n")
    assert canvas_status(run, server) == 404


def test_refusals_are_counted_by_code_and_fail_the_test(start_server, loadtest):
    server = start_server(env={"PLAYHALL_LIMIT_EVENTS_PER_SECOND": "1"})

    run = loadtest(server.url, "--viewers", "2", "--rate", "100", "--seconds", "1")

    assert run.exit_status() == 1
    assert re.fullmatch(r"RATE_LIMITED \d+", summary(run)["Writes refused"])
    assert summary(run)["Right board"] == "2 of 2 viewers"


def test_a_server_that_dies_still_gets_its_summary(start_server, loadtest):
    server = start_server()
    run = loadtest(server.url, "--viewers", "3", "--seconds", "60")
    run.printed("Painting")

    server.kill()

    assert run.exit_status() == 1
    assert summary(run)["Dropped"] == "CONNECTION_LOST 3"
    assert "curl -X DELETE" in run.output.splitlines()[-1]


def test_a_proxy_that_drops_websockets_is_named(server, loadtest):
    with sub_path_proxy(server.url, "/games") as url:
        run = loadtest(url, *SMALL)
        assert run.exit_status() == 1
    assert "No WebSocket opens" in run.output
    assert "HTTP_404" in run.output


def test_a_wrong_address_gets_one_line(server, loadtest):
    complaints = {
        f"http://127.0.0.1:{free_port()}": "Cannot reach",
        f"{server.url}/elsewhere": "not a Playhall server's root",
        f"127.0.0.1:{server.port}": "not a server's address",
        "http://127.0.0.1:port": "not a server's address",
    }
    for url, complaint in complaints.items():
        run = loadtest(url, *SMALL)
        assert run.exit_status() == 1
        assert re.fullmatch(f"Error: .*{complaint}.*\n", run.output)


@pytest.mark.parametrize(
    "options",
    [
        "--viewers 5001",
        "--viewers 5000 --writers 1001",
        "--rate 101",
        "--seconds 301",
        "--size 2049",
        "--viewers 2 --writers 3",
        "--viewers 200 --writers 200 --rate 100",
    ],
)
def test_a_crowd_past_a_cap_is_refused(options):
    result = CliRunner().invoke(command, [f"http://127.0.0.1:{free_port()}", *options.split()])
    assert result.exit_code == 2


def test_there_is_no_default_address():
    assert "Missing argument 'URL'" in CliRunner().invoke(command).output
