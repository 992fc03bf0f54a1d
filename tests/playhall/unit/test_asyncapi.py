"""The AsyncAPI document is valid, whole, and true of what the server takes and sends."""

import json
import subprocess
from collections import Counter
from copy import deepcopy
from random import Random

import pytest

from pixelsmash.schemas import events as pixel_events
from playhall.kit import ByRole, ClientEvent
from playhall.refusals import Refusal
from playhall.settings import BUILT_IN_GAMES
from tests.cardtable.unit.refereed import Contestant, RawReferee
from tests.cardtable.unit.seated import Seated
from tests.harness.asyncapi import Channel, document_of, validator
from tests.harness.payloads import near
from tests.harness.programs import require_program
from tests.harness.servers import ROOT
from tests.misterio.unit.mansion import Mansion

THIRD_PARTY = ("tests.harness.bidding", "tests.playhall.games.described")
BUILT_IN = ["/", "/hangman", "/misterio", "/cardtable", "/chat"]
PIXEL = {"x": 1, "y": 1, "state": {"color": 1}}
WORM = {"x": 0, "y": 0, "payload": [{"x": 1, "y": 0, "color": 1}]}


@pytest.fixture
def games():
    return (*BUILT_IN_GAMES, *THIRD_PARTY)


@pytest.fixture
def document(memory):
    return document_of(memory)


@pytest.fixture
def namespaces(memory):
    return memory.hall.server.socketio.extension.server.namespace_handlers


def addresses(document):
    return {channel["address"] for channel in document["channels"].values()}


def caller(channel, client):
    """Sends an event that must succeed, and holds both it and its answer to the document."""

    def call(name, payload=None):
        assert channel.takes(name, payload), (name, payload)
        answer = client.call(name, payload)
        assert answer["ok"], answer
        channel.check_reply(name, answer)
        return answer

    return call


def sent(channel, *clients):
    return channel.check_sent([event for client in clients for event in client.events])


@pytest.mark.slow
def test_the_official_parser_finds_no_error_and_no_warning(document, make_hall):
    small = document_of(make_hall(games=("chat",)))
    spoilt = deepcopy(small)
    del spoilt["channels"]["chat"]["messages"]["ok"]
    texts = [json.dumps(d) for d in (document, small, spoilt)]

    output = subprocess.check_output(
        [require_program("node"), ROOT / "tests/harness/asyncapi_parser.js"],
        input=json.dumps(texts).encode(),
        timeout=300,
    )

    whole, part, broken = json.loads(output)
    assert whole == {"operations": len(document["operations"]), "problems": []}
    assert part["problems"] == []
    assert broken["problems"]


def test_every_namespace_and_each_of_its_events_is_there(document, namespaces):
    assert set(namespaces) <= addresses(document)
    for path in namespaces.keys() - {"/bare"}:
        channel = Channel(document, path)
        assert set(channel.receives) == {"connect", *namespaces[path].handlers}
        assert set(channel.replies) == set(channel.receives)


def test_every_built_in_event_is_declared(namespaces):
    handlers = [handler for path in BUILT_IN for handler in namespaces[path].handlers.values()]

    assert {type(handler) for handler in handlers} == {ClientEvent, ByRole}


def test_only_what_is_served_is_there(make_hall):
    document = document_of(make_hall(games=("misterio", "chat")))

    assert addresses(document) == {
        *("/misterio", "/ws", "/chat"),
        *("/fairsocket/websocket", "/fairsocket/{server}/{name}/websocket"),
    }


def test_a_plain_socket_has_its_own_frames(document):
    misterio, hangman = Channel(document, "/ws"), Channel(document, "/hangman/ws")

    assert misterio.takes("hello", {"action": "hello"})
    assert not any(misterio.takes("hello", frame) for frame in (None, {}, {"action": "view"}))
    misterio.check_sent([("failed", [{"action": "failed", "info": "No.", "code": "INVALID"}])])
    assert "failed" not in Channel(document, "/misterio").sends
    assert hangman.receives["make-guess"]["description"].startswith("The byte 3,")


