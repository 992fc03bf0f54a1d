"""What `make cluster` runs."""

import signal
import socket
import subprocess
import sys
from urllib.parse import urlsplit

import pytest
import requests

from deploy.programs import find_program
from deploy.services import MissingProgram, Nginx, Postgres, Redis
from tests.harness.servers import ROOT, plain_environment
from tests.harness.waiting import PATIENCE


@pytest.fixture
def _installed(tmp_path):
    Postgres(tmp_path), Redis(tmp_path), Nginx(tmp_path, [])


@pytest.mark.usefixtures("_installed")
def test_it_prints_an_address_that_works_and_ctrl_c_ends_everything():
    command = [sys.executable, "-m", "deploy.cluster"]
    options = {"cwd": ROOT, "env": plain_environment(), "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen(command, **options) as cluster:
        try:
            front = cluster.stdout.readline().split()[-1]
            servers = cluster.stdout.readline().replace(",", "").split()[2:]
            health = requests.get(f"{front}healthz", timeout=PATIENCE).json()
        finally:
            cluster.send_signal(signal.SIGINT)
            cluster.wait(60)

    assert health["checks"] == {"database": "ok", "redis": "ok"}
    assert (cluster.returncode, len(servers)) == (0, 2)
    for url in (front, *servers):
        with socket.socket() as probe:
            assert probe.connect_ex(("127.0.0.1", urlsplit(url).port)) != 0


def test_a_missing_program_is_named_with_its_package():
    with pytest.raises(MissingProgram, match=r"absent is not installed.* install its-package"):
        find_program("playhall-absent", "its-package")
