"""Who holds a seat, and what becomes of it when a connection or the process ends."""

import pytest

from tests.harness.accounts import new_account
from tests.misterio.contract.players import (
    CARDS,
    Match,
    Player,
    affirmative,
    card_for,
    deal_until,
    start,
)

DOORS = ("hello", "npm-websocket")
MARK = {"card": "Ghost", "column": None, "mark": "maybe"}


def test_one_connection_plays_several_seats_and_gets_a_copy_for_each(player):
    first, cyd = player("Ada"), player("Cyd")
    first.create()
    ada, bob = (Player(first.client, name, marked=True) for name in ("Ada", "Bob"))
    ada.lobby = first.lobby
    bob.join(ada.lobby)
    assert ada.hear("new_player") == {"player_name": "Bob"}
    cyd.join(ada.lobby)
    for each in (ada, bob):
        assert each.hear("new_player") == {"player_name": "Cyd"}

    match = Match(ada, bob, cyd)
    for suspecter in match.players:
        match.walk_to_room(suspecter)
        match.answer(match.suspect())
        match.end_turn()
    bob.send("chat_match_send", message="Boo")
    assert match.all_hear("new_message") == {"author": "Bob", "message": "Boo"}
    ada.send("match_accuse", **match.envelope)

    assert match.all_hear("game_over") == {"winner": "Ada"}
    assert [copy["seat"] for copy in first.client.received("game_over")] == ["Ada", "Bob"]


def test_the_name_of_somebody_elses_seat_proves_nothing(player):
    ada, bob, stranger = player("Ada"), player("Bob"), player("Ada")
    match = start(ada, bob)
    stranger.lobby = ada.lobby

    for impostor in (bob, stranger):
        for action in ("match_get_hand", "match_roll_dice", "lobby_leave", "lobby_join"):
            assert impostor.refused(action, player_name="Ada")
        assert impostor.refused("match_use_witch", player_name="Ada", card_type="ROOM")
        assert impostor.refused("match_accuse", player_name="Ada", **match.envelope)

    match.advance()


@pytest.mark.parametrize("door", ["classic", "npm-websocket"])
def test_a_guest_who_drops_is_announced_and_answered_for(player, door):
    ada, bob, cyd = player("Ada"), player("Bob", door), player("Cyd")
    match = deal_until(lambda _: bob.hand & CARDS["monster"], ada, bob, cyd)
    match.walk_to_room(ada)
    question = match.suspect(monster=min(bob.hand & CARDS["monster"]))
    bob.hear("question")

    bob.client.close()

    match.players.remove(bob)
    deleted, response = ada.hear_in_any_order("player_deleted", "suspect_response")
    assert deleted == cyd.hear("player_deleted") == {"loser": "Bob", "next_turn": "Ada"}
    assert response["card"] in bob.hand & set(question.values())
    match.end_turn()
    cyd.send("lobby_leave")
    assert ada.hear("player_deleted") == {"loser": "Cyd", "next_turn": "Ada"}
    assert ada.hear("game_over") == {"winner": "Ada"}


@pytest.mark.parametrize("door", DOORS)
def test_a_reload_brings_back_the_hand_the_marks_and_the_question(any_server, player, door):
    account = new_account(any_server)
    ada, bob = player("Ada"), player("Bob", door, account)
    question = _open_question(ada, bob)

    bob.client.close()

    _answer_on_return(bob, player("Bob", door, account), question)
    assert ada.hear("suspect_response") == {"card": card_for(bob, question)}


@pytest.mark.parametrize("kind", ["eventlet", "flask"])
def test_so_does_a_restart_after_sigkill(start_server, player_on, kind):
    server = start_server(kind)
    tables = []
    for door in DOORS:
        seats = [(name, door, new_account(server)) for name in ("Ada", "Bob")]
        ada, bob = (player_on(server, *seat) for seat in seats)
        tables.append((seats, bob, _open_question(ada, bob)))

    server.kill()
    server.start()

    for seats, before, question in tables:
        ada, bob = (player_on(server, *seat) for seat in seats)
        _answer_on_return(before, bob, question)
        assert ada.client.take("suspect_response")["card"] == card_for(before, question)


def _open_question(ada, bob):
    """Bob has written in his notebook, and is being asked for a card that he holds."""
    match = deal_until(lambda _: bob.hand & CARDS["monster"], ada, bob)
    match.walk_to_room(ada)
    question = match.suspect(monster=min(bob.hand & CARDS["monster"]))
    assert bob.hear("question") == question
    bob.send("match_mark", **MARK)
    bob.view(lambda view: view["you"]["marks"])
    return question


def _answer_on_return(before, after, question):
    after.lobby = after.hear("joined_lobby")["lobby"]["name"]
    assert after.lobby == before.lobby
    match = after.hear("match_started")["match"]
    assert match["turn"] == "Ada"
    assert match["player_positions"][0] == {"pos_x": 3, "pos_y": 6, "player_name": "Ada"}
    assert after.hear("question") == question
    you = after.view()["you"]
    assert ({card["name"] for card in you["hand"]}, you["marks"]) == (before.hand, [MARK])
    assert after.get_hand() == you["hand"]
    after.send("match_question_res", **affirmative(question, card_for(before, question)))


def test_a_classic_client_does_not_hear_others_leave_a_finished_match(trio):
    ada, bob, cyd = trio
    finished = start(ada, bob)
    ada.send("match_accuse", **finished.envelope)
    finished.all_hear("game_over")
    start(ada, cyd, bob)

    bob.client.close()

    assert ada.hear("player_deleted") == {"loser": "Bob", "next_turn": "Ada"}
