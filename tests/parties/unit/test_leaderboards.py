"""Leaderboards and players' games, in a hall in memory."""

import secrets

import pytest

from playhall.limits import DAY
from playhall.rooms.model import Room
from playhall.rooms.results import Place, RoundResult, store_result
from playhall.turns import steps
from playhall.turns import store as matches
from playhall.turns.model import Result, Seat
from playhall.turns.outcomes import outcome_of
from tests.harness.people import Person

BOARD, OWN = "/api/leaderboards/tictactoe", "/api/accounts/me/results"


@pytest.fixture
def games():
    return ("examples.tictactoe", "hangman", "chat")


def begin(first, second, **options):
    room = first.request("POST", "/tictactoe/rooms", name=secrets.token_hex(), **options).json["id"]
    return room, [each.connect("/tictactoe", f"roomId={room}") for each in (first, second)]


def play(sockets, squares=(0, 3, 1, 4, 2)):
    for turn, square in enumerate(squares):
        assert sockets[turn % 2].call("place", {"square": square})["ok"]


def beat(winner, loser, **options):
    room, sockets = begin(winner, loser, **options)
    play(sockets)
    return room


def store(memory, *people, times=1, game="tictactoe", **more):
    """Results that nothing has announced, as a crash leaves them. The first person won."""
    places = [Place(each.id, at, is_winner=at == 1) for at, each in enumerate(people, start=1)]
    room = Room(secrets.token_hex(8), game, "", private=False, creator_id=None, options={})
    with memory.hall.server.database.transaction() as db:
        for number in range(1, times + 1):
            store_result(db, room, RoundResult(number, places, **more), memory.tasks.time())


def board(memory, path=BOARD):
    memory.http.get("/api/settings")  # the first request starts a server
    memory.tasks.advance()
    lines = memory.http.get(path).json["players"]
    return [(each["name"], each["rank"], each["wins"], each["games"]) for each in lines]


def test_a_kit_game_gets_a_board_and_a_rank_takes_three_games(memory, ada, bo, cy):
    assert memory.http.get("/api/leaderboards").json == {"boards": []}
    beat(ada, bo)
    beat(ada, bo)
    play(begin(ada, bo)[1], [0, 1, 2, 4, 3, 5, 7, 6, 8])
    beat(cy, ada)

    assert board(memory) == [("Ada", 1, 2, 4), ("Bo", 2, 0, 3), ("Cy", None, 1, 1)]
    assert memory.http.get("/api/leaderboards").json["boards"] == [
        {"game": "tictactoe", "mode": None, "title": "Tic-tac-toe"}
    ]
    assert bo.request("GET", BOARD).json["you"]["rank"] == 2
    assert cy.request("GET", OWN).json["ratings"][0]["gamesToRank"] == 2


def test_private_games_and_games_within_one_browser_do_not_count(memory, ada, bo, cy):
    beat(ada, bo, private=True)
    accounts = memory.hall.accounts
    accounts.link(accounts.get(cy.id), accounts.get(ada.id))
    beat(ada, cy)
    assert board(memory) == []
    assert ada.request("GET", OWN).json["total"] == 2


def test_guessers_who_win_together_make_no_board(memory, ada, bo):
    room = ada.request("POST", "/hangman/game/", name="A", playerCount=2, words=["a"]).json["id"]
    sockets = [each.connect("/hangman") for each in (ada, bo)]
    assert all(each.call("join", {"roomCode": room})["ok"] for each in sockets)
    memory.tasks.advance()
    assert any(each.call("make-guess", {"character": "a"})["ok"] for each in sockets)
    assert board(memory, "/api/leaderboards/hangman") == []
    assert bo.request("GET", OWN).json["results"][0]["won"]


def test_a_quitter_loses_even_if_somebody_takes_the_seat(memory, ada, bo, cy):
    room = memory.hall.rooms.get(begin(ada, cy)[0])
    match = memory.hall.turns.get("tictactoe").match_of(room)
    record = match.record
    record.departed = [Seat(1, "Bo", account_id=bo.id)]
    record.outcome = outcome_of(Result(winners=[0]), [*record.departed, *record.seats])
    with memory.hall.server.database.transaction() as db:
        matches.keep_result(db, room, match, memory.tasks.time())
    assert [line[0] for line in board(memory)] == ["Ada", "Cy", "Bo"]


@pytest.mark.parametrize(("method", "deed"), [("POST", "/leave"), ("DELETE", "")])
def test_leaving_or_deleting_the_room_is_a_loss(memory, ada, bo, method, deed):
    room, _ = begin(ada, bo)
    assert ada.request(method, f"/api/rooms/{room}{deed}").status_code == 204
    assert board(memory) == [("Bo", None, 1, 1), ("Ada", None, 0, 1)]


def test_kicking_the_only_opponent_is_a_loss(memory, ada, bo):
    room, _ = begin(ada, bo)
    assert ada.request("POST", f"/api/rooms/{room}/kick", accountId=bo.id).status_code == 204
    assert board(memory) == [("Bo", None, 1, 1), ("Ada", None, 0, 1)]


def test_kicking_an_opponent_who_is_away_wins_nothing(memory, ada, bo):
    room, (_, bos) = begin(ada, bo)
    bos.close()
    memory.tasks.advance()
    assert ada.request("POST", f"/api/rooms/{room}/kick", accountId=bo.id).status_code == 204
    assert board(memory) == []
    assert ada.request("GET", OWN).json["total"] == 1