@pytest.mark.parametrize(
    ("settings", "expected"),
    [
        ({}, ("ws", "localhost", "/socket.io/", "/")),
        ({"trusted_proxies": 1}, ("wss", "example.org", "/hall/socket.io/", "/hall")),
        ({"public_url": "http://lan:81/a"}, ("ws", "lan:81", "/a/socket.io/", "/a")),
    ],
)
def test_the_servers_are_where_a_client_reaches_them(make_hall, settings, expected):
    memory = make_hall(games=("chat",), **settings)
    forwarded = {"Proto": "https", "Host": "example.org", "Prefix": "/hall"}
    document_of(memory, base_url="http://earlier.example")

    headers = {f"X-Forwarded-{name}": value for name, value in forwarded.items()}
    socketio, plain = document_of(memory, headers=headers)["servers"].values()

    assert (plain["protocol"], plain["host"], socketio["pathname"], plain["pathname"]) == expected


def test_it_is_the_same_whatever_the_hall_holds(make_hall, memory, ada):
    ada.visit(ada.new_canvas(private=True))
    RawReferee(memory)

    assert document_of(memory) == document_of(make_hall())


def test_connecting_is_described_with_its_query_and_its_auth(document):
    table, bidding = Channel(document, "/cardtable"), Channel(document, "/bidding")

    assert table.fields["bindings"]["ws"]["query"]["required"] == ["tableId"]
    assert bidding.fields["bindings"]["ws"]["query"]["required"] == ["roomId"]
    assert table.takes("connect", {"hostToken": "t", "name": "Ref"})
    assert not table.takes("connect", {"hostToken": 7})


def test_a_protocol_may_declare_its_events_or_not(document, ada):
    room = ada.request("POST", "/own/rooms", name="Lunch").json["id"]
    channel, client = Channel(document, "/own"), ada.connect("/own", f"roomId={room}")

    assert channel.receives["plain"] == {}
    assert client.call("plain", [1]) == {"ok": True, "got": [1]}
    assert caller(channel, client)("shout", {"text": " hi "}) == {"ok": True, "length": 2}
    assert sent(channel, client) == {"echo"}
    assert client.call("shout")["error"]["message"] == "text: This is required."


def takes(read, payload):
    try:
        read(json.loads(json.dumps(payload)))
    except Refusal:
        return False
    return True


def disagreements(schema, readers, tries):
    """Of payloads near `schema`. It also gives how many fitted, and how many did not."""
    random, fits, verdicts, found = Random(1), validator(schema).is_valid, Counter(), []
    for payload in (near(schema, random) for _ in range(tries)):
        verdicts[fits(payload)] += 1
        if fits(payload) != any(takes(read, payload) for read in readers):
            found.append((fits(payload), str(payload)[:400]))
    return found, verdicts


def test_each_event_reads_just_what_its_schema_allows(document, namespaces):
    by_hand = pixel_events.WRITES, pixel_events.WORM, pixel_events.RUNS
    found, verdicts = {}, Counter()
    for path in [*BUILT_IN, "/bidding", "/forms"]:
        schemas = Channel(document, path).receives
        for name, handler in namespaces[path].handlers.items():
            events = handler.roles.values() if isinstance(handler, ByRole) else [handler]
            if readers := [e.payload.read for e in events if e.payload not in by_hand]:
                found[path, name], counts = disagreements(schemas[name], readers, 60)
                verdicts += counts
                assert counts[True], f"Nothing fits {name}"

    assert {event: each[0] for event, each in found.items() if each} == {}
    assert verdicts[False] > 500


@pytest.mark.parametrize(
    ("name", "read", "read_owners"),
    [
        ("set-pixel", pixel_events.read_writes, lambda p: pixel_events.read_owners(p, "me")),
        ("set-phaser", pixel_events.read_worm, lambda p: pixel_events.read_owner(p, "me", "worm")),
    ],
)
def test_the_hand_written_readers_agree_with_their_schemas(make_hall, name, read, read_owners):
    schema = Channel(document_of(make_hall(games=("pixelsmash",))), "/").receives[name]

    found, verdicts = disagreements(schema, [lambda p: (read(p), read_owners(p))], 1500)

    assert found == []
    assert min(verdicts[True], verdicts[False]) > 300


def test_runs_are_read_as_their_schema_and_its_description_say(make_hall):
    channel, random = Channel(document_of(make_hall(games=("pixelsmash",))), "/"), Random(1)
    numbers, verdicts = [*range(20), 9990, 2**31 - 1, 2**31, -1, 0.5, True, None], Counter()
    for _ in range(1000):
        runs = random.choices(numbers, k=random.choice([0, 1, 3, 3, 5, 6]))
        fits = channel.takes("set-runs", runs) and len(runs) % 3 == 0 and sum(runs[1::3]) <= 10_000
        assert takes(pixel_events.read_runs, runs) == fits, runs
        verdicts[fits] += 1

    assert min(verdicts[True], verdicts[False]) > 200


