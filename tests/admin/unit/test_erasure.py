"""Exporting and erasing an account, in everything but the states of matches."""

import json
import sqlite3
from contextlib import closing

import pytest

from playhall.accounts import Account, PersonalData
from playhall.admin import orders
from playhall.refusals import Refusal, Unavailable
from playhall.rooms import Line, Session
from playhall.storage import Model, purge
from tests.cardtable.unit.seated import Seated
from tests.hangman.unit import tables as hangman
from tests.harness.accounts import bearer
from tests.harness.chatting import EVENTS, heard, post, send
from tests.harness.people import Person
from tests.harness.stored_bytes import places_of
from tests.misterio.unit.mansion import Mansion

ME, CHANNEL = "/api/accounts/me", "/topic/chat/1"
NAME, FORMER, SEAT, LINE = "Zebulón Quirk", "Xanthippe", "Inspector Yarrow", "my gerbil is Pickwick"
TELLTALES = ("Quirk", FORMER, "Yarrow", "Pickwick")


@pytest.fixture
def zeb(memory):
    return Person(memory, NAME)


def erase(person):
    assert person.request("DELETE", ME).status_code == 204


def stored(memory, *texts):
    return places_of(memory.hall.settings.data_dir, *texts)


def lines(person):
    return send(person.chat(), "/app/chat/init/1")["content"]["messages"]


def play_everything(memory, zeb, bo):
    """Gives the rooms' ids, and for each game a way to look at it."""
    zeb.request("PATCH", ME, name=FORMER)
    post(zeb.chat(), f"Long ago, {LINE}")
    gallows = hangman.new_game(memory, zeb, name=f"{FORMER}'s gallows")
    hangman.play([hangman.join(memory, gallows, each) for each in (zeb, bo)], "BAN")
    assert zeb.request("POST", f"/api/rooms/{gallows}/leave").status_code == 204
    zeb.request("PATCH", ME, name=NAME)
    zeb.request("POST", "/hangman/wordlists/saved", name="Pets", words=["Pickwick"])

    mansion = Mansion(memory, 1, [bo], start=False, name=f"{NAME} and Bo")
    where = {"lobby_name": mansion.id, "match_name": mansion.id, "chat_name": mansion.id}
    sleuth = zeb.connect("/misterio")
    assert sleuth.call("lobby_join", where | {"player_name": SEAT})["ok"]
    mansion.do(0, "lobby_start_match")
    mansion.stay(0)
    assert sleuth.call("chat_match_send", where | {"player_name": SEAT, "message": LINE})["ok"]

    tables = []
    for body in ({"name": f"{NAME}'s table"}, {"mode": "hearts", "bots": 2}):
        tables.append(zeb.request("POST", "/cardtable/tables", **body).json["id"])
        dealer, _ = Seated(zeb, tables[-1]), Seated(bo, tables[-1])
        memory.tasks.advance(5)
        post(zeb.chat(), LINE, f"room/post/{tables[-1]}")
    canvas = bo.new_canvas(name="Wall")
    painter = zeb.visit(canvas)
    assert painter.call("set-pixel", {"x": 0, "y": 0, "state": {"color": 1}})["ok"]
    assert painter.call("chat", {"message": LINE})["ok"]
    post(bo.chat(), f"Hello @{NAME}, or {FORMER}!", metadata=zeb.mention)
    memory.tasks.advance(5)
    assert dealer.answer["ok"]
    return {"gallows": gallows, "mansion": mansion.id, "canvas": canvas, "tables": tables}


def all_answers(memory, reader, rooms):
    """Of every GET route, for each room where it takes one, and each socket's greeting."""
    ids = [rooms["gallows"], rooms["mansion"], rooms["canvas"], *rooms["tables"]]
    urls = memory.app.url_map.bind("localhost")
    for rule in memory.app.url_map.iter_rules():
        is_plain = "GET" in rule.methods and not rule.websocket and len(rule.arguments) <= 1
        if is_plain and not any(
            part in rule.rule
            for part in ("static", "socket.io", "fairsocket", "backup", "api.json")
        ):
            is_number = "<int:" in rule.rule
            for value in [1, 2, 3] if is_number else ids if rule.arguments else [None]:
                path = urls.build(rule.endpoint, dict.fromkeys(rule.arguments, value))
                yield path, reader.request("GET", path).get_data().decode(errors="replace")
    watcher = reader.connect("/misterio")
    watcher.call("lobby_watch", {"lobby_name": rooms["mansion"]})
    sockets = [
        watcher,
        reader.visit(rooms["canvas"]),
        hangman.join(memory, rooms["gallows"], reader, "watch"),
    ]
    sockets += [reader.connect("/cardtable", f"tableId={table}") for table in rooms["tables"]]
    for client in sockets:
        assert client.events
        yield "greeting", repr(client.events)
    for place in ("chat/init/1", *(f"room/init/{each}" for each in ids)):
        yield place, repr(send(reader.chat(), f"/app/{place}")["content"])