def test_each_result_counts_once_across_crashes(memory, ada, bo):
    store(memory, ada, bo, times=250)
    for _ in range(2):
        memory.crash()
        assert board(memory) == [("Ada", 1, 250, 250), ("Bo", 2, 0, 250)]


def test_a_batch_that_another_process_counts_meanwhile_is_dropped(memory, ada, bo, monkeypatch):
    def overtaken(job):
        monkeypatch.undo()
        beat(bo, ada)
        memory.tasks.advance()
        return job()

    beat(ada, bo)
    monkeypatch.setattr(memory.tasks, "offload", overtaken)
    assert sorted(board(memory)) == [("Ada", None, 1, 2), ("Bo", None, 1, 2)]


def test_each_built_in_mode_has_a_board_and_a_programs_game_has_none(make_hall):
    memory = make_hall(games=("pixelsmash",))
    ada, bo = Person(memory, "Ada"), Person(memory, "Bo")
    store(memory, ada, bo, game="pixelsmash", mode="sketch")
    store(memory, bo, ada, game="pixelsmash", by_program=True)
    memory.crash()

    lines = board(memory, "/api/leaderboards/pixelsmash?mode=sketch")
    assert lines == [("Ada", None, 1, 1), ("Bo", None, 0, 1)]
    assert memory.http.get("/api/leaderboards/pixelsmash").status_code == 404
    exported = ada.request("GET", "/api/accounts/me/export").json["ratings"]
    assert [each["mode"] for each in exported] == ["sketch"]
    assert bo.request("GET", f"/api/accounts/{ada.id}/results").json["total"] == 1


def test_the_banned_and_the_erased_are_not_listed(memory, admin, ada, bo, cy):
    store(memory, ada, bo, cy, times=3)
    memory.crash()
    assert len(board(memory)) == 3
    admin.request("PATCH", f"/api/admin/accounts/{ada.id}", banned=True)
    store(memory, bo, cy)
    assert bo.request("DELETE", "/api/accounts/me").status_code in {200, 204}
    memory.crash()

    assert board(memory) == [("Cy", 1, 0, 3)]
    assert cy.request("GET", BOARD).json["you"]["rank"] == 1
    others = cy.request("GET", OWN).json["results"][-1]["others"]
    assert [each["name"] for each in others] == [f"#{ada.id}", None]
    for gone in (ada, bo):
        assert cy.request("GET", f"/api/accounts/{gone.id}/results").status_code == 404
    assert memory.hall.personal_data["ratings"].export(bo) == []


def test_turned_off_there_is_no_rating_anywhere_until_it_is_on_again(memory, admin, ada, bo):
    beat(ada, bo)
    admin.request("PATCH", "/api/admin/settings", leaderboards=False)
    beat(ada, bo)
    memory.tasks.advance()

    assert memory.http.get("/api/settings").json["leaderboards"] is False
    for path in (BOARD, "/api/leaderboards", "/leaderboards"):
        assert ada.request("GET", path).status_code == 404
    assert "rating" not in ada.request("GET", OWN).text
    assert ada.request("GET", "/api/accounts/me/export").json["ratings"] == []
    admin.request("PATCH", "/api/admin/settings", leaderboards=True)
    assert board(memory)[0] == ("Ada", None, 2, 2)


def test_a_game_that_is_not_offered_has_no_board(memory, admin, ada, bo):
    beat(ada, bo)
    assert board(memory)
    admin.request("PATCH", "/api/admin/settings", games=["hangman"])
    own = ada.request("GET", OWN).json
    assert (own["results"], own["ratings"]) == ([], [])
    assert memory.http.get("/api/leaderboards").json == {"boards": []}
    assert memory.http.get(BOARD).json["code"] == "NOT_OFFERED"


def test_others_see_no_private_game_no_hour_and_nothing_old(memory, ada, bo, cy):
    path = f"/api/accounts/{ada.id}/results"
    beat(ada, bo)
    memory.tasks.advance()
    before = cy.request("GET", path).json
    private = beat(ada, bo, private=True)

    assert cy.request("GET", path).json == before == memory.http.get(path).json
    assert [(each["at"], each["date"]) for each in before["results"]] == [(None, "2027-01-15")]
    own = ada.request("GET", path).json["results"][0]
    assert own["at"]
    assert own["replay"] == f"/tictactoe/{private}?replay=1&round=1"
    memory.restart(down_for=32 * DAY)
    assert [each.request("GET", path).json["total"] for each in (ada, cy)] == [2, 0]


def test_games_are_paged_and_a_replay_is_offered_while_it_is_kept(memory, ada, bo, monkeypatch):
    def replays(**query):
        answer = memory.http.get(f"/api/accounts/{ada.id}/results", query_string=query).json
        return [each["replay"] for each in answer["results"]]

    monkeypatch.setattr(steps, "KEPT_ROUNDS", 1)
    room, sockets = begin(ada, bo)
    for _ in range(2):
        play(sockets)
        assert sockets[0].call("rematch")["ok"]
        sockets.reverse()

    assert replays() == [f"/tictactoe/{room}?replay=1&round=2&watch=1", None]
    assert replays(perPage=1, page=2) == [None]
    memory.hall.rooms.delete(memory.hall.rooms.get(room))
    assert replays() == [None, None]
