"""The turn runner, with Hangman as its game."""

import json
from dataclasses import replace

import pytest
from sqlalchemy.exc import OperationalError

from playhall.turns import record, steps, store
from tests.hangman.unit.tables import guess, join, last, new_game, play, state, told
from tests.harness.chatting import EVENTS, heard
from tests.harness.people import Person
from tests.harness.refusals import event_refusal


def seconds_left(client):
    milliseconds = last(client, "time-left")["milliseconds"]
    return milliseconds and round(milliseconds / 1000)


def away(client):
    return [player["away"] for player in last(client, "roster")["players"]]


def test_a_move_that_cannot_be_committed_is_refused_and_nobody_hears_of_it(memory, monkeypatch):
    room = new_game(memory)
    first, second = join(memory, room), join(memory, room)
    before = state(memory, room), len(second.events)

    def disk_full(*_):
        raise OperationalError("INSERT", None, OSError("disk full"))

    with monkeypatch.context() as patch:
        patch.setattr(steps, "keep", disk_full)
        assert event_refusal(guess(first, "a")) == "UNAVAILABLE"
    assert (state(memory, room), len(second.events)) == before
    assert guess(first, "a")["ok"]


def test_a_departure_that_cannot_be_saved_is_made_up_for(memory, monkeypatch):
    room = new_game(memory, turnSeconds=0)
    first, second = join(memory, room), join(memory, room)
    with monkeypatch.context() as patch:
        patch.setattr(store, "save", lambda *_, **__: 1 / 0)
        first.close()
    memory.tasks.advance(6)
    assert last(second, "player-guessing") == {"id": 1}


def test_two_tabs_are_one_player_who_is_away_only_when_both_have_closed(memory, ada, bo):
    room = new_game(memory)
    tabs, other = [join(memory, room, ada), join(memory, room, ada)], join(memory, room, bo)
    assert [last(tab, "accepted") for tab in tabs] == [{"name": "Ada", "id": 0}] * 2
    guess(tabs[1], "a")
    assert last(tabs[0], "word-status") == {"wordState": " A A A"}
    tabs[0].close()
    assert away(other) == [False, False]
    tabs[1].close()
    assert away(other) == [True, False]


def test_a_player_who_is_away_is_waited_for_once_and_then_skipped_until_they_return(memory, ada):
    room = new_game(memory, turnSeconds=0)
    here, gone = join(memory, room), join(memory, room, ada)
    gone.close()
    guess(here, "x")
    assert seconds_left(here) == 20
    memory.tasks.advance(20.1)
    play([here], "bay")
    assert here.received("turn-missed") == [{"id": 1}] * 4
    assert last(here, "player-guessing") == {"id": 0}

    join(memory, room, ada).close()
    guess(here, "z")
    assert (last(here, "player-guessing"), seconds_left(here)) == ({"id": 1}, 20)


def test_a_game_in_which_only_an_absent_player_can_move_waits_each_time(memory, ada):
    room = new_game(memory, setter=True, turnSeconds=0)
    setter, gone = join(memory, room), join(memory, room, ada)
    setter.call("set-word", {"word": "ox"})
    gone.close()
    for missed in (1, 2, 3):
        memory.tasks.advance(20.1)
        assert len(setter.received("turn-missed")) == missed


def test_a_turn_times_out_and_each_gets_the_whole_time(memory):
    room = new_game(memory, turnSeconds=10)
    first, second = join(memory, room), join(memory, room)
    memory.tasks.advance(9)
    guess(first, "a")
    since = len(first.events)
    memory.tasks.advance(9)
    assert seconds_left(join(memory, room, event="watch")) == 1
    memory.tasks.advance(1.1)
    assert told(first, since) == ["turn-missed", "player-guessing"]
    assert (last(second, "player-guessing"), seconds_left(second)) == ({"id": 0}, 10)


