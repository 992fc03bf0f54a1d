"""What the actions do in a hall: their fields, their messages and who gets them."""

import pytest

from misterio.actions import PROTOCOL
from misterio.client import MisterioClient
from playhall.kit import Caller
from tests.harness.chatting import post
from tests.misterio.unit.mansion import ENVELOPE, HANDS, Mansion
from tests.playhall.unit.test_replays import by_changes

NO, WRONG = {"response": "negative"}, ENVELOPE._asdict() | {"room": "Garage"}


def showing(card):
    return {"response": "affirmative", "reply_card": card}


@pytest.fixture
def match(memory):
    return Mansion(memory).deal()


def test_a_suspicion_needs_the_room_and_comes_once(match):
    guess = {"monster": "ghost", "victim": "MAID", "room": "living"}
    assert match.refused(1, "match_suspect", **guess) == "It's not your turn"
    assert match.refused(0, "match_suspect", **guess) == "You must be in a room to suspect"
    match.deal(at=(3, 6))
    assert "Roll" in match.refused(0, "match_suspect", **guess)
    match.roll(0, 3)
    match.walk(0, (3, 6))
    assert "room that you are in" in match.refused(0, "match_suspect", **guess | {"room": "Cellar"})
    match.do(0, "match_suspect", **guess)
    for action in ("match_end_turn", "match_accuse", "match_suspect"):
        assert "question is open" in match.refused(0, action, **guess)
    match.do(1, "match_question_res", **showing("ghost"))
    assert "this turn's suspicion" in match.refused(0, "match_suspect", **guess)
    assert "cannot move" in match.refused(0, "match_move", pos_x=4, pos_y=6)


def test_answers_go_round_are_checked_and_reach_the_suspecter_alone(match):
    match.ask("Mummy", "Maid")
    assert match.last(1, "question")["reply_to"] == "Ann"
    assert "Nobody is asking" in match.refused(2, "match_question_res", **showing("Mummy"))
    for card in ("Mummy", "Ghost"):
        assert "that you hold" in match.refused(1, "match_question_res", **showing(card))
    match.do(1, "match_question_res", **NO, reply_card="")
    assert "must show" in match.refused(2, "match_question_res", **NO)
    match.do(2, "match_question_res", **showing("Maid"))

    assert [[r["card"] for r in c.received("suspect_response")] for c in match.clients] == [
        ["Maid"],
        [],
        [],
    ]
    assert [match.view(seat)["log"][0]["card"] for seat in range(3)] == ["Maid", None, "Maid"]


def test_the_witch_shows_one_card_once_at_any_time(match):
    match.stay(0)
    assert "do not hold" in match.refused(1, "match_use_witch", card_type="ROOM")
    match.do(0, "match_use_witch", card_type="victim")
    assert match.last(0, "mystery_card")["card"] == {"type": "VICTIM", "name": "Count"}
    assert "do not hold" in match.refused(0, "match_use_witch", card_type="ROOM")


def test_a_seat_that_ends_is_answered_for_even_in_mid_question(match):
    match.ask("Ghost", "Count")
    match.clients[1].close()
    assert match.last(0, "suspect_response")["card"] == "Ghost"
    assert match.last(2, "player_deleted") == {
        "action": "player_deleted",
        "loser": "Ben",
        "next_turn": "Ann",
    }
    match.do(0, "match_end_turn")
    match.stay(2)
    match.ask("Werewolf", "Count")
    assert match.last(0, "suspect_response")["card"] == "Werewolf"


def test_a_suspecter_who_leaves_takes_the_question_along(match):
    match.ask("Ghost", "Count")
    match.do(0, "lobby_leave")
    assert (match.view(1)["question"], match.view(1)["turn"]["seat"]) == (None, 1)


def test_a_lobby_passes_its_host_on_and_goes_with_its_last_person(memory, ada):
    lobby = Mansion(memory, people=[ada], start=False, bots=["easy"])
    assert "Only the host" in lobby.refused(1, "lobby_start_match")
    assert lobby.refused(1, "lobby_join", player_name="ANN") == "Duplicate player name"
    lobby.clients[0].close()
    memory.tasks.advance(21)
    assert memory.http.get("/get-lobbies").json["lobbies"][0]["host"] == "Ben"
    lobby.do(1, "lobby_leave")
    assert lobby.last(1, "player_left")["host"] == lobby.last(2, "player_left")["host"] == "Cat"
    lobby.do(2, "lobby_leave")
    ada.request("POST", f"/api/rooms/{lobby.id}/leave")
    assert memory.hall.rooms.get(lobby.id) is None


