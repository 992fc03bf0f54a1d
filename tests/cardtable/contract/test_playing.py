"""Moving cards, and what each player is told of it."""

import json

import pytest

from tests.cardtable.contract.players import (
    MIDDLE,
    NORTH,
    NORTHS_HAND,
    SAMPLE,
    SOUTH,
    Table,
    listing,
    placing,
    tag,
)
from tests.harness.clients import ACK
from tests.harness.refusals import event_refusal

DOORS = ["npm-websocket", "npm-polling", "python-websocket", "python-polling"]


@pytest.mark.parametrize("door", DOORS)
def test_a_hand_is_played_and_everyones_deltas_add_up_to_their_view(table, join, door):
    ada, bob = (join(who, door).sit() for who in (table.creator, table.account("Bob")))
    watcher = join(door=door)
    draw, middle, hand = ada.slot("Draw"), ada.slot("Table"), bob.hand

    ada.do("shuffle", {"slot": draw})
    ada.do("deal", {"slot": draw, "count": 2})
    bob.do("draw", {"slot": draw})
    played = bob.faces(hand)[-1]
    bob.do("update", bob.moving(hand, middle))

    assert [bool(face) for face in bob.faces(hand) + ada.faces(hand)] == [True, True, False, False]
    assert played
    for player in (ada, bob, watcher):
        assert player.faces(middle) == [played]
        assert player.faces(draw) == [{}] * 47
        assert player.view == table.view(player.account)
    assert [(entry["by"], entry["what"]) for entry in watcher.log] == [
        *[("Ada", "sat"), ("Bob", "sat"), ("Ada", "shuffled"), ("Ada", "dealt")],
        *[("Bob", "moved")] * 2,
    ]
    drawn, laid = watcher.log[-2:]
    assert (drawn["from"], drawn["faces"]) == ({"guid": draw, "name": "Draw"}, [])
    assert (laid["count"], laid["to"]["guid"], laid["faces"]) == (1, middle, [played])


def test_the_state_comes_first_and_a_delta_before_its_acknowledgement(join):
    guest = join()
    names = [event.name for event in guest.events() if event.name in {"state", "table", "log"}]
    assert names[0] == "state"
    draw = guest.sit().slot("Draw")
    start = len(guest.events())

    guest.do("draw", {"slot": draw})

    names = [event.name for event in guest.client.events[start:]]
    assert names.index("delta") < names.index(ACK)
    assert len(guest.heard("state")) == 2


def test_a_move_costs_under_1_kb_and_a_draw_under_10(ada, bob):
    draw = ada.slot("Draw")
    nudge = placing(ada.guids(draw)[-1], PositionX=40, PositionY=12.5)

    for event, payload, limit in [("update", nudge, 1000), ("draw", {"slot": draw}, 10_000)]:
        starts = {player: len(player.events()) for player in (ada, bob)}
        ada.do(event, payload)
        for player, start in starts.items():
            sent = [each for each in player.events()[start:] if each.name != ACK]
            assert 0 < len(json.dumps(sent)) < limit


def test_of_two_players_grabbing_one_card_one_gets_it_and_the_other_is_told(ada, bob):
    draw = ada.slot("Draw")
    grabs = {player: player.moving(draw, player.hand) for player in (ada, bob)}

    calls = {player: player.client.ask("update", grab) for player, grab in grabs.items()}

    answers = {player: player.client.answer(call) for player, call in calls.items()}
    loser, winner = sorted(answers, key=lambda player: answers[player]["ok"])
    assert answers[winner] == {"ok": True}
    assert event_refusal(answers[loser]) == "STALE"
    assert [len(loser.guids(slot)) for slot in (draw, winner.hand, loser.hand)] == [51, 1, 0]


def test_a_dragged_card_is_seen_live_and_held_until_it_is_dropped(ada, bob):
    draw = ada.slot("Draw")
    adas, bobs, before = ada.guids(draw)[-1], bob.guids(draw)[-1], bob.view

    ada.do("drag", {"card": adas, "x": 300, "y": 200})

    drag = {"seat": ada.seat, "name": "Ada", "card": bobs, "x": 300, "y": 200}
    assert bob.client.take("drag") == drag
    assert bob.view == before
    assert bob.refused("drag", {"card": bobs, "x": 0, "y": 0}) == "HELD"
    assert bob.refused("update", placing(bobs, PositionX=1)) == "HELD"
    assert bob.refused("draw", {"slot": draw}) == "HELD"

    ada.do("drop")
    assert bob.client.take("drop") == {"seat": ada.seat}
    bob.do("drag", {"card": bobs, "x": 0, "y": 0})
    bob.do("update", placing(bobs, PositionX=1))
    assert ada.client.take("drop", lambda drop: drop["seat"] == bob.seat)
    ada.do("draw", {"slot": draw})


def test_a_drag_from_a_hand_names_no_card(ada, bob):
    ada.do("draw", {"slot": ada.slot("Draw")})

    ada.do("drag", {"card": ada.guids(ada.hand)[0], "x": 1, "y": 2})

    assert bob.client.take("drag")["card"] is None


def test_a_shuffle_or_turning_a_card_down_makes_its_guid_stale(ada, bob):
    draw = ada.slot("Draw")
    old = bob.guids(draw)
    ada.do("shuffle", {"slot": draw})
    assert not set(old) & set(bob.guids(draw))
    assert bob.refused("update", placing(old[-1], PositionX=1)) == "STALE"

    ada.do("update", placing(ada.guids(draw)[-1], FrontFacing="true"))
    seen, face = bob.guids(draw)[-1], bob.faces(draw)[-1]
    assert (bob.log[-1]["what"], bob.log[-1]["faces"]) == ("flipped", [face])
    ada.do("update", placing(ada.guids(draw)[-1], FrontFacing="false"))

    assert bob.faces(draw)[-1] == {}
    assert bob.refused("drag", {"card": seen, "x": 0, "y": 0}) == "STALE"


