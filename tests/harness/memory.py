"""A whole hall in this process, on a clock that the test moves."""

import heapq
import itertools
import shutil
from dataclasses import replace

import pytest
from flask_socketio import SocketIOTestClient

from playhall.factory import create_app
from playhall.settings import BUILT_IN_GAMES, Settings
from playhall.sockets.packets import INCOMING, Incoming
from tests.harness.people import Person


class InlineWorker:
    is_alive = True

    def call(self, job, _seconds):
        return job()

    def close(self):
        pass


class ManualTasks:
    """Runs nothing until `advance` is called, and lets a job's exception fail the test."""

    def __init__(self, started_at=1_800_000_000.0):
        self._now = 1000.0
        self._epoch = started_at - self._now
        self._jobs = []
        self._order = itertools.count()

    def now(self):
        return self._now

    def time(self):
        return self._epoch + self._now

    def after(self, delay, job):
        heapq.heappush(self._jobs, (self._now + max(delay, 0), next(self._order), job))

    def loop(self, step):
        latest = [None]

        def book(delay):
            booking = latest[0] = object()
            if delay is not None:
                self.after(delay, lambda: booking is latest[0] and book(step()))

        return lambda: book(0)

    def offload(self, job):
        return job()

    def start_worker(self):
        return InlineWorker()

    def read_batch(self):
        pass

    def advance(self, seconds=0.0):
        until = self._now + seconds + 1e-6
        while self._jobs and self._jobs[0][0] <= until:
            at, _, job = heapq.heappop(self._jobs)
            self._now = max(self._now, at) + 1e-9
            job()
        self._now = max(self._now, until)


class MemoryClient:
    """Flask-SocketIO's test client, keeping every event as (name, arguments)."""

    def __init__(self, hall, namespace, **options):
        self._namespace = namespace
        self._client = hall.server.socketio.extension.test_client(hall.app, namespace, **options)
        self._events = []
        self._handlers = hall.server.socketio.extension.server.namespace_handlers
        self.sid = hall.server.socketio.extension.server.manager.sid_from_eio_sid(
            self.eio_sid, namespace
        )

    @property
    def eio_sid(self):
        return self._client.eio_sid

    @property
    def connected(self):
        return self._client.is_connected(self._namespace)

    @property
    def events(self):
        for event in self._client.queue:
            arguments = event["args"]
            self._events.append(
                (event["name"], [arguments] if event["name"] == "message" else arguments)
            )
        self._client.queue = []
        return self._events

    def received(self, name):
        return [arguments[-1] for event, arguments in self.events if event == name]

    def call(self, name, *arguments):
        return self._client.emit(name, *arguments, namespace=self._namespace, callback=True)

    def ask(self, name, payload=None):
        """For an event whose answer may come later: a list, which gets the answer when it does."""
        answers, event = [], Incoming(wants_answer=True, name=name, payload=payload)
        self._handlers[self._namespace].trigger_event(INCOMING, self.sid, event, answers.append)
        return answers

    def close(self):
        self._client.disconnect(self._namespace)


class MemoryHall:
    def __init__(self, settings):
        self._settings = settings
        self._start(ManualTasks())

    def _start(self, tasks):
        self.tasks = tasks
        self.app = create_app(self._settings, self.tasks)
        self.hall = self.app.extensions["playhall"]
        self.http = self.app.test_client(use_cookies=False)

    def connect(self, namespace="/", query="", auth=None, headers=None):
        return MemoryClient(self.hall, namespace, query_string=query, auth=auth, headers=headers)

    def account(self, name=None):
        return self.http.post("/api/accounts", json={"name": name}).json

    def restart(self, down_for=0, **settings):
        self._settings = replace(self._settings, **settings)
        self.hall.server.lifecycle.close()
        self._start(ManualTasks(self.tasks.time() + down_for))

    def crash(self, down_for=0):
        self.hall.server.lifecycle.release()
        self.restart(down_for)


def open_memory_hall(folder, limits=None, **settings):
    settings = {"rate_limits": False, **settings}
    return MemoryHall(Settings(folder, changed_limits=limits or {}, **settings))


@pytest.fixture(scope="session")
def migrated_folder(tmp_path_factory):
    """Empty databases, which are quicker to copy than to migrate."""
    folder = tmp_path_factory.mktemp("migrated")
    open_memory_hall(folder, games=()).hall.server.lifecycle.close()
    return folder


@pytest.fixture
def games():
    """What a hall serves. A game's unit tests override it, since each game slows every start."""
    return BUILT_IN_GAMES


@pytest.fixture
def make_hall(tmp_path, migrated_folder, games):
    halls = []

    def make(games=games, **options):
        folder = tmp_path / f"hall{len(halls)}"
        if not folder.exists():  # a test may bring an older database
            shutil.copytree(migrated_folder, folder)
        halls.append(open_memory_hall(folder, games=games, **options))
        return halls[-1]

    yield make
    for memory in halls:
        memory.hall.server.lifecycle.close()
    SocketIOTestClient.clients.clear()  # it would keep every hall in memory for good


@pytest.fixture
def memory(make_hall):
    return make_hall()


@pytest.fixture
def ada(memory):
    return Person(memory, "Ada")


@pytest.fixture
def bo(memory):
    return Person(memory, "Bo")


@pytest.fixture
def admin(memory):
    person = Person(memory, "Teacher")
    memory.hall.accounts.standings.change(memory.hall.accounts.get(person.id), admin=True)
    return person


@pytest.fixture
def cy(memory):
    return Person(memory, "Cy")
