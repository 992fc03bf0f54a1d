"""Carrying an account to another device."""

from uuid import UUID

import pytest

from tests.harness.accounts import cookie


def new_code(person):
    return person.request("POST", "/api/accounts/me/transfers").json["code"]


def use(memory, step, code, **options):
    return memory.http.post(f"/api/accounts/transfers/{step}", json={"code": code}, **options)


def test_a_code_gives_the_same_account_once_even_after_a_restart(memory, ada):
    code = new_code(ada)
    memory.crash()
    assert use(memory, "preview", code).json == {"id": ada.id, "name": "Ada"}
    response = use(memory, "redeem", code)
    assert response.json == {"id": ada.id, "uuid": ada.uuid, "name": "Ada"}
    assert ada.uuid in response.headers["Set-Cookie"]
    assert (
        use(memory, "redeem", code).status_code == use(memory, "preview", code).status_code == 404
    )


def test_a_code_expires_and_a_newer_one_cancels_it(memory, ada, bo):
    first, others, second = new_code(ada), new_code(bo), new_code(ada)
    memory.tasks.advance(299)
    statuses = [use(memory, "preview", code).status_code for code in (first, others, second)]
    assert statuses == [404, 200, 200]
    memory.tasks.advance(2)
    assert use(memory, "redeem", second).status_code == 404


def test_another_site_can_neither_take_an_account_nor_plant_one(memory, ada):
    foreign = cookie(ada.uuid, "https://elsewhere.example")
    assert memory.http.post("/api/accounts/me/transfers", headers=foreign).status_code == 401
    assert "Set-Cookie" not in use(memory, "redeem", new_code(ada), headers=foreign).headers


def test_neither_the_link_nor_the_database_holds_the_uuid(memory, ada):
    own = cookie(ada.uuid, "http://localhost")
    transfer = memory.http.post("/api/accounts/me/transfers", headers=own).json
    assert transfer["url"] == f"http://localhost/move#{transfer['code']}"
    assert ada.uuid not in repr(transfer)
    stored = b"".join(path.read_bytes() for path in memory.hall.settings.data_dir.iterdir())
    for secret in (ada.uuid.encode(), UUID(ada.uuid).bytes, transfer["code"].encode()):
        assert secret not in stored


@pytest.mark.parametrize("code", [None, "", 5, "x" * 65])
def test_a_misshapen_code_is_refused(memory, code):
    assert use(memory, "redeem", code).status_code == 400
