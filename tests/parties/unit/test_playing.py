"""Sending a party into games, and the scores that come of it."""

import itertools

import pytest

from playhall.parties.groups import divide
from playhall.refusals import Refusal
from playhall.rooms.results import Place, RoundResult, scores_of
from tests.harness.parties import PartyOf


@pytest.fixture
def games():
    return ("pixelsmash", "hangman", "misterio", "chat", "examples.tictactoe")


def sizes(rooms):
    return [len(room["accounts"]) for room in rooms]


@pytest.mark.parametrize(
    ("people", "game", "options", "expected"),
    [
        (30, "misterio", {}, [6] * 5),
        (7, "misterio", {}, [4, 3]),
        (30, "hangman", {}, [15, 15]),
        (9, "hangman", {"playerCount": 4}, [3, 3, 3]),
        (5, "tictactoe", {}, [2, 2, 1]),
        (7, "misterio", {"bots": ["easy"] * 3}, [3, 2, 2]),
    ],
)
def test_rooms_are_evenly_filled_private_and_started(memory, people, game, options, expected):
    party = PartyOf(memory, people)

    rooms = party.play(game, options=options)

    assert sizes(rooms) == expected
    assert sorted(n for room in rooms for n in room["accounts"]) == sorted(party.by_id)
    for shown in rooms:
        room = memory.hall.rooms.get(shown["id"])
        seats = memory.hall.turns[game].look(room).seats
        assert (room.private, room.phase) == (True, "playing")
        assert [seat.account_id for seat in seats if not seat.bot] == shown["accounts"]
        assert len(seats) >= 2


def test_rooms_of_hangman_have_different_words_while_the_list_lasts(memory):
    words = ["ANT", "BEE", "CAT", "DOG", "EEL", "FOX", "GNU", "HEN"]

    rooms = PartyOf(memory, 8).play("hangman", options={"words": words, "playerCount": 1})

    hall = memory.hall
    states = [hall.turns["hangman"].record_of(hall.rooms.get(each["id"])).state for each in rooms]
    assert sorted(state.word for state in states) == words


def test_namesakes_are_all_seated_and_a_leader_may_sit_out(memory):
    party = PartyOf(memory, 4, name="Sam")

    [room] = party.play("misterio", leaderPlays=False)

    assert sorted(room["accounts"]) == sorted(party.by_id)[1:]


def test_every_division_seats_as_many_as_it_can_in_the_fewest_rooms():
    for count, fewest, most in itertools.product(range(1, 40), range(1, 6), range(1, 8)):
        if fewest > most:
            continue
        if count < fewest:
            with pytest.raises(Refusal):
                divide(range(count), fewest, most)
            continue
        groups = divide(range(count), fewest, most)
        playing = [len(players) for players, _ in groups]
        assert sorted(n for group in groups for part in group for n in part) == list(range(count))
        assert fewest <= min(playing) >= max(playing) - 1 < most
        assert sum(playing) == max(min(count, n * most) for n in range(count // fewest + 1))


def test_a_refused_game_makes_no_room_and_the_last_one_goes_on(memory):
    party = PartyOf(memory, 3)
    before = party.play("misterio")

    for body in ({"game": "chess"}, {"game": "hangman", "options": {"playerCount": 99}}):
        assert party.leader.request("POST", f"{party.path}/play", **body).status_code == 400
    assert party.people[1].request("POST", f"{party.path}/play", game="hangman").status_code == 403

    assert party.read()["rooms"] == before
    assert memory.hall.rooms.count_by_game()["misterio"] == 1


def test_each_member_is_told_its_own_page(memory):
    party = PartyOf(memory, 3)
    pages = [person.chat("/topic/me/events") for person in party.people]

    rooms = party.play("tictactoe")

    for person, page in zip(party.people, pages, strict=True):
        [notice] = (m["body"] for m in page.received("message") if m["body"]["type"] == "party")
        assert notice["path"] == next(r["path"] for r in rooms if person.id in r["accounts"])


def test_a_latecomer_watches_a_match_and_joins_a_canvas(memory):
    party = PartyOf(memory, 7)
    party.play("misterio")
    late = party.add()
    assert [room["watchers"] for room in party.read()["rooms"]] == [[], [late.id]]

    party.play("pixelsmash", options={"mode": "battleship"})
    later = party.add()

    assert later.id in party.read()["rooms"][0]["accounts"]


def test_whoever_is_removed_loses_the_seat_too(memory):
    party = PartyOf(memory, 3)
    [room], rude = party.play("misterio"), party.people[1]

    assert party.leader.request("DELETE", f"{party.path}/members/{rude.id}").status_code == 204

    seats = memory.hall.turns["misterio"].look(memory.hall.rooms.get(room["id"])).seats
    assert rude.id not in [seat.account_id for seat in seats] + party.read()["rooms"][0]["accounts"]


def test_scores_add_up_over_games_and_outlast_a_crash_and_the_rooms(memory):
    party = PartyOf(memory, 2)
    winners = []
    for _ in range(3):
        [room] = party.play("hangman", options={"words": ["a"]})
        assert not party.read()["play"]["over"]
        winners.append(party.guess(room, "a").id)
        assert party.read()["play"]["over"]
    memory.crash()
    memory.hall.rooms.delete(memory.hall.rooms.get(room["id"]))

    shown = party.read()

    assert {s["id"]: s["points"] for s in shown["scores"]} == {
        each: 100 * winners.count(each) for each in party.by_id
    }
    assert [s["place"] for s in shown["play"]["scores"]] == [1, 2]
    assert shown["play"]["scores"][0]["id"] == winners[-1]


def test_a_result_after_the_leader_has_ended_the_game_does_not_count(memory):
    party = PartyOf(memory, 2)
    [room] = party.play("hangman", options={"words": ["a"]})
    assert party.leader.request("DELETE", f"{party.path}/play").status_code == 204
    memory.tasks.advance(1)

    party.guess(room, "a")

    assert (party.read()["play"]["over"], party.read()["scores"]) == (True, [])


def test_an_unfinished_game_goes_once_two_more_have_started(memory):
    party = PartyOf(memory, 2)
    ids = [party.play(game)[0]["id"] for game in ("pixelsmash", "misterio", "hangman", "misterio")]

    memory.tasks.advance(2)

    assert [bool(memory.hall.rooms.get(each)) for each in ids] == [True, False, True, True]


@pytest.mark.parametrize(
    "places",
    [[1], [1, 2], [1, 1, 3], [1, 2, 2, 2, 2, 2], list(range(1, 24))],
)
def test_a_room_of_any_size_averages_fifty(places):
    result = RoundResult(1, [Place(None, place, is_winner=place == 1) for place in places])

    assert sum(scores_of(result)) == pytest.approx(50 * len(places))


def test_partners_are_not_rivals_and_losing_together_halves_the_score():
    pairs = [Place(None, 1 + n // 2, is_winner=n < 2, team=n // 2) for n in range(4)]

    assert scores_of(RoundResult(1, pairs)) == [100, 100, 0, 0]
    assert scores_of(RoundResult(1, [Place(None, 1), Place(None, 2)])) == [50, 0]


def test_a_full_party_cannot_be_seated_again_and_again(make_hall):
    memory = make_hall(rate_limits=True, limits={"party_members": 4})
    party = PartyOf(memory, 4)
    for _ in range(3):
        party.play("misterio")

    path = f"/api/parties/{party.id}/play"
    assert party.leader.request("POST", path, game="hangman").status_code == 429
    memory.tasks.advance(21)
    assert party.leader.request("POST", path, game="hangman").status_code == 201
