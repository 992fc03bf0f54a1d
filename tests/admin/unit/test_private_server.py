"""A join code and a closed door, on a hall in memory."""

import base64
import posixpath
import re
from functools import partial

import pytest

from playhall.settings import BUILT_IN_GAMES
from playhall.web.links import qr_svg
from tests.harness.accounts import bearer
from tests.harness.people import Person

CODE = "Purple Otter"
RESTRICTIONS = [{"joinCode": CODE}, {"newAccounts": False}]
PAGE = {"Accept": "text/html"}
# All that answers a caller with no account. `/` is the join page, and the files are its own.
OPEN_ROUTES = {
    "GET /",
    "GET /healthz",
    "GET /move",
    "GET /admin/claim",
    "POST /api/accounts",
    "POST /api/accounts/resume",
    "POST /api/accounts/claim",
    "POST /api/accounts/transfers/preview",
    "POST /api/accounts/transfers/redeem",
}
OWN_DATA = {"GET /api/accounts/me", "GET /api/accounts/me/export", "DELETE /api/accounts/me"}
UPGRADE = {"Connection": "Upgrade", "Upgrade": "websocket"}
either_restriction = pytest.mark.parametrize("restriction", RESTRICTIONS, ids=["private", "closed"])


@pytest.fixture
def games():
    return ("pixelsmash", "chat")


@pytest.fixture
def whole(make_hall):
    """Every game, one from outside too, and a route and a namespace that check nothing."""
    memory = make_hall(games=(*BUILT_IN_GAMES, "examples.tictactoe"))
    memory.app.add_url_rule("/careless", "careless", lambda: "secret", methods=["GET", "OPTIONS"])
    memory.hall.server.socketio.extension.on_event("connect", lambda *_: None, "/careless")
    return memory


def set_up(admin, **settings):
    assert admin.request("PATCH", "/api/admin/settings", **settings).status_code == 200


def make_admin(memory):
    person = Person(memory, "Teacher")
    memory.hall.accounts.standings.change(memory.hall.accounts.get(person.id), admin=True)
    return person


def ban(admin, person):
    path = f"/api/admin/accounts/{person.id}"
    assert admin.request("PATCH", path, banned=True).status_code == 200


def join(memory, code, **options):
    return memory.http.post("/api/accounts", json={"joinCode": code}, **options)


def key_in(url):
    return url.partition("#join=")[2]


def cookie(person):
    return {"Cookie": f"playhall_account={person.uuid}"}


def every_request(memory, room_id):
    """Each route of the app, as its name and a function that calls it with some headers."""
    for rule in memory.app.url_map.iter_rules():
        path = re.sub(r'<any\("([^"]+)[^>]*>', r"\1", rule.rule)
        path = re.sub(r"<[^>]*>", room_id, re.sub(r"<int[^>]*>", "1", path))
        for method in sorted(rule.methods - {"HEAD", "OPTIONS"}):

            def call(headers, method=method, path=path, rule=rule):
                headers = headers | (UPGRADE if rule.websocket else {})
                return memory.http.open(path, method=method, headers=headers)

            yield f"{method} {rule.rule}", call


def every_namespace(memory):
    server = memory.hall.server.socketio.extension.server
    return {"/", *server.handlers, *server.namespace_handlers}


@either_restriction
def test_no_route_or_namespace_answers_an_outsider_but_those_that_are_listed(whole, restriction):
    admin, pupil = make_admin(whole), Person(whole, "Pupil")
    made = admin.request("POST", "/game/", name="Classroom").json
    ban(admin, pupil)
    set_up(admin, **restriction)
    requests = dict(every_request(whole, made["id"]))
    assert {"GET /hangman/ws", "POST /tictactoe/rooms", "GET /careless"} <= requests.keys()

    def answering(headers, refusal):
        return {name for name, call in requests.items() if call(headers).status_code != refusal}

    from_elsewhere = cookie(admin) | {"Sec-Fetch-Site": "same-site", "Sec-Fetch-Dest": "image"}
    for headers in ({}, PAGE, bearer(made["hostToken"]), from_elsewhere):
        assert OPEN_ROUTES >= answering(headers, 401) >= {"GET /", "GET /healthz"}
    for name, call in requests.items():
        assert not re.search("Classroom|Teacher|secret", call(PAGE).text), name

    namespaces, query = every_namespace(whole), f"gameId={made['id']}"
    assert {"/chat", "/tictactoe", "/careless"} <= namespaces
    for namespace in namespaces:
        for auth in (None, {"hostToken": made["hostToken"]}, {"uuid": pupil.uuid}, {"uuid": 7}):
            client = whole.connect(namespace, query, auth)
            assert (client.connected, client.events) == (False, []), namespace
    assert admin.connect("/careless").connected

    del requests["DELETE /api/accounts/me"]
    assert answering(bearer(pupil.uuid), 403) <= OPEN_ROUTES | OWN_DATA


