"""A party in games with turns: the kit's own, and those that others have written."""

from dataclasses import dataclass, field, replace

import pytest

from playhall.kit import NewRoom, add_turn_game
from playhall.parties import plays
from playhall.refusals import Code, Refusal
from playhall.schemas import WholeNumber
from playhall.turns.model import EVERYONE, Event, Joined, Phase, Status, TurnGame, Wait
from playhall.web import Blueprint
from tests.harness.parties import PartyOf
from tests.harness.people import Person


@pytest.fixture
def games():
    return ("hangman", "misterio", "chat", "examples.tictactoe")


@dataclass
class Circle:
    """Rules that keep the count: three to five, who start in the way of ``starts``."""

    starts: str
    seats: list[int] = field(default_factory=list)
    is_on: bool = False


@dataclass
class Go:
    pass


@dataclass
class Wave:
    pass


def apply(game, command, move):
    if isinstance(command, Joined):
        if len(game.seats) == 5 or (game.is_on and game.starts != "at three"):
            raise Refusal(Code.FORBIDDEN, "No seat.")
        game.seats.append(move.seat)
        game.is_on = {"at three": 3, "when full": 5}.get(game.starts, 9) <= len(game.seats)
    elif isinstance(command, Go) and game.starts == "by command":
        if len(game.seats) < 3 or move.seat != game.seats[0]:
            raise Refusal(Code.INVALID, "Not yet.")
        game.is_on = True
    yield Event(EVERYONE, type(command).__name__)


def status(game):
    if game.is_on:
        return Status(Phase.PLAYING, Wait("first", game.seats[0], 30))
    is_counting = game.starts == "after a countdown" and len(game.seats) >= 3
    return Status(Phase.WAITING, Wait("start", None, 5) if is_counting else None)


def add_circle(memory, starts, changes=None, **plugin):
    def begin(options, *_):
        return Circle(starts or options["starts"])

    game = TurnGame("circle", Circle, begin, apply, status, lambda *_: {})
    commands = {"wave": Wave, "go": Go}
    add_turn_game(memory.hall, replace(game, **changes or {}), "Circle", commands, **plugin)


def match_in(memory, room):
    stored = memory.hall.rooms.get(room["id"])
    return memory.hall.turns[stored.game].match_of(stored)


def refusal_of(party, game, **more):
    refused = party.leader.request("POST", f"{party.path}/play", game=game, **more)
    assert refused.status_code >= 400
    return refused.text


def enter(party, room, position):
    return party.by_id[room["accounts"][position]].connect("/tictactoe", f"roomId={room['id']}")


@pytest.mark.parametrize(
    ("starts", "has_bots", "people", "seats", "watchers", "phase"),
    [
        ("at three", False, 7, [4, 3], 0, "playing"),
        ("at three", True, 1, [3], 0, "playing"),
        ("when full", False, 7, [5], 2, "playing"),
        ("when full", True, 7, [5, 5], 0, "playing"),
        ("by command", False, 7, [4, 3], 0, "playing"),
        ("by command", True, 2, [3], 0, "playing"),
        ("after a countdown", True, 1, [3], 0, "waiting"),
        ("in a way of its own", False, 3, [3], 0, "waiting"),
    ],
)
def test_rules_that_keep_the_count_are_filled_and_started(
    memory, starts, has_bots, people, seats, watchers, phase
):
    add_circle(memory, starts, {"think": (lambda *_: Wave()) if has_bots else None})

    rooms = PartyOf(memory, people).play("circle")

    matches = [match_in(memory, room) for room in rooms]
    assert [len(match.record.seats) for match in matches] == seats
    assert {match.status.phase for match in matches} == {phase}
    assert sum(len(room["watchers"]) for room in rooms) == watchers


def test_too_few_for_a_game_with_no_computer_players_are_told_how_many_it_takes(memory):
    add_circle(memory, "by command")

    assert "It takes 3 players" in refusal_of(PartyOf(memory, 2), "circle")


def test_latecomers_get_the_seats_that_are_left_and_then_watch(memory):
    add_circle(memory, "at three")
    party = PartyOf(memory, 4)
    party.play("circle")

    seated, watching = party.add(), party.add()

    [room] = party.read()["rooms"]
    assert [seat.account_id for seat in match_in(memory, room).record.seats] == room["accounts"]
    assert (room["accounts"][-1], room["watchers"]) == (seated.id, [watching.id])


def test_a_game_with_no_status_is_free_play_in_the_leaders_rooms(memory):
    add_circle(memory, "never", {"status": None})
    party = PartyOf(memory, 6)

    rooms = party.play("circle")

    assert [len(room["accounts"]) for room in rooms] == [3, 3]
    assert {memory.hall.rooms.get(room["id"]).owner_id for room in rooms} == {party.leader.id}


def test_a_required_option_is_asked_for(memory):
    add_circle(memory, "at three", options={"size": WholeNumber(1, 9, required=True)})
    party = PartyOf(memory, 3)

    assert "size" in refusal_of(party, "circle")
    [room] = party.play("circle", options={"size": 4})
    assert memory.hall.rooms.get(room["id"]).options == {"size": 4}


@pytest.mark.parametrize(
    "plugin",
    [
        {"read_options": lambda given: NewRoom({"starts": given["how"]})},
        {"sample_options": [{"starts": "at three"}]},
    ],
)
def test_a_game_with_its_own_route_says_what_begin_gets(memory, plugin):
    add_circle(memory, None, routes=Blueprint("circle", __name__), **plugin)

    [room] = PartyOf(memory, 3).play("circle", options={"how": "at three"})

    assert match_in(memory, room).status.phase is Phase.PLAYING