def test_with_no_timer_only_an_absent_player_is_passed_over(memory, ada, bo):
    room = new_game(memory, turnSeconds=0)
    first, second = join(memory, room, ada), join(memory, room, bo)
    memory.tasks.advance(500)
    first.close()
    memory.tasks.advance(19)
    first = join(memory, room, ada)
    memory.tasks.advance(500)
    assert (last(second, "player-guessing"), seconds_left(second)) == ({"id": 0}, None)

    first.close()
    assert seconds_left(second) == 20
    memory.tasks.advance(20.1)
    assert last(second, "player-guessing") == {"id": 1}


def test_a_reload_does_not_win_time_while_others_wait(memory, ada, bo):
    room = new_game(memory)
    first, _second = join(memory, room, ada), join(memory, room, bo)
    memory.tasks.advance(10)
    first.close()
    memory.tasks.advance(5)
    assert seconds_left(join(memory, room, ada)) == 15


@pytest.mark.parametrize(("how", "left"), [("restart", 18), ("crash", 30)])
def test_a_restart_keeps_seats_and_guesses_and_gives_back_the_time(memory, ada, bo, how, left):
    room = new_game(memory)
    play([join(memory, room, ada), join(memory, room, bo)], "axn")
    memory.tasks.advance(12)
    getattr(memory, how)(down_for=3600)

    first = join(memory, room, ada)
    assert last(first, "synchronise")["guessedCharacters"] == ["A", "X", "N"]
    assert seconds_left(first) == min(left, 20)
    second = join(memory, "friday", bo)
    assert (last(second, "accepted")["id"], seconds_left(second)) == (1, left)
    assert guess(second, "b")["ok"]


def test_a_crash_ends_the_seats_of_guests(memory, ada):
    lobby, playing = new_game(memory, name="Lobby"), new_game(memory, name="Playing")
    abandoned = new_game(memory, name="Abandoned", playerCount=1)
    for room in (lobby, playing, abandoned):
        join(memory, room)
    join(memory, playing, ada)
    memory.crash()

    assert state(memory, lobby)["players"] == []
    assert state(memory, abandoned)["phase"] == "OVER"
    assert guess(join(memory, playing, ada), "a")["ok"]


def test_computer_players_take_their_turns_but_not_behind_a_players_back(memory, ada):
    room = new_game(memory, playerCount=3, bots=2, words=["jukebox quiz"])
    player = join(memory, room, ada)
    guess(player, "z")
    player.close()
    memory.tasks.advance(100)
    assert state(memory, room)["guesses"] == 1
    player = join(memory, room, ada)
    memory.tasks.advance(2)
    assert (state(memory, room)["guesses"], last(player, "player-guessing")) == (3, {"id": 2})


def test_a_computer_player_that_fails_loses_its_move_and_is_logged(memory, monkeypatch, caplog):
    monkeypatch.setattr("hangman.bots.words", lambda *_: 1 / 0)
    player = join(memory, new_game(memory, bots=1))
    guess(player, "a")
    memory.tasks.advance(1)
    assert "ZeroDivisionError" in caplog.text
    assert guess(player, "b")["ok"]


def test_only_the_creator_adds_and_removes_computer_players(memory, ada, bo):
    room = new_game(memory, ada, playerCount=4)
    creator, other = join(memory, room, ada), join(memory, room, bo)
    assert event_refusal(other.call("add-bot")) == "FORBIDDEN"
    creator.call("add-bot")
    assert event_refusal(creator.call("remove-bot", {"id": 1})) == "INVALID"
    assert creator.call("remove-bot", {"id": 2})["ok"]
    creator.call("add-bot"), creator.call("add-bot")
    assert state(memory, room)["phase"] == "PLAYING"
    assert event_refusal(creator.call("remove-bot", {"id": 2})) == "INVALID"


def test_an_account_is_told_of_its_turn_and_finds_it_in_its_rooms(memory, ada, bo):
    def is_my_turn(person):
        return person.request("GET", "/api/rooms/mine").json["rooms"][0]["yourTurn"]

    room, tab = new_game(memory), bo.chat(EVENTS)
    first, second = join(memory, room, ada), join(memory, room, bo)
    assert (is_my_turn(ada), is_my_turn(bo), heard(tab, EVENTS)) == (True, False, [])
    guess(first, "a")
    assert (is_my_turn(ada), is_my_turn(bo)) == (False, True)
    assert [(n["type"], n["room"]["path"]) for n in heard(tab, EVENTS)] == [
        ("your-turn", f"/hangman/{room}")
    ]
    play([second, first], "bn")
    assert (is_my_turn(ada), is_my_turn(bo)) == (False, False)