def test_an_unknown_path_a_wrong_method_and_a_preflight_tell_an_outsider_nothing(whole):
    set_up(make_admin(whole), joinCode=CODE)

    for method, path in (("GET", "/nowhere"), ("PUT", "/game/"), ("HEAD", "/api/rooms")):
        assert whole.http.open(path, method=method).status_code == 401
    for path in ("/careless", "/nowhere", "/fairsocket/0/a/xhr"):
        answer = whole.http.options(path)
        assert (answer.status_code, answer.text) == (204, "")
        assert "Authorization" in answer.headers["Access-Control-Allow-Headers"]


def test_the_namespace_that_nobody_serves_is_refused_too(make_hall):
    memory = make_hall(games=("chat",))
    before = memory.connect("/")
    assert before.connected

    set_up(make_admin(memory), joinCode=CODE)

    assert not before.connected
    assert not memory.connect("/").connected


@pytest.mark.parametrize("language", ["en", "es"])
def test_an_outsiders_pages_are_the_same_whatever_the_hall_holds(whole, make_hall, language):
    admin, bare = make_admin(whole), make_hall(games=("hangman",), join_code="other")
    room = admin.new_canvas(name="Classroom")
    set_up(admin, joinCode=CODE, paused=True, games=["misterio"])

    for path in ("/", f"/r/{room}", "/move", "/admin/claim"):
        pages = [m.http.get(f"{path}?lang={language}", headers=PAGE).text for m in (whole, bare)]
        assert pages[0] == pages[1]


def test_an_outsider_gets_every_file_of_its_pages_and_none_of_a_games(memory, admin, bo):
    ban(admin, bo)
    set_up(admin, joinCode=CODE)
    pages = [memory.http.get(path) for path in ("/", "/move", "/admin/claim")]
    pages.append(memory.http.get("/", headers=cookie(bo)))
    wanted = [path for page in pages for path in re.findall(r'"(/static/[^"#]+)', page.text)]

    for path in wanted:
        with memory.http.get(path) as answer:
            assert answer.status_code == 200, path
            text = "" if path.endswith(".woff2") else answer.text
        for name in re.findall(r'(?:import|url\()"([^"]+)"', text):
            needed = posixpath.normpath(posixpath.join(posixpath.dirname(path), name))
            wanted += [] if needed in wanted else [needed]

    assert any("join-page.js" in path for path in wanted)
    assert any("cyrillic" in path for path in wanted)
    version = wanted[0].split("/")[2]
    for path in (
        "pixelsmash/host-tokens.js",
        "playhall/../pixelsmash/host-tokens.js",
        f"{version}/pixelsmash/host-tokens.js",
        f"{version}/~playhall:api.js~pixelsmash:host-tokens.js",
        f"{version}/~playhall:css:base.css,pixelsmash:css:sketch.css",
        f"{version}/~playhall:connection.js",  # for what it imports
        f"{version}/playhall/connection.js",
    ):
        assert memory.http.get(f"/static/{path}").status_code == 401
        assert admin.request("HEAD", f"/static/{path}").status_code in {200, 404}


def test_an_account_is_made_only_with_the_code_however_it_is_typed(memory, admin):
    set_up(admin, joinCode=CODE)

    assert join(memory, None).status_code == 401
    assert join(memory, None, headers=bearer(admin.uuid)).status_code == 401
    assert join(memory, "Purple").status_code == 403
    assert "joinCode" in join(memory, "púrpura 🦦").json["errors"]
    for typed in (CODE, "  purple otter\n", "PURPLE  OTTER"):
        uuid = join(memory, typed).json["uuid"]
        assert memory.http.get("/api/rooms", headers=bearer(uuid)).status_code == 200
        assert memory.connect("/chat", auth={"uuid": uuid}).connected


def test_a_chat_login_makes_an_account_only_with_the_code_and_an_open_door(admin):
    chat = admin.chat()

    def log_in(**body):
        return chat.call(
            "send", {"destination": "/app/account/login", "body": {"uuid": "", **body}}
        )

    set_up(admin, joinCode=CODE)
    assert log_in()["error"]["code"] == "UNAUTHORIZED"
    assert log_in(joinCode="wrong")["error"]["code"] == "FORBIDDEN"
    assert log_in(joinCode=CODE)["status"] == "CREATED"
    set_up(admin, newAccounts=False)
    assert log_in(joinCode=CODE)["error"]["code"] == "FORBIDDEN"


def test_every_invite_carries_a_key_that_lasts_as_long_as_the_code(memory, admin):
    room = admin.new_canvas()
    assert admin.request("GET", "/api/admin/invite").json["url"] == "http://localhost/"
    assert admin.request("GET", "/api/invite").json == {"key": None}
    set_up(admin, joinCode=CODE)

    invite = admin.request("GET", "/api/admin/invite").json
    key, link = key_in(invite["url"]), admin.request("GET", f"/api/rooms/{room}").json["inviteUrl"]
    assert link == f"http://localhost/r/{room}#join={key}"
    assert admin.request("GET", f"/api/rooms/{room}/qr.svg").data == qr_svg(link)
    assert base64.b64decode(invite["qr"].partition(",")[2]) == qr_svg(invite["url"])
    assert admin.request("GET", "/api/invite").json == {"key": key}

    memory.restart()
    set_up(admin, joinCode=CODE, chat=False)
    assert join(memory, key).status_code == 201
    for code in ("another", CODE):
        set_up(admin, joinCode=code)
        assert join(memory, key).status_code == 403