def test_the_server_refuses_as_described_what_a_schema_rejects(document, ada):
    table = ada.request("POST", "/cardtable/tables").json["id"]
    room = ada.request("POST", "/bidding/rooms", name="Lunch").json["id"]
    canvas = f"gameId={ada.new_canvas()}"
    for path, query, name, payload in [
        ("/", canvas, "set-pixel", PIXEL | {"x": 1.5}),
        ("/", canvas, "placard", {"title": {"es": "Sin inglés"}}),
        ("/", canvas, "placard", {"title": "T", "legend": [{"color": 1, "rgb": "red"}]}),
        ("/cardtable", f"tableId={table}", "shuffle", {"slot": "the deck"}),
        ("/hangman", "", "make-guess", {"character": "ab"}),
        ("/misterio", "", "match_use_witch", {"match_name": "M", "card_type": "cat"}),
        ("/chat", "", "subscribe", None),
        ("/bidding", f"roomId={room}", "bid", {"amount": 10}),
        ("/bidding", f"roomId={room}", "bid", {"amount": 1, "$wait": -1}),
        ("/bidding", f"roomId={room}", "point", {}),
        ("/bidding", f"roomId={room}", "add-bot", {"level": "godlike"}),
    ]:
        channel, answer = Channel(document, path), ada.connect(path, query).call(name, payload)
        assert (channel.takes(name, payload), answer["error"]["code"]) == (False, "INVALID"), name
        channel.check_reply(name, answer)


def test_a_kit_game_goes_as_described(memory, document, ada, bo, cy):
    channel = Channel(document, "/bidding")
    room = ada.request("POST", "/bidding/rooms", name="Lunch").json["id"]
    clients = [person.connect("/bidding", f"roomId={room}") for person in (ada, bo, cy)]
    calls = [caller(channel, client) for client in clients]
    calls[0]("add-bot", {"level": "easy"})
    calls[0]("remove-bot", {"seat": clients[0].received("state")[-1]["seats"][-1]["number"]})
    calls[0]("start")
    calls[0]("point", {"x": 3})
    for call in calls * 3:
        call("bid", {"amount": 2, "$wait": clients[0].received("state")[-1]["wait"]})
    cy.request("POST", f"/api/rooms/{room}/leave")
    memory.tasks.advance()

    assert clients[0].received("state")[-1]["result"]["draw"]
    assert sent(channel, *clients) == channel.sends.keys() - {"error"}


def test_a_canvas_goes_as_described(memory, document, ada, bo, monkeypatch):
    monkeypatch.setattr("pixelsmash.live.roster.MOST_LISTED", 1)
    channel, made = Channel(document, "/"), ada.request("POST", "/game/", width=4).json
    canvas = made["id"]
    clients = [ada.visit(canvas), bo.visit(canvas, "sync=delta")]
    host, player = (caller(channel, client) for client in clients)
    clients.append(memory.connect("/", f"gameId={canvas}&sync=delta&roster=brief"))
    target = {"sid": clients[1].sid}
    prompt = {"to": bo.id, "clue": "c_t", "buttons": [{"id": "go", "label": "Go"}]}
    for call, *event in [
        (player, "set-pixel", [PIXEL, PIXEL | {"state": {"color": 2, "status": [1]}}]),
        (player, "set-phaser", WORM),
        (player, "set-runs", [0, 2, 3]),
        (host, "set-pixel", PIXEL | {"state": {"color": 2, "owner": None}}),
        (player, "chat", {"message": "Hi"}),
        (host, "chat", {"message": "Won", "to": target["sid"], "translations": {"es": "Sí"}}),
        (host, "configure", {"review": True, "cooldown": "60000"}),
        (player, "read-draft"),
        (player, "set-pixel", PIXEL),
        (host, "drafts"),
        (host, "accept-drafts", target),
        (host, "rollback", target),
        (host, "undo"),
        (host, "placard", {"title": {"en": "Go"}, "timer": {"seconds": 9}, "prompts": [prompt]}),
        (host, "configure", {"painters": [bo.id]}),
    ]:
        call(*event)
        memory.tasks.advance(1)
    clients.append(bo.visit(canvas))
    channel.check_reply("set-pixel", too_soon := clients[1].call("set-pixel", PIXEL))
    auth = {"hostToken": made["hostToken"], "judges": ["chat"]}
    clients.append(judge := memory.connect("/", f"gameId={canvas}", auth))
    clients[1].ask("chat", {"message": "cat"})
    verdict = {"id": judge.received("request")[-1]["id"], "ok": True, "audience": [target["sid"]]}
    caller(channel, judge)("verdict", verdict)
    caller(channel, judge)("result", {"key": "1", "players": [{"person": bo.id, "winner": True}]})
    host("placard")
    memory.tasks.advance(1)
    moment = {"id": host("moments")["moments"][0]["id"]}
    for event in [("read-moment", moment), ("restore", moment), ("reset-game",), ("kick", target)]:
        host(*event)
        memory.tasks.advance(1)
    bo.request("DELETE", "/api/accounts/me")
    memory.tasks.advance(1)
    ada.request("DELETE", f"/game/{canvas}")

    assert too_soon["error"]["retryAfter"]
    assert sent(channel, *clients) == channel.sends.keys() - {"error"}