def test_leaving_ends_the_seat_in_every_tab_and_passes_the_room_on(memory, ada, bo):
    room = new_game(memory)
    tabs, heir = [join(memory, room, ada), join(memory, room, ada)], join(memory, room, bo)
    assert last(heir, "room")["creator"] == ada.id
    tabs[0].call("leave")
    assert [tab.received("kick") for tab in tabs] == [[{"message": "LEFT"}]] * 2
    assert (last(heir, "room")["creator"], last(heir, "player-guessing")) == (bo.id, {"id": 1})
    assert event_refusal(tabs[1].call("join", {"roomCode": room})) == "GAME_STARTED"
    assert ada.request("GET", "/api/rooms/mine").json["rooms"] == []


def test_a_kick_ends_the_seat_of_a_guest_or_of_an_absent_account(memory, ada, bo):
    room = new_game(memory, ada, playerCount=4)
    creator, guest = join(memory, room, ada), join(memory, room)
    join(memory, room, bo).close()
    for seat, status in ((1, 204), (2, 204), (2, 404), (0, 403)):
        assert ada.request("POST", f"/api/rooms/{room}/kick", seat=seat).status_code == status
    assert [player["name"] for player in last(creator, "roster")["players"]] == ["Ada"]
    assert guest.received("kick") == [{"message": "KICKED"}]
    assert event_refusal(bo.connect("/hangman").call("join", {"roomCode": room})) == "KICKED"


def test_a_spectator_cannot_play_even_with_a_seat_of_its_own(memory, ada):
    room = new_game(memory, playerCount=1)
    join(memory, room, ada)
    spectator = join(memory, room, ada, event="watch")
    assert told(spectator) == ["synchronise"]
    assert event_refusal(spectator.call("make-guess", {"character": "a"})) == "FORBIDDEN"
    assert event_refusal(join(memory, room, event="watch").call("rematch")) == "FORBIDDEN"
    spectator.call("leave")
    assert len(state(memory, room)["players"]) == 1


def test_a_new_name_reaches_the_table(memory, ada):
    room = new_game(memory)
    join(memory, room, ada)
    ada.request("PATCH", "/api/accounts/me", name="A&B<3")
    assert state(memory, room)["players"] == [{"id": 0, "name": "A&B<3"}]


def test_a_rematch_keeps_the_seats_and_lets_the_next_person_start(memory, ada, bo):
    room = new_game(memory)
    first, second = join(memory, room, ada), join(memory, room, bo)
    assert event_refusal(first.call("rematch")) == "INVALID"
    play([first, second], "ban")
    first.close()
    first = join(memory, room, ada)
    assert told(first) == ["accepted", "synchronise", "game-complete", "word"]
    since = len(second.events)
    first.call("rematch")
    assert told(second, since) == ["accepted", "synchronise", "game-started", "player-guessing"]
    assert (last(second, "player-guessing"), state(memory, "Friday")["round"]) == ({"id": 1}, 2)


def test_a_replay_has_what_that_viewer_saw_and_then_the_reveal(memory, ada, bo):
    room = new_game(memory, setter=True)
    setter, guesser = join(memory, room, ada), join(memory, room, bo)
    setter.call("set-word", {"word": "ox"})
    play([guesser], "oax")
    guesser.call("rematch")
    guesser.call("set-word", {"word": "next"})
    memory.crash()

    path = f"/api/rooms/{room}/replay"
    as_setter, as_guesser = ada.request("GET", path).json, bo.request("GET", path).json
    assert [step["view"]["word"] for step in as_setter["steps"]] == ["OX"] * 4
    assert [step["view"]["word"] for step in as_guesser["steps"]] == [None, None, None, "OX"]
    assert "OX" not in repr(as_guesser["steps"][:-1])
    assert memory.http.get(path).json["steps"] == as_guesser["steps"]
    assert (as_guesser["rounds"], as_guesser["seat"]) == ([1], 1)
    assert bo.request("GET", f"{path}?round=2").status_code == 404
    assert memory.http.get(f"/api/rooms/{ada.new_canvas()}/replay").status_code == 404


