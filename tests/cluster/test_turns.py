"""Games with turns, whose players are on two servers."""

from concurrent.futures import ThreadPoolExecutor
from copy import copy

from tests.cardtable.contract.players import Table, placing
from tests.cluster.seen import read
from tests.hangman.contract.players import WORD, new_game, start, take_turns
from tests.harness.accounts import bearer, new_account
from tests.harness.waiting import wait_until
from tests.misterio.contract import players as misterio


def test_hangman_is_played_to_the_end_and_again(east, west, guesser_on):
    ada, bob = guesser_on(east), guesser_on(west, "npm-websocket")
    start(new_game(west), ada, bob)
    take_turns("OAFL", ada, bob)

    ada.guess("D")

    for each in (ada, bob):
        assert each.hear("guess", "word-status", "game-complete", "word")[-1] == {"word": WORD}
    bob.client.emit("rematch")
    for each in (ada, bob):
        each.hear("accepted", "synchronise", "game-started", "player-guessing")
    take_turns("OA", bob, ada)


def test_a_second_tab_on_the_other_server_has_the_same_seat(east, west, guesser_on):
    game, account = new_game(east, playerCount=1), new_account(east)
    first, second = guesser_on(east, account=account), guesser_on(west, account=account)
    start(game, first)
    take_turns("O", first)

    assert second.join(game["id"])["guessedCharacters"] == ["O"]

    take_turns("AF", second, first)
    first.client.close()
    take_turns("BL", second)
    assert not any(roster["players"][0]["away"] for roster in second.client.received("roster"))


def test_of_one_guess_sent_to_both_servers_one_counts(east, west, guesser_on):
    game, account = new_game(east, playerCount=1), new_account(east)
    tabs = [guesser_on(server, "npm-websocket", account) for server in (east, west)]
    for tab in tabs:
        tab.join(game["id"])

    for letter in "ABCOFL":
        calls = {tab: tab.client.ask("make-guess", {"character": letter}) for tab in tabs}
        assert sum(tab.client.answer(call)["ok"] for tab, call in calls.items()) == 1

    for tab in tabs:
        assert [guess["guessedCharacter"] for guess in tab.client.received("guess")] == [*"ABCOFL"]


def test_a_computer_player_moves_once_and_a_turn_is_missed_once(east, west, guesser_on):
    game = new_game(east, playerCount=3, bots=1, turnSeconds=1, words=["JUXTAPOSING"])
    ada, bob = guesser_on(east), guesser_on(west)
    for each in (ada, bob):
        each.join(game["id"])

    for each in (ada, bob):
        turns = [each.client.take("player-guessing")["id"] for _ in range(4)]
        assert len(set(turns)) == 3
        assert turns[3] == turns[0]
        assert each.client.received("turn-missed")[:2] == [{"id": ada.id}, {"id": bob.id}]


def test_misterio_is_played_with_each_secret_told_to_its_seat_alone(east, west, detective_on):
    """Each player reads every message in order, so one that went astray fails the test."""
    ada, bob = detective_on(east, "Ada"), detective_on(west, "Bob", "npm-websocket")
    cyd = detective_on(west, "Cyd")
    match = misterio.start(ada, bob, cyd)

    for suspecter in match.players:
        match.walk_to_room(suspecter)
        monsters = misterio.CARDS["monster"] & match.others()[-1].hand or misterio.CARDS["monster"]
        match.answer(match.suspect(monster=min(monsters)))
        match.end_turn()
    bob.send("chat_match_send", message="¡Boo! 🦇")
    assert match.all_hear("new_message") == {"author": "Bob", "message": "¡Boo! 🦇"}
    assert not any(message["view"]["envelope"] for message in bob.client.received("view"))
    ada.send("match_accuse", **match.envelope)

    assert match.all_hear("game_over") == {"winner": "Ada"}


def seat_two(east, west, visit):
    table = Table.create(east)
    afar = copy(table)
    afar.server = west
    return visit(table, table.creator).sit(), visit(afar, table.account("Bob")).sit()