def test_card_tables_go_as_described(memory, document, ada, bo):
    channel = Channel(document, "/cardtable")
    table = ada.request("POST", "/cardtable/tables").json["id"]
    first, second = Seated(ada, table), Seated(bo, table)
    deck = next(slot for slot in first.view.slots.values() if slot.cards)
    call = caller(channel, first.client)
    call("draw", {"slot": deck.guid, "count": 2})
    call("drag", {"card": first.hand.cards[0], "x": 1.5, "y": 2})
    call("drop")
    call("offer", {"cards": [first.hand.cards[0]], "to": second.actor})
    call("agree-export")
    call("undo")
    bo.request("POST", f"/api/rooms/{table}/leave")

    referee = RawReferee(memory)
    player, rule = Contestant(memory, ada, referee.id), caller(channel, referee.client)
    prompt = {"actor": player.actor, "buttons": [{"id": "go", "label": "Go"}]}
    rule("placard", {"title": "T", "timer": {"seconds": 9}, "prompts": [prompt]})
    answers = player.client.ask("press", {"button": "go"})
    rule("commit", {"verdict": {"id": referee.requests[-1]["id"], "ok": True}, "memory": [1]})
    rule("recall")
    ada.request("DELETE", "/api/accounts/me")
    memory.tasks.advance(1)

    channel.check_reply("sit", first.answer)
    channel.check_reply("press", *answers)
    clients = first.client, second.client, referee.client, player.client
    assert sent(channel, *clients) == channel.sends.keys() - {"error"}


def test_hangman_goes_as_described(memory, document, ada, bo):
    channel = Channel(document, "/hangman")
    game = ada.request("POST", "/hangman/game/", name="A", playerCount=2, words=["ab"]).json["id"]
    clients = [ada.connect("/hangman"), bo.connect("/hangman")]
    for client in clients:
        caller(channel, client)("join", {"roomCode": game})
    memory.tasks.advance()
    for letter in "zab":
        turn = clients[0].received("player-guessing")[-1]["id"]
        [client] = [each for each in clients if each.received("accepted")[-1]["id"] == turn]
        caller(channel, client)("make-guess", {"character": letter})
    clients[0].call("start")
    caller(channel, clients[1])("leave")

    assert sent(channel, *clients) == channel.sends.keys() - {"error", "turn-missed"}


def test_misterio_goes_as_described(memory, document):
    channel, mansion = Channel(document, "/misterio"), Mansion(memory).deal()
    mansion.do(0, "hello")
    mansion.do(0, "match_get_hand")
    mansion.do(0, "chat_match_send", message="Hi")
    mansion.do(0, "match_use_witch", card_type="room")
    mansion.do(0, "match_mark", card="Ghost", mark="no")
    mansion.ask("Ghost", "Count")
    mansion.do(1, "match_question_res", response="affirmative", reply_card="Ghost")
    mansion.do(0, "match_end_turn")
    memory.tasks.advance(121)
    mansion.do(2, "match_accuse", monster="Ghost", victim="Count", room="Cellar")
    mansion.do(0, "match_accuse", monster="Dracula", victim="Count", room="Cellar")
    mansion.do(0, "lobby_leave")

    unseen = {"error", "removed", "turn_skipped"}
    assert sent(channel, *mansion.clients) - unseen == channel.sends.keys() - unseen


def test_chat_goes_as_described(document, ada):
    channel, client = Channel(document, "/chat"), ada.connect("/chat")
    call = caller(channel, client)
    call("subscribe", {"destination": "/topic/chat/1"})
    call("send", {"destination": "/app/chat/post/1", "body": {"content": "Hi"}})

    assert sent(channel, client) == {"message"}