def test_only_the_latest_rounds_are_kept(memory):
    room = new_game(memory, playerCount=1, words=["a"])
    player = join(memory, room)
    for _ in range(102):
        guess(player, "a")
        player.call("rematch")
    assert memory.http.get(f"/api/rooms/{room}/replay").json["rounds"] == list(range(3, 103))


def test_rooms_expire_by_their_phase_but_not_while_in_use(make_hall):
    lifetimes = {"idle_room_seconds": 100, "replay_seconds": 300, "idle_canvas_seconds": 500}
    memory = make_hall(limits=lifetimes)
    ada = Person(memory)
    idle, used = new_game(memory, name="Idle"), new_game(memory, name="Used")
    over, canvas = new_game(memory, playerCount=1, words=["a"]), ada.new_canvas()
    painter = ada.visit(canvas)
    painter.call("set-pixel", {"x": 0, "y": 0, "state": {"color": 1}})
    painter.close()
    finisher, sitter = join(memory, over), join(memory, used, ada)
    guess(finisher, "a")
    finisher.close()

    def kept_after(seconds):
        memory.tasks.advance(seconds)
        return [room for room in (idle, used, over, canvas) if memory.hall.rooms.get(room)]

    assert kept_after(90) == [idle, used, over, canvas]
    assert kept_after(100) == [used, over, canvas]
    sitter.close()
    assert kept_after(90) == [used, over, canvas]
    assert kept_after(100) == [canvas]
    assert kept_after(200) == []
    assert [listed["name"] for listed in memory.http.get("/game/").json] == ["Welcome"]
    assert memory.hall.turns["hangman"]._service.live.all() == []


def test_a_long_outage_expires_nothing_before_players_can_return(memory, ada):
    room = new_game(memory)
    join(memory, room, ada)
    memory.crash(down_for=30 * 24 * 3600)
    memory.http.get("/healthz")
    memory.tasks.advance(600)
    assert last(join(memory, room, ada), "accepted")["id"] == 0


def test_finished_games_do_not_count_against_an_accounts_rooms(make_hall):
    memory = make_hall(limits={"rooms_per_account": 1})
    ada = Person(memory)
    player = join(memory, new_game(memory, ada, playerCount=1, words=["a"]), ada)
    assert ada.request("POST", "/game/").status_code == 429
    guess(player, "a")
    assert ada.request("POST", "/game/").status_code == 201


def test_one_corrupt_room_does_not_stop_the_others(memory, ada):
    broken, sound = new_game(memory, name="Broken"), new_game(memory, playerCount=1)
    join(memory, broken, ada), join(memory, sound, ada)
    with memory.hall.server.database.writing() as session:
        store.save(session.connection(), broken, b"{", attended=True)
    memory.crash()
    assert guess(join(memory, sound, ada), "a")["ok"]
    assert event_refusal(ada.connect("/hangman").call("join", {"roomCode": broken})) == "DAMAGED"


def test_an_older_state_is_upgraded_and_a_newer_one_refused(memory):
    game = memory.hall.turns["hangman"].game
    with memory.hall.server.database.reading() as session:
        saved = store.load(session, new_game(memory))
    assert json.loads(saved)["game_version"] == 1

    newer = replace(game, version=2, upgrade=lambda version, old: old | {"size": 10 + version})
    upgraded = record.decode(newer, saved)
    assert upgraded.state.size == 11
    with pytest.raises(ValueError, match="newer Playhall"):
        record.decode(game, record.encode(newer, upgraded))


def test_an_account_that_joins_a_guests_game_does_not_become_its_creator(memory, ada):
    room = new_game(memory, playerCount=3)
    guest, _ = join(memory, room), join(memory, room, ada)
    assert last(guest, "room")["creator"] is None
    assert guest.call("add-bot")["ok"]
