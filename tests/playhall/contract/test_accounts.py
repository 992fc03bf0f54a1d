"""The account routes of docs/protocol.md."""

from tests.harness.accounts import bearer, cookie, new_account
from tests.harness.refusals import http_refusal

ELSEWHERE = "http://elsewhere.test"


def me(server, headers):
    return server.request("GET", "/api/accounts/me", headers=headers)


def test_an_account_is_made_read_and_renamed(any_server):
    account = new_account(any_server, "  Zoe\u0301 🐺 ")
    headers = bearer(account["uuid"])

    assert account.keys() == {"id", "uuid", "name"}
    assert isinstance(account["id"], int)
    assert me(any_server, headers).json() == {"id": account["id"], "name": "Zo\u00e9 🐺"}
    renamed = any_server.request(
        "PATCH", "/api/accounts/me/", data={"name": "A&B<3"}, headers=headers
    )
    assert (
        renamed.json() == me(any_server, headers).json() == {"id": account["id"], "name": "A&B<3"}
    )
    assert any_server.request("POST", "/api/accounts").json()["name"]


def test_a_wrong_name_is_refused_and_the_old_one_kept(any_server):
    headers = bearer(new_account(any_server, "李雷")["uuid"])

    for name in ("", "   ", "x" * 33, "a\x00b", "a\nb", 7, ["Bob"]):
        for method, path in (("POST", "/api/accounts"), ("PATCH", "/api/accounts/me")):
            response = any_server.request(method, path, json={"name": name}, headers=headers)
            assert http_refusal(response) == (400, "INVALID"), name
            assert list(response.json()["errors"]) == ["name"]
    assert me(any_server, headers).json()["name"] == "李雷"


def test_a_bearer_beats_the_cookie_which_counts_only_on_its_own_origin(any_server):
    ann, bob = new_account(any_server), new_account(any_server)
    own_page = cookie(ann["uuid"], any_server.url)

    assert me(any_server, own_page).json()["id"] == ann["id"]
    assert me(any_server, own_page | bearer(bob["uuid"])).json()["id"] == bob["id"]
    for headers in (
        {},
        own_page | bearer("unknown"),
        cookie("stale", any_server.url),
        *(cookie(ann["uuid"], origin) for origin in (ELSEWHERE, "http://127.0.0.1:1", "null")),
    ):
        assert http_refusal(me(any_server, headers)) == (401, "UNAUTHORIZED"), headers


def test_the_cookie_does_not_count_in_a_script_tags_request(any_server):
    headers = {"Cookie": f"playhall_account={new_account(any_server)['uuid']}"}

    answers = [
        any_server.request("GET", f"/api/accounts/me{q}", headers=headers) for q in ("", "?j=0")
    ]

    assert [answer.status_code for answer in answers] == [200, 401]


def test_the_cookie_is_set_only_for_a_page_of_ours_with_no_account(any_server):
    def sign_up(headers):
        return any_server.request("POST", "/api/accounts", headers=headers)

    first = sign_up({"Origin": any_server.url})

    uuid = first.json()["uuid"]
    attributes = set(first.headers["Set-Cookie"].split("; "))
    assert {f"playhall_account={uuid}", "HttpOnly", "SameSite=Lax"} <= attributes
    assert "Set-Cookie" in sign_up(cookie("stale", any_server.url)).headers
    for headers in (cookie(uuid, any_server.url), {"Origin": ELSEWHERE}):
        response = sign_up(headers)
        assert response.json()["uuid"] != uuid
        assert "Set-Cookie" not in response.headers


def test_the_credential_is_in_neither_the_data_folder_nor_the_log(any_server):
    account = new_account(any_server, "Findable Name")
    me(any_server, bearer(account["uuid"]))

    stored = any_server.stored()

    assert b"Findable Name" in stored
    assert account["uuid"].encode() not in stored + any_server.log.encode()
