"""HTTP requests give way to others, and whatever those do meanwhile, the rules still hold."""

import contextvars
import json
from contextlib import ExitStack
from dataclasses import dataclass
from urllib.parse import parse_qsl

import pytest
from hypothesis import example, given
from hypothesis import strategies as st
from sqlalchemy import column, func, literal, select, text
from werkzeug.test import EnvironBuilder

from playhall import slices
from playhall.accounts.tables import AccountRow
from playhall.admin import sanctions
from playhall.events import Events
from playhall.storage import background_reads
from playhall.web import forms
from tests.harness.people import Person

COUNTING = "WITH RECURSIVE c(n) AS (SELECT 1 UNION SELECT n + 1 FROM c LIMIT 5000) SELECT n FROM c"
NUMBERS = text(COUNTING).columns(column("n")).subquery()
LETTERS = str.maketrans("0123456789", "abcdefghij")


class EagerScheduler:
    """Every slice is over at once, and `meanwhile` is what another task then does."""

    def __init__(self):
        self.waits, self.meanwhile = 0, lambda: None
        self._is_waiting = False

    def give_way(self):
        if not self._is_waiting:
            self.waits += 1
            self._is_waiting = True
            contextvars.Context().run(self.meanwhile)
            self._is_waiting = False

    def at_wait(self, number, job):
        self.waits, self.meanwhile = 0, lambda: self.waits == number and job()

    def waits_in(self, job):
        self.waits = 0
        job()
        return self.waits

    def __getattr__(self, _name):
        return lambda *_: None


@pytest.fixture
def scheduler(monkeypatch):
    monkeypatch.setattr(slices, "_scheduler", eager := EagerScheduler())
    monkeypatch.setattr(background_reads, "_PATIENCE_SECONDS", 0)  # there is only one thread
    yield eager
    slices.set_background(None)


@pytest.fixture
def database(memory):
    return memory.hall.server.database


def count_to_thousands(database):
    with database.reading() as session:
        assert session.scalar(select(func.count()).select_from(NUMBERS)) == 5000


def test_a_long_query_gives_way_only_in_the_background(scheduler, database):
    assert scheduler.waits_in(lambda: count_to_thousands(database)) == 0
    slices.set_background("a request")
    assert scheduler.waits_in(lambda: count_to_thousands(database)) > 10


@pytest.mark.parametrize("kind", ["writing", "transaction"])
def test_nothing_gives_way_inside_a_transaction(scheduler, database, kind):
    slices.set_background("a request")
    with getattr(database, kind)():
        assert scheduler.waits_in(lambda: count_to_thousands(database)) == 0
        assert scheduler.waits_in(lambda: list(slices.sliced(range(1000)))) == 0
    assert scheduler.waits_in(slices.give_way_in_background) == 1


def test_no_event_is_overtaken_between_its_listeners(scheduler):
    @dataclass
    class Renamed:
        name: str

    events, heard = Events(), []
    events.listen(Renamed, lambda _: slices.give_way_in_background())
    events.listen(Renamed, lambda event: heard.append(event.name))
    scheduler.at_wait(1, lambda: events.publish(Renamed("second")))
    slices.set_background("a request")
    events.publish(Renamed("first"))
    slices.give_way_in_background()
    assert heard == ["first", "second"]


def test_a_write_is_seen_at_once_while_an_older_read_is_under_way(scheduler, memory, database):
    ada, seen = Person(memory, "Ada"), []

    def rename():
        ada.request("PATCH", "/api/accounts/me", name="Grace")
        seen.append(ada.request("GET", "/api/accounts/me").json["name"])

    scheduler.at_wait(5, rename)
    slices.set_background("a request")
    names = select(AccountRow.name).join(NUMBERS, literal(True))
    assert {name for (name,) in database.rows(names)} == {"Ada"}
    assert seen == ["Grace"]


def test_a_read_that_is_abandoned_leaves_no_old_snapshot_in_the_pool(scheduler, memory, database):
    ada = Person(memory, "Ada")
    slices.set_background("a request")
    rows = database.rows(select(AccountRow.name).join(NUMBERS, literal(True)))
    next(rows)
    rows.close()
    ada.request("PATCH", "/api/accounts/me", name="Grace")
    assert {ada.request("GET", "/api/accounts/me").json["name"] for _ in range(6)} == {"Grace"}