def test_after_every_game_the_name_and_the_chat_are_in_no_answer_and_no_byte(
    memory, zeb, bo, admin
):
    rooms = play_everything(memory, zeb, bo)
    admin.request("PATCH", f"/api/admin/rooms/{rooms['canvas']}", name=f"By {NAME}")
    assert all(stored(memory, each) for each in TELLTALES)

    assert admin.request("DELETE", f"/api/admin/accounts/{zeb.id}").status_code == 204

    assert stored(memory, *TELLTALES) == []
    answers = list(all_answers(memory, admin, rooms))
    assert [(at, each) for at, text in answers for each in TELLTALES if each in text] == []
    for room in (rooms["gallows"], rooms["mansion"]):
        assert bo.request("GET", f"/api/rooms/{room}/replay").status_code == 200
    assert admin.request("GET", "/api/admin/log").json["entries"][0]["action"] == "erase"
    memory.restart()
    assert stored(memory, *TELLTALES) == []


def test_the_export_has_it_all_and_no_secret(memory, zeb, bo):
    rooms = play_everything(memory, zeb, bo)
    post(bo.chat(), "Only Bo says this")

    response = zeb.request("GET", f"{ME}/export")

    held = response.json
    assert response.headers["Content-Disposition"].startswith("attachment")
    assert (held["account"]["name"], held["account"]["formerNames"]) == (NAME, [FORMER])
    assert held.keys() >= {"standing", "rooms", *memory.hall.personal_data}
    assert {line["message"] for line in held["chat"]} == {LINE, f"Long ago, {LINE}"}
    assert [each["words"] for each in held["wordLists"]] == [["PICKWICK"]]
    games = {each["room"]["id"]: each for each in held["games"]}
    assert [result["won"] for result in games[rooms["gallows"]]["results"]] == [True]
    assert games[rooms["mansion"]]["names"] == [SEAT]
    assert [(each["game"], each["won"]) for each in held["results"]] == [("hangman", True)]
    held.pop("results")  # which have the word of a round that is over
    assert "BANANA" not in json.dumps(held)
    for secret in (zeb.uuid, bo.uuid, "Only Bo", "envelope"):
        assert secret not in response.text


def test_every_column_that_refers_to_an_account_is_covered(memory):
    """For a new one, have its part erase it, and then list it here."""
    covered = {
        "accounts": {"main_id"},
        "audit": {"actor_id", "account_id"},
        "bars": {"account_id"},
        "blocks": {"blocker_id", "blocked_id"},
        "message_stubs": {"account_id"},
        "reporters": {"account_id"},
        "reports": {"author_id"},
        "members": {"account_id"},
        "messages": {"account_id"},
        "result_places": {"account_id"},
        "rooms": {"creator_id", "maker_id", "owner_id"},
        "ratings": {"account_id"},
        "seat_holds": {"account_id"},
        "standings": {"account_id"},
        "traces": {"account_id"},
        "transfers": {"account_id"},
        "word_lists": {"account_id"},
    }
    of_other_things = {"room_id", "message_id", "report_id", "party_id", "result_id"}

    found = {
        table.name: {
            column.name
            for column in table.columns
            if any(key.target_fullname == "accounts.id" for key in column.foreign_keys)
            or (column.name.endswith("_id") and column.name not in of_other_things)
        }
        for table in Model.metadata.tables.values()
    }

    assert {name: columns for name, columns in found.items() if columns} == covered