def test_a_card_tables_deltas_add_up_on_both_servers(east, west, visit):
    ada, bob = seat_two(east, west, visit)
    draw, middle, hand = ada.slot("Draw"), ada.slot("Table"), bob.hand

    ada.do("shuffle", {"slot": draw})
    ada.do("deal", {"slot": draw, "count": 2})
    bob.do("draw", {"slot": draw})
    *kept, played = bob.faces(hand)
    bob.do("update", bob.moving(hand, middle))

    wait_until(lambda: ada.faces(middle) == [played], "the card")
    assert ada.faces(hand) == [{}, {}]
    assert not any(face["name"] in ada.transcript() for face in kept)
    assert ada.log == bob.log
    for player in (ada, bob):
        assert player.view == player.table.view(player.account)


def test_each_server_brings_the_card_table_that_it_remembers_up_to_date(east, west, visit):
    ada, bob = seat_two(east, west, visit)
    draw = ada.slot("Draw")
    calls = [
        (player, player.client.ask(move, {"slot": draw}))
        for move in ("draw", "shuffle") * 6
        for player in (ada, bob)
    ]
    assert all(player.client.answer(call)["ok"] for player, call in calls)
    wait_until(lambda: len(ada.log) == len(bob.log) == 26, "every move")
    for player in (ada, bob):
        assert player.view == ada.table.view(player.account) == bob.table.view(player.account)

    bob.client.close()  # so nothing tells his server of these, which bring a new checkpoint
    wait_until(lambda: ada.info["seats"][1]["away"], "Bob's going")
    for move in ["shuffle"] * 30 + ["draw"]:
        ada.do(move, {"slot": draw})
    bob = visit(bob.table, bob.account)
    bob.do("draw", {"slot": draw})
    assert [len(bob.guids(slot)) for slot in (draw, ada.hand, bob.hand)] == [38, 7, 7]


def test_a_card_dragged_on_one_server_is_held_on_the_other(east, west, visit):
    ada, bob = seat_two(east, west, visit)
    adas, bobs = (player.guids(player.slot("Draw"))[-1] for player in (ada, bob))

    ada.do("drag", {"card": adas, "x": 3, "y": 2})

    assert bob.client.take("drag") == {"seat": 0, "name": "Ada", "card": bobs, "x": 3, "y": 2}
    assert bob.refused("update", placing(bobs, PositionX=1)) == "HELD"
    ada.do("drop")
    assert bob.client.take("drop") == {"seat": 0}
    bob.do("update", placing(bobs, PositionX=1))


def test_kicks_names_counts_and_the_creators_role_cross_over(east, west, guesser_on):
    ada, bob, cyd = (new_account(east, name) for name in ("Ada", "Bob", "Cyd"))
    game = new_game(east, ada, playerCount=5)
    room, as_ada = f"/api/rooms/{game['id']}", bearer(ada["uuid"])
    creator = guesser_on(east, account=ada)
    heir, kicked, guest = (guesser_on(west, account=account) for account in (bob, cyd, None))
    for each in (creator, heir, kicked, guest):
        each.join(game["id"])
    wait_until(lambda: read(east, room)["online"] == read(west, room)["online"] == 4, "the count")

    for victim in (kicked, guest):
        assert east.request("POST", f"{room}/kick", json={"seat": victim.id}, headers=as_ada).ok
        assert victim.client.take("kick") == {"message": "KICKED"}
        creator.client.take("player-leave", lambda seat, gone=victim.id: seat["id"] == gone)
    east.request("PATCH", "/api/accounts/me", json={"name": "Rob"}, headers=bearer(bob["uuid"]))
    creator.client.take("roster", lambda roster: roster["players"][-1]["name"] == "Rob")
    east.request("POST", f"{room}/leave", headers=as_ada)

    heir.client.take("room", lambda shown: shown["creator"] == bob["id"])
    wait_until(lambda: read(east, room)["online"] == read(west, room)["online"] == 1, "the count")


def test_a_name_is_given_to_one_of_the_games_that_ask_at_once(east, west):
    body = {"name": "Contested", "playerCount": 2}

    with ThreadPoolExecutor(8) as pool:
        answers = pool.map(
            lambda s: s.request("POST", "/hangman/game/", json=body), [east, west] * 4
        )

    assert sorted(answer.status_code for answer in answers) == [200] + [400] * 7