def test_a_refused_move_changes_nothing(ada, bob, join):
    draw, watcher = ada.slot("Draw"), join()
    ada.do("draw", {"slot": draw})
    before = ada.view
    opening = tag("Slot", Guid=ada.hand, Hidden="false")
    half_allowed = tag("GameState", Metadata=tag("Name", "Mine"), Board=opening)

    for event, payload in [
        ("update", half_allowed),
        ("update", bob.moving(ada.hand, bob.hand)),
        ("update", bob.moving(draw, ada.hand)),
        *((event, {"slot": ada.hand}) for event in ("draw", "shuffle")),
    ]:
        assert bob.refused(event, payload) == "FORBIDDEN"
    for event, payload in [
        *(("update", text) for text in ("<GameState>", {"slot": draw}, None)),
        *(("draw", {"slot": draw, "count": count}) for count in (0, "many", 52)),
        ("deal", {"slot": draw, "count": 26}),
        ("shuffle", {"slot": "Draw"}),
        ("accept", {"offer": 99}),
    ]:
        assert bob.refused(event, payload) != "INTERNAL"
    assert watcher.refused("shuffle", {"slot": draw})
    assert watcher.refused("update", placing(watcher.guids(draw)[-1], PositionX=1))

    assert ada.view == before


def test_an_offered_card_changes_hands_only_when_it_is_accepted(ada, bob, join):
    cyd = join().sit()
    ada.do("draw", {"slot": ada.slot("Draw"), "count": 2})
    kept, given = ada.faces(ada.hand)

    ada.do("offer", {"cards": ada.guids(ada.hand)[1:], "to": bob.actor})

    (offer,) = bob.info["offers"]
    assert offer == {"id": offer["id"], "from": ada.seat, "to": bob.seat, "count": 1}
    assert (ada.info["offers"], cyd.info["offers"]) == ([offer], [])
    assert given["name"] not in bob.transcript()
    assert all(other.refused("accept", {"offer": offer["id"]}) for other in (ada, cyd))
    bob.do("accept", {"offer": offer["id"]})
    assert (ada.faces(ada.hand), bob.faces(bob.hand), bob.info["offers"]) == ([kept], [given], [])
    assert given["name"] not in cyd.transcript()


def test_an_offer_ends_when_either_declines_or_its_card_is_moved(ada, bob):
    hand = ada.hand
    ada.do("draw", {"slot": ada.slot("Draw")})

    for end in [
        lambda offer: bob.do("decline", offer),
        lambda offer: ada.do("decline", offer),
        lambda _: ada.do("update", ada.moving(hand, ada.slot("Discard"))),
    ]:
        ada.do("offer", {"cards": ada.guids(hand), "to": bob.actor})
        offer = {"offer": bob.info["offers"][0]["id"]}
        end(offer)
        assert bob.info["offers"] == []
        assert bob.refused("accept", offer)


def test_counters_and_slots_are_edited_by_updates_and_logged(ada, bob):
    entry = tag("StatisticsEntry", tag("IntAttribute", Name="tricks", Value=3), Visible="true")
    counter = tag("Actor", Guid=ada.actor, Statistics=tag("Public", entry))
    reader = tag("ActorEntry", Guid=bob.actor, Permission="Read", Owner="false")
    ada.do("draw", {"slot": ada.slot("Draw")})

    ada.do("update", tag("GameState", Actors=counter))
    for fields in [
        {"Guid": MIDDLE, "Name": "Kitty", "Hidden": "false"},
        {"Guid": MIDDLE, "IsDeleted": "true"},
        {"Guid": ada.hand, "Actors": reader},
    ]:
        ada.do("update", tag("GameState", Board=tag("Slot", **fields)))

    counted, *others = bob.log[-4:]
    assert (counted["what"], counted["name"], counted["value"]) == ("counted", "tricks", 3)
    assert [entry["what"] for entry in others] == ["added-slot", "removed-slot", "changed-access"]
    assert bob.faces(ada.hand) == ada.faces(ada.hand)
    cheating = tag("GameState", Actors=counter.replace(">3<", ">0<"))
    assert bob.refused("update", cheating) == "FORBIDDEN"


def test_a_secret_never_appears_in_an_outsiders_bytes(any_server, visit):
    table = Table.create(any_server, SAMPLE.encode())
    watcher, south = visit(table), visit(table, table.creator).sit(actor=SOUTH)
    north = visit(table).sit(actor=NORTH)
    (dragon,) = north.guids(NORTHS_HAND)

    north.do("drag", {"card": dragon, "x": 5, "y": 5})
    north.do("update", placing(dragon, Rotation=33.25))
    north.do("offer", {"cards": [dragon], "to": SOUTH})
    north.do("draw", {"slot": MIDDLE, "count": 2})
    north.do("shuffle", {"slot": NORTHS_HAND})
    south.refused("update", tag("GameState", Board=listing(NORTHS_HAND, [])))
    south.refused("update", south.moving(NORTHS_HAND, MIDDLE))

    texts = [table.get(file, table.creator).text for file in ("state.xml", "export.xml")]
    texts += [each.transcript() for each in (watcher, south, visit(table, table.creator))]
    for secret in ("Dragon", "Wizard", "flying", "traitor", "33.25", dragon):
        assert secret in north.transcript()
        assert not any(secret in text for text in texts), secret