class TestWithChat:
    @pytest.fixture
    def games(self):
        return ("chat", "hangman")

    def test_the_credential_the_connections_and_the_id_are_gone_for_good(
        self, memory, bo, admin, zeb
    ):
        code = zeb.request("POST", f"{ME}/transfers").json["code"]
        tab, idle, reader = zeb.chat(EVENTS), zeb.connect("/hangman"), bo.chat(f"{CHANNEL}/deleted")
        borrowed = memory.connect("/chat")
        send(borrowed, "/app/account/login", uuid=zeb.uuid)
        said = post(tab, LINE)["content"]

        erase(zeb)

        assert heard(tab, EVENTS) == [{"type": "erased"}]
        assert not any(each.connected for each in (tab, idle, borrowed))
        assert [each["id"] for each in heard(reader, f"{CHANNEL}/deleted")] == [said["id"]]
        assert zeb.request("GET", ME).status_code == 401
        assert (
            memory.http.post("/api/accounts/transfers/redeem", json={"code": code}).status_code
            == 404
        )
        for method in ("GET", "DELETE"):
            assert admin.request(method, f"/api/admin/accounts/{zeb.id}").status_code == 404
        assert admin.request("GET", "/api/admin/accounts").json["total"] == 2
        assert Person(memory).id > zeb.id

    def test_only_the_owner_or_an_admin_erases(self, memory, zeb, bo):
        assert memory.http.delete(ME).status_code == 401
        assert bo.request("DELETE", f"/api/admin/accounts/{zeb.id}").status_code == 403
        foreign = {"Cookie": f"playhall_account={zeb.uuid}", "Origin": "https://elsewhere.example"}
        assert memory.http.delete(ME, headers=foreign).status_code in {401, 403}
        assert zeb.request("GET", ME).status_code == 200

    def test_the_only_admin_must_first_appoint_another(self, admin, bo):
        assert admin.request("DELETE", ME).status_code == 403

        admin.request("PATCH", f"/api/admin/accounts/{bo.id}", admin=True)

        erase(admin)
        assert bo.request("DELETE", f"/api/admin/accounts/{bo.id}").status_code == 403

    def test_a_banned_browser_exports_and_erases_and_stays_banned(self, memory, admin):
        browser = memory.app.test_client()
        first = browser.post("/api/accounts", json={"name": NAME}).json
        second = browser.post("/api/accounts", json={"name": "Second"}).json
        admin.request("PATCH", f"/api/admin/accounts/{first['id']}", banned=True)

        assert browser.get(f"{ME}/export").json["account"]["name"] == NAME
        assert browser.delete(ME).status_code == 204

        assert browser.get(ME).json["id"] > second["id"]
        assert browser.get("/api/chat").json["banned"]
        assert memory.http.get("/api/chat", headers=bearer(second["uuid"])).json["banned"]
        assert stored(memory, "Quirk") == []

    @pytest.mark.parametrize(("how", "pardon"), [("banned", False), ("muteMinutes", 0)])
    def test_a_ban_or_a_mute_that_outlasts_an_account_can_be_found_and_ended(
        self, memory, admin, how, pardon
    ):
        browser = memory.app.test_client()
        first = browser.post("/api/accounts", json={}).json["id"]
        admin.request("PATCH", f"/api/admin/accounts/{first}", **{how: type(pardon)(1)})
        browser.delete(ME)
        heir = browser.get(ME).json["id"]

        in_console = admin.request("GET", "/api/admin/accounts?kind=restricted").json["accounts"]
        for_moderators = admin.request("GET", "/api/moderation/accounts").json
        assert [each["id"] for each in in_console + for_moderators] == [heir, heir]

        pardoned = admin.request("PATCH", f"/api/admin/accounts/{heir}", **{how: pardon}).json
        assert (pardoned["banned"], pardoned["mutedUntil"]) == (False, None)

    def test_a_pupils_ban_does_not_pass_to_the_others_of_a_teachers_browser(self, memory, admin):
        browser = memory.app.test_client()
        teacher, pupil, other = (browser.post("/api/accounts", json={}).json for _ in range(3))
        admin.request("PATCH", f"/api/admin/accounts/{teacher['id']}", moderator=True)
        admin.request("PATCH", f"/api/admin/accounts/{pupil['id']}", banned=True)

        admin.request("DELETE", f"/api/admin/accounts/{pupil['id']}")

        assert not admin.request("GET", f"/api/admin/accounts/{other['id']}").json["banned"]
        assert admin.request("GET", "/api/moderation/accounts").json == []

    def test_a_namesake_behind_a_made_up_name_keeps_the_lines_about_them(
        self, memory, admin, zeb, bo
    ):
        namesake = Person(memory, NAME)
        post(bo.chat(), f"Well done, {NAME}")
        admin.request("PATCH", "/api/admin/settings", madeUpNames=True)

        erase(namesake)

        assert [line["message"] for line in lines(bo)] == [f"Well done, {NAME}"]

    def test_a_browser_keeps_its_other_player_who_is_still_kicked(self, memory, bo):
        browser = memory.app.test_client()
        first, second = (browser.post("/api/accounts", json={}).json for _ in range(2))
        room = hangman.new_game(memory, bo, playerCount=3)
        memory.connect("/hangman", auth={"uuid": second["uuid"]}).call("join", {"roomCode": room})
        memory.hall.members.kick(memory.hall.rooms.get(room), second["id"])

        assert browser.delete(ME, headers=bearer(second["uuid"])).status_code == 204

        assert browser.get(ME).json["id"] == first["id"]
        again = memory.connect("/hangman", auth={"uuid": first["uuid"]})
        assert again.call("join", {"roomCode": room})["error"]["code"] == "KICKED"

    def test_others_lines_lose_the_mention_and_keep_their_words(self, memory, bo, cy):
        the, namesake = Person(memory, "the"), Person(memory, "Cy")
        both = json.dumps([{"accountId": the.id}, {"accountId": cy.id}])
        post(bo.chat(), "@the and @Cy, the theme", metadata=both)

        erase(the)
        erase(namesake)

        [line] = lines(bo)
        assert line["message"] == f"@#{the.id} and @Cy, the theme"
        assert json.loads(line["metadata"]) == [{"accountId": cy.id}]

    def test_rooms_pass_on_or_stay_for_those_who_played_or_go(self, memory, zeb, bo):
        shared, visited, own = (
            hangman.new_game(memory, zeb, name=name, playerCount=3, words=["Zebulón Quirk", "pear"])
            for name in ("Shared", "Visited", "Own")
        )
        hangman.join(memory, shared, bo)
        hangman.join(memory, visited).close()

        erase(zeb)

        rooms = memory.hall.rooms
        assert (rooms.get(shared).owner_id, rooms.get(visited).owner_id) == (bo.id, None)
        assert rooms.options_of(rooms.get(shared))["words"] == ["PEAR"]
        assert rooms.get(own) is None

    def test_taking_a_name_is_no_way_to_rename_the_rooms_of_others(self, memory, bo):
        room = hangman.new_game(memory, bo, name="Friday")

        erase(Person(memory, "Friday"))

        assert memory.hall.rooms.get(room).name == "Friday"

    def test_what_was_under_way_cannot_write_the_name_back(self, memory, zeb, bo):
        hall, stale = memory.hall, Account(zeb.id, NAME)
        room = hangman.new_game(memory, bo)
        erase(zeb)

        for late in (
            lambda: hall.chat.store.post(CHANNEL, Line(stale, NAME, LINE)),
            lambda: hall.accounts.rename(stale, FORMER),
            lambda: hall.rooms.create("hangman", NAME, {}, private=False, creator_id=zeb.id),
            lambda: hall.members.admitting(Session(account=stale, room_id=room)).__enter__(),
        ):
            with pytest.raises(Refusal):
                late()

        assert stored(memory, *TELLTALES) == []

    def test_an_erasure_that_was_cut_short_finishes_after_a_restart(self, memory, zeb, bo):
        def fail(_erased):
            raise Unavailable

        post(zeb.chat(), LINE)
        post(bo.chat(), f"Hello, {NAME}")
        memory.hall.personal_data["games"] = PersonalData(lambda _: None, fail)
        assert zeb.request("DELETE", ME).status_code == 503
        assert stored(memory, "Pickwick")

        memory.crash()
        orders.carry_out_all(memory.hall)

        assert stored(memory, *TELLTALES) == []

    def test_a_package_that_is_not_being_served_loses_its_rows_too(self, memory, zeb):
        post(zeb.chat(), LINE)
        zeb.request("POST", "/hangman/wordlists/saved", name="Pets", words=["Pickwick"])
        memory.restart(games=())

        erase(zeb)

        assert stored(memory, *TELLTALES) == []

    def test_what_an_earlier_version_left_in_free_pages_goes_too(self, memory, zeb):
        with closing(sqlite3.connect(memory.hall.server.database.main.url.database)) as db:
            db.execute("PRAGMA secure_delete=OFF")
            db.execute("CREATE TABLE old AS SELECT ?", [LINE * 10_000])
            db.execute("DROP TABLE old")
            db.execute("PRAGMA wal_checkpoint(TRUNCATE)")
        assert stored(memory, "Pickwick")

        erase(zeb)

        assert stored(memory, "Pickwick") == []

    def test_a_large_file_is_rewritten_once_nobody_plays(self, memory, zeb, bo, cy, monkeypatch):
        monkeypatch.setattr(purge, "QUICK_BYTES", 0)
        server = memory.hall.server
        owed = purge.Purge(server.database, server.checkpoints, memory.tasks, server.rates).is_owed
        player = hangman.join(memory, hangman.new_game(memory, bo), bo)
        post(zeb.chat(), LINE)
        erase(cy)
        assert not owed()

        erase(zeb)
        memory.tasks.advance(700)
        assert owed()
        assert stored(memory, *TELLTALES) == []

        player.close()
        memory.tasks.advance(700)
        assert not owed()

    def test_one_erasure_after_another_cannot_keep_the_games_waiting(self, make_hall):
        memory = make_hall(rate_limits=True)
        server, bo = memory.hall.server, Person(memory)
        owed = purge.Purge(server.database, server.checkpoints, memory.tasks, server.rates).is_owed
        hangman.join(memory, hangman.new_game(memory, bo), bo)
        erase(Person(memory))
        assert not owed()

        erase(Person(memory, NAME))
        assert owed()
        assert stored(memory, "Quirk") == []

        memory.tasks.advance(121)
        assert not owed()

    def test_exports_are_rate_limited(self, make_hall):
        eager = Person(make_hall(rate_limits=True))

        statuses = [eager.request("GET", f"{ME}/export").status_code for _ in range(11)]

        assert statuses == [200] * 10 + [429]
