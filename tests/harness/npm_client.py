"""npm's socket.io-client, in one long-lived Node process, behind the harness's interface."""

import itertools
import json
import subprocess
import threading
from dataclasses import asdict
from pathlib import Path
from typing import Any
from weakref import WeakValueDictionary

from tests.harness.clients import Address, Client
from tests.harness.programs import require_program
from tests.harness.waiting import PATIENCE


class NpmBridge:
    def __init__(self) -> None:
        self._clients: WeakValueDictionary[int, Client] = WeakValueDictionary()
        self._numbers = itertools.count()
        self._process = subprocess.Popen(
            [require_program("node"), Path(__file__).with_name("npm_bridge.js")],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
        )
        threading.Thread(target=self._deliver, daemon=True).start()

    def enrol(self, client: Client) -> int:
        number = next(self._numbers)
        self._clients[number] = client
        return number

    def send(self, command: str, client_number: int, **details: Any) -> None:
        line = json.dumps([command, client_number, details], allow_nan=False)
        self._process.stdin.write(line.encode() + b"\n")
        self._process.stdin.flush()

    def close(self) -> None:
        self._process.stdin.close()
        assert self._process.wait(PATIENCE) == 0

    def _deliver(self) -> None:
        with self._process.stdout as lines:
            for line in lines:
                client_number, name, args = json.loads(line)
                if client := self._clients.get(client_number):
                    client.record(name, *args)


class NpmClient(Client):
    def __init__(self, address: Address, bridge: NpmBridge) -> None:
        super().__init__(address)
        self._bridge = bridge
        self._number = bridge.enrol(self)

    def close(self) -> None:
        self._bridge.send("close", self._number)

    def _open(self) -> None:
        self._bridge.send("open", self._number, **asdict(self.address))

    def _emit(self, event: str, args: tuple[Any, ...], call_number: int | None) -> None:
        self._bridge.send("emit", self._number, event=event, args=args, number=call_number)

    def _emit_text(self, text: str, call_number: int) -> None:
        self._bridge.send("verbatim", self._number, text=text, number=call_number)