def test_a_code_from_the_environment_has_a_lasting_key_that_is_this_servers_own(make_hall):
    one, other = make_hall(join_code=CODE), make_hall(join_code=CODE)
    key = one.hall.policy.invite_key

    one.restart()

    assert join(one, key).status_code == 201
    assert join(other, key).status_code == 403


def test_wrong_codes_keep_neither_the_code_nor_an_invite_from_working(make_hall):
    memory = make_hall(join_code=CODE, rate_limits=True, limits={"accounts_per_minute": 3})
    guess = partial(join, memory, "wrong")

    assert [guess().status_code for _ in range(11)] == [403] * 10 + [429]
    assert join(memory, memory.hall.policy.invite_key).status_code == 201
    assert guess(environ_base={"REMOTE_ADDR": "203.0.113.9"}).status_code == 403
    assert join(memory, CODE).status_code == 201


def test_a_link_from_another_site_shows_a_player_the_page(memory, admin):
    room = admin.new_canvas(name="Classroom")
    set_up(admin, joinCode=CODE)
    followed = PAGE | {"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Dest": "document"}

    page = memory.http.get(f"/pixelsmash/{room}", headers=followed | cookie(admin))
    assert (page.status_code, "Classroom" in page.text) == (200, True)
    assert memory.http.post("/game/", headers=followed | cookie(admin)).status_code == 401


def test_a_uuid_in_the_query_opens_sockets_alone(memory, admin):
    set_up(admin, joinCode=CODE)

    assert memory.http.get(f"/fairsocket/info?uuid={admin.uuid}").status_code == 200
    assert memory.http.get("/fairsocket/info?uuid=nobody").status_code == 401
    assert memory.http.post(f"/game/?uuid={admin.uuid}").status_code == 401


def test_metrics_need_their_token_even_on_the_loopback(make_hall):
    memory = make_hall(join_code=CODE, metrics_token="t" * 16)

    assert memory.http.get("/metrics").status_code == 401
    assert memory.http.get("/metrics", headers=bearer("t" * 16)).status_code == 200
    assert memory.http.get("/api/rooms", headers=bearer("t" * 16)).status_code == 401


def test_a_closed_server_makes_no_account_but_lets_one_move(memory, admin, ada):
    set_up(admin, joinCode=CODE)
    key = memory.hall.policy.invite_key
    set_up(admin, newAccounts=False)

    for code in (None, CODE, key):
        assert join(memory, code).status_code == 403
        assert join(memory, code, headers=bearer(ada.uuid)).status_code == 403
    code = ada.request("POST", "/api/accounts/me/transfers").json["code"]
    moved = memory.http.post("/api/accounts/transfers/redeem", json={"code": code})
    assert moved.json["uuid"] == ada.uuid


@either_restriction
def test_guests_and_the_banned_go_at_once_and_others_stay(memory, admin, ada, bo, restriction):
    canvas = ada.new_canvas()
    ban(admin, bo)
    guests = [memory.connect("/", f"gameId={canvas}"), memory.connect("/chat")]
    logged_in, banned = memory.connect("/chat"), bo.chat()
    logged_in.call("send", {"destination": "/app/account/login", "body": {"uuid": ada.uuid}})
    players = [ada.visit(canvas), logged_in]

    set_up(admin, **restriction)

    for client, code in (*((guest, "UNAUTHORIZED") for guest in guests), (banned, "BANNED")):
        assert (client.connected, client.received("error")[-1]["code"]) == (False, code)
    assert all(player.connected for player in players)
    assert memory.hall.sessions.online(canvas) == 1

    ban(admin, ada)
    assert not any(player.connected for player in players)


@either_restriction
def test_a_banned_account_is_told_so_and_keeps_the_rights_to_its_data(admin, bo, restriction):
    ban(admin, bo)
    set_up(admin, **restriction)

    assert "banned you" in bo.request("GET", "/").text
    assert bo.request("GET", "/api/accounts/me/export").status_code == 200
    assert bo.request("DELETE", "/api/accounts/me").status_code == 204
    assert bo.request("GET", "/api/rooms").status_code == 401


def test_opening_up_again_lets_guests_in(memory, admin):
    set_up(admin, joinCode=CODE, newAccounts=False)
    set_up(admin, joinCode=None, newAccounts=True)

    assert memory.http.get("/api/rooms").status_code == 200
    assert memory.connect("/chat").connected
    assert join(memory, "an old code").status_code == 201