def test_one_kind_of_read_takes_one_place_and_few_hold_connections(scheduler, database):
    def is_sliced(kind):
        slices.set_background(kind)
        return scheduler.waits_in(lambda: count_to_thousands(database)) > 10

    with ExitStack() as stack:

        def begin(kind):
            task, reading = contextvars.Context(), database.reading()
            task.run(slices.set_background, kind)
            task.run(reading.__enter__)
            stack.callback(task.run, reading.__exit__, None, None, None)

        for _ in range(10):
            begin("a flood")
        assert is_sliced("another")
        for kind in "abc":
            begin(kind)
        assert not is_sliced("another")
    assert is_sliced("a flood")


@pytest.mark.parametrize(
    ("limit", "path", "body"),
    [
        ("rooms_per_account", "/hangman/game/", {"playerCount": 2}),
        ("rooms_per_account", "/game/", {"width": 4}),
        ("word_lists_per_account", "/hangman/wordlists/saved", {"words": ["cat"]}),
    ],
)
def test_a_limit_holds_wherever_a_second_request_cuts_in(scheduler, make_hall, limit, path, body):
    memory = make_hall(limits={limit: 1})

    def race(number):
        ada, made = Person(memory), []

        def make(name):
            answer = ada.request("POST", path, name=f"{name} {number}", **body)
            made.append(answer.json.get("code") if answer.status_code >= 400 else "made")

        scheduler.at_wait(number, lambda: make("Second"))
        make("First")
        scheduler.meanwhile = lambda: None
        return sorted(made)

    assert race(0) == ["made"]
    waits = scheduler.waits
    assert waits > 2
    for number in range(1, min(waits, 12)):
        assert race(number) == ["LIMIT_REACHED", "made"]


def test_a_pardon_that_cuts_into_a_ban_leaves_no_name_hidden(scheduler, memory):
    hall, ada = memory.hall, Person(memory, "Ada")
    account, room_id = hall.accounts.get(ada.id), ada.new_canvas(name="Mural")

    def restrict(banned):
        sanctions.restrict(hall, account, banned=banned)

    slices.set_background("a request")
    waits = scheduler.waits_in(lambda: restrict(True))
    assert hall.rooms.get(room_id).name != "Mural"
    for number in range(1, waits, 3):
        restrict(False)
        scheduler.at_wait(number, lambda: restrict(False))
        restrict(True)
        scheduler.meanwhile = lambda: None
        is_shown = not hall.accounts.standings.of(account).banned
        assert (hall.rooms.get(room_id).name == "Mural") == is_shown
        assert (hall.accounts.get(ada.id).name == "Ada") == is_shown


def test_a_request_leaves_the_background_when_it_ends(scheduler, memory):
    assert scheduler.waits_in(lambda: memory.http.get("/api/rooms")) > 0
    assert slices.background() is None


def test_a_long_answer_is_sent_whole_in_pieces(scheduler, memory):
    ada, words = Person(memory), ["z" * 30 + f"{n:04}".translate(LETTERS) for n in range(5000)]
    for name in "abc":
        ada.request("POST", "/hangman/wordlists/saved", name=name, words=words)
    answer = ada.request("GET", "/api/accounts/me/export")
    assert scheduler.waits_in(answer.get_data) > 2
    assert len(answer.data) == answer.content_length
    assert answer.text == json.dumps(answer.json, indent=2, ensure_ascii=False)


@given(st.lists(st.sampled_from(["a", "=", "&", "+", "%", "%41", "%C3", "%A9", "é"])).map("".join))
@example("a=" + "b%C3%A9" * 1000)
def test_a_form_is_read_as_the_standard_library_reads_it(body):
    environ = EnvironBuilder(method="POST", data=body, content_type=forms.URL_ENCODED).get_environ()
    expected = parse_qsl(body, keep_blank_values=True, errors="werkzeug.url_quote")
    assert sorted(forms.Request(environ).form.items(multi=True)) == sorted(expected)