def test_a_rematch_returns_to_the_lobby_with_the_same_host_and_a_replay(memory, ada, bo):
    match = Mansion(memory, people=[ada, bo]).deal()
    match.ask("Ghost", "Count")
    match.do(1, "match_question_res", **showing("Ghost"))
    match.do(0, "match_accuse", **ENVELOPE._asdict())
    match.do(2, "match_rematch")
    match.do(0, "lobby_start_match")
    assert match.last(0, "match_started")["match"]["players"] == ["Ben", "Cat", "Ann"]

    path = f"/api/rooms/{match.id}/replay"
    own, public = ada.request("GET", path).json["steps"], memory.http.get(path).json["steps"]
    assert (own[-2]["view"]["log"][0]["card"], public[-2]["view"]["log"][0]["card"]) == (
        "Ghost",
        None,
    )
    assert [step["view"]["envelope"] is None for step in public] == [True] * 5 + [False]
    assert by_changes(ada, match.id) == own


def test_a_players_chat_and_the_rooms_topic_hear_each_other(memory, ada):
    match = Mansion(memory, people=[ada])
    client = ada.chat(f"/topic/room/{match.id}")
    match.do(1, "chat_match_send", message="A&B<3")
    post(client, "hello", f"room/post/{match.id}")
    said = [(line["author"], line["message"]) for line in match.clients[2].received("new_message")]
    assert said == [("Ben", "A&B<3"), ("Ada", "hello")]
    assert [m["body"]["message"] for m in client.received("message")] == ["A&B<3", "hello"]


def test_changing_the_envelope_or_another_hand_changes_nothing_that_others_get(make_hall):
    def seen(swaps, shown):
        def swap(cards):
            return [swaps.get(card, card) for card in cards]

        memory = make_hall()
        match = Mansion(memory, start=False)
        spectator = memory.connect("/misterio")
        spectator.call("lobby_watch", {"lobby_name": match.id})
        match.do(0, "lobby_start_match")
        match.deal([swap(hand) for hand in HANDS], type(ENVELOPE)(*swap(ENVELOPE)))
        match.do(0, "match_use_witch", card_type="MONSTER")
        match.do(0, "match_mark", card=shown, mark="yes")
        match.ask("Mummy", "Maid")
        match.do(1, "match_question_res", **NO)
        match.do(2, "match_question_res", **showing(shown))
        match.do(0, "match_accuse", **WRONG)
        match.do(1, "match_get_hand")
        late = memory.connect("/misterio")
        late.call("lobby_watch", {"lobby_name": match.id})
        answers = [memory.http.get(f"/api/rooms{end}").json for end in ("?game=misterio", "/mine")]
        everything = [match.clients[1].events, spectator.events, late.events, answers]
        return repr(everything).replace(match.id, "")

    pairs = [("Dracula", "Frankenstein"), ("Count", "Gardener"), ("Bedroom", "Dining")]
    swaps = dict(pairs) | {other: one for one, other in pairs}
    assert seen({}, "Mummy") == seen(swaps, "Maid")


def test_a_classic_client_that_moves_on_hears_nothing_more_of_a_finished_match(memory):
    lobby, heard = Mansion(memory, players=2, start=False), []
    caller = Caller(sid="classic", account=None, address="", query={}, language="en", bucket=None)
    classic = MisterioClient(memory.hall, lobby.runner, caller, lambda name, _: heard.append(name))
    PROTOCOL.handlers["lobby_join"](classic, {"lobby_name": "Manor", "player_name": "Cat"})
    lobby.do(0, "lobby_start_match")
    lobby.deal().do(0, "match_accuse", **ENVELOPE._asdict())
    PROTOCOL.handlers["lobby_create"](classic, {"lobby_name": "Next", "player_name": "Cat"})
    lobby.do(1, "chat_match_send", message="again?")
    lobby.do(1, "match_rematch")
    assert heard[-2:] == ["game_over", "new_lobby"]
