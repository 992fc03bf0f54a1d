"""A player of a hall in memory: an account, with its requests and its sockets."""

import json

from tests.harness.accounts import bearer
from tests.harness.chatting import ERRORS, listen


class Person:
    def __init__(self, memory, name=None):
        self._memory = memory
        account = memory.account(name)
        self.id, self.uuid, self.name = account["id"], account["uuid"], account["name"]

    @property
    def mention(self):
        return json.dumps([{"accountId": self.id}])

    def request(self, method, path, **body):
        options = {"json": body} if body else {}
        return self._memory.http.open(path, method=method, headers=bearer(self.uuid), **options)

    def connect(self, namespace, query=""):
        return self._memory.connect(namespace, query, auth={"uuid": self.uuid})

    def chat(self, *destinations):
        return listen(self.connect("/chat"), ERRORS, *destinations)

    def new_canvas(self, **options):
        return self.request("POST", "/game/", width=4, **options).json["id"]

    def visit(self, canvas_id, query=""):
        return self.connect("/", f"gameId={canvas_id}&{query}")