def test_one_that_does_not_say_is_refused(memory):
    add_circle(memory, None, routes=Blueprint("circle", __name__))

    assert "only on its own page" in refusal_of(PartyOf(memory, 3), "circle")


@pytest.mark.parametrize(
    ("game", "options", "people", "seats"),
    [
        ("hangman", {}, 1, [(1, 0)]),
        ("hangman", {"setter": True}, 1, [(1, 1)]),
        ("hangman", {"setter": True, "playerCount": 2}, 3, [(2, 0), (1, 1)]),
        ("hangman", {"bots": 2, "playerCount": 4}, 4, [(2, 2), (2, 2)]),
        ("misterio", {}, 1, [(1, 1)]),
    ],
)
def test_small_groups_get_computer_players_and_a_person_to_begin(
    memory, game, options, people, seats
):
    matches = [
        match_in(memory, room) for room in PartyOf(memory, people).play(game, options=options)
    ]

    bots = [[bool(seat.bot) for seat in match.record.seats] for match in matches]
    assert [(each.count(False), each.count(True)) for each in bots] == seats
    assert {match.status.phase for match in matches} == {Phase.PLAYING}
    if options.get("setter"):
        assert not any(seat.bot for match in matches for seat in match.awaited)


def test_no_time_runs_until_the_last_page_has_loaded(memory):
    party = PartyOf(memory, 2)
    [room] = party.play("tictactoe", options={"seconds": 5})
    memory.tasks.advance(60)
    enter(party, room, 1)
    memory.tasks.advance(8)

    state = enter(party, room, 0).received("state")[-1]

    assert (state["awaited"], any(state["view"]["squares"])) == (0, False)
    assert state["millisecondsLeft"] == pytest.approx(5000, abs=5)


def test_one_who_never_comes_is_waited_for_once(memory):
    party = PartyOf(memory, 2)
    [room] = party.play("tictactoe", options={"seconds": 600})
    here = enter(party, room, 1)

    def marks():
        return sum(map(bool, here.received("state")[-1]["view"]["squares"]))

    memory.tasks.advance(29)
    assert marks() == 0
    memory.tasks.advance(2)
    assert marks() == 1
    free = here.received("state")[-1]["view"]["squares"].index("")
    assert here.call("place", {"square": free})["ok"]
    assert marks() == 3


def test_the_first_to_move_is_told_and_everyone_has_the_room_listed(memory):
    party = PartyOf(memory, 2)
    pages = {person.id: person.chat("/topic/me/events") for person in party.people}

    [room] = party.play("tictactoe")

    for account_id, is_first in zip(room["accounts"], [True, False], strict=True):
        notices = [each["body"]["type"] for each in pages[account_id].received("message")]
        mine = party.by_id[account_id].request("GET", "/api/rooms/mine").json["rooms"]
        assert notices.count("your-turn") == is_first
        assert [each["yourTurn"] for each in mine if each["id"] == room["id"]] == [is_first]


def test_a_replay_starts_with_the_empty_board(memory):
    party = PartyOf(memory, 2)
    [room] = party.play("tictactoe")
    sockets = [enter(party, room, position) for position in (0, 1)]
    for turn, square in enumerate([0, 3, 1, 4, 2]):
        assert sockets[turn % 2].call("place", {"square": square})["ok"]

    steps = party.leader.request("GET", f"/api/rooms/{room['id']}/replay").json["steps"]

    assert [sum(map(bool, step["view"]["squares"])) for step in steps] == [0, 1, 2, 3, 4, 5]


def while_rooms_are_made(monkeypatch, action):
    def drafts(*arguments):
        monkeypatch.undo()
        action()
        return plays._drafts(*arguments)

    monkeypatch.setattr(plays, "_drafts", drafts)


def test_whoever_comes_or_goes_while_the_rooms_are_made_is_followed(memory, monkeypatch):
    party = PartyOf(memory, 4)
    gone = party.people[1]

    def come_and_go():
        party.add()
        assert gone.request("DELETE", f"{party.path}/members/{gone.id}").status_code == 204

    while_rooms_are_made(monkeypatch, come_and_go)

    [room] = party.play("misterio")

    assert room["watchers"] == [party.people[-1].id]
    assert gone.id not in room["accounts"]
    assert [seat.account_id for seat in match_in(memory, room).record.seats] == room["accounts"]


def test_a_game_started_in_a_pause_waits_for_its_end(memory, admin):
    party = PartyOf(memory, 2)
    assert admin.request("PATCH", "/api/admin/settings", paused=True).status_code == 200
    [room] = party.play("tictactoe")
    socket = enter(party, room, 1)

    memory.tasks.advance(600)
    admin.request("PATCH", "/api/admin/settings", paused=False)
    memory.tasks.advance(29)

    assert not any(socket.received("state")[-1]["view"]["squares"])
    memory.tasks.advance(2)
    assert any(socket.received("state")[-1]["view"]["squares"])


def test_long_options_are_not_copied_into_more_rooms_than_one_write_can_take(memory, monkeypatch):
    monkeypatch.setattr("playhall.parties.plays._MOST_OPTIONS_BYTES", 600)
    party, words = PartyOf(memory, 4), [letter * 20 for letter in "abcdefghij"]

    assert "too long" in refusal_of(party, "hangman", options={"words": words, "playerCount": 1})
    assert party.play("hangman", options={"words": words})


def test_a_spectator_starts_no_clock(memory):
    [room] = PartyOf(memory, 2).play("tictactoe")
    screen = Person(memory).connect("/tictactoe", f"roomId={room['id']}&watch=1")

    memory.tasks.advance(600)

    assert not any(screen.received("state")[-1]["view"]["squares"])
