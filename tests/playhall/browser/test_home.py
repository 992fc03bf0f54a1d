"""The home page: its lists, and the ways into a room."""

import sqlite3
from contextlib import closing

from playwright.sync_api import expect

from tests.harness.accounts import bearer, new_account
from tests.harness.visitors import PHONE


def new_room(server, name, creator=None, **options) -> str:
    headers = bearer(creator["uuid"]) if creator else {}
    body = {"name": name, "width": 8, **options}
    return server.request("POST", "/game/", json=body, headers=headers).json()["id"]


def ask_for(visitor, room: str) -> None:
    visitor.wait_until_live()
    visitor.page.get_by_placeholder("Code, link or room name").fill(room)
    visitor.page.keyboard.press("Enter")


def test_rooms_and_people_appear_as_they_come_and_their_names_are_text(server, visit):
    ada = visit(server, "Ada")
    other = visit(server, "A&B<3")
    room = new_room(server, "<b>Bold</b>", other.account)
    card = ada.page.locator("#open-rooms li", has_text="<b>Bold</b>")
    expect(card).to_contain_text("Pixel Smash, by A&B<3")
    expect(ada.crowd).to_contain_text("A&B<3")

    other.page.get_by_label("Playing as").fill("李雷 🐺")
    other.press("Save name")
    expect(other.name).to_have_text("李雷 🐺")
    expect(ada.crowd).to_contain_text("李雷 🐺")

    card.get_by_role("link", name="Watch").click()
    expect(ada.page).to_have_url(f"{server.url}/pixelsmash/{room}?watch=1")
    ada.wait_until_live()
    ada.page.get_by_role("link", name="Playhall").click()
    expect(ada.page.locator("#my-rooms")).to_contain_text("<b>Bold</b>")


def test_a_room_is_found_by_its_name_or_its_link(server, visit):
    twins = {new_room(server, "Twin attic"), new_room(server, "twin ATTIC")}
    single, hidden = new_room(server, "Lone attic"), new_room(server, "Den", private=True)
    ada = visit(server, "Ada")

    ask_for(ada, "Den")
    expect(ada.page.locator("#wanted-room-error")).to_contain_text("No open room has that name")
    ask_for(ada, "twin attic")
    doors = ada.dialog.get_by_role("link", name="Join")
    expect(doors).to_have_count(2)
    assert {door.get_attribute("href").split("/")[-1] for door in doors.all()} == twins

    for asked, room in [(" LONE attic ", single), (f"{server.url}/r/{hidden}", hidden)]:
        ada.page.goto(server.url)
        ask_for(ada, asked)
        expect(ada.page).to_have_url(f"{server.url}/pixelsmash/{room}")


def test_a_room_comes_first_when_it_is_my_turn_even_in_a_game_with_no_card(start_server, visit):
    server = start_server(env={"PLAYHALL_GAMES": "chat,tests.playhall.browser.plain_game"})
    account = new_account(server, "Ada")
    waiting, _ = (
        server.request("POST", f"/plain/{name}/creator/{account['id']}").json()["id"]
        for name in ("Waiting", "Resting")
    )
    ada = visit(server, account)
    expect(ada.page.locator(".game-card")).to_contain_text("Noughts & crosses")
    expect(ada.page.locator("#my-rooms .game-art")).to_have_count(2)

    with closing(sqlite3.connect(server.data_dir / "playhall.sqlite3")) as database, database:
        database.execute("UPDATE members SET to_move = 1 WHERE room_id = ?", [waiting])
    server.request("POST", f"/plain/{waiting}/turn/{account['id']}")
    expect(ada.page.locator("#announcer")).to_have_text("It is your turn in Waiting")
    expect(ada.page.locator(".room-card h3")).to_have_text(["Waiting", "Resting"])
    expect(ada.page.locator("#my-turn h3")).to_have_text(["Waiting"])

    ada.press("Leave Waiting")
    ada.confirm("Leave")
    expect(ada.page.locator("#my-turn")).to_be_hidden()


def test_a_server_without_chat_still_lists_its_rooms_page_by_page(start_server, visit):
    settings = {"PLAYHALL_GAMES": "pixelsmash", "PLAYHALL_RATE_LIMITS": "off"}
    server = start_server(env=settings)
    for number in range(24):
        new_room(server, f"Room {number}", new_account(server))
    ada = visit(server, "Ada", live=False)
    rooms = ada.page.locator("#open-rooms li")
    expect(rooms).to_have_count(24)
    expect(ada.chat).to_have_count(0)
    ada.press("More rooms")
    expect(rooms).to_have_count(25)

    rooms.get_by_role("link", name="Join: Welcome").click()
    ada.wait_until_live()
    ada.say("the canvas still talks")
    expect(ada.chat).to_contain_text("the canvas still talks")


def test_no_control_is_cut_off_a_phone_even_in_spanish(start_server, visit):
    server = start_server()  # with nobody else in the row of players, which scrolls
    phone = visit(server, "W" * 32, locale="es-ES", **PHONE)
    new_room(server, "M" * 64, phone.account)
    expect(phone.page.locator("#open-rooms")).to_contain_text("M" * 64)
    assert phone.controls_cut_off_a_phone() == []


def test_my_rooms_keep_up_with_what_i_do_on_another_device(server, visit):
    laptop = visit(server, "Ada", path=None)
    laptop.page.clock.install()
    room = new_room(server, "Elsewhere", laptop.account, private=True)
    laptop.page.goto(server.url)
    laptop.wait_until_live()
    expect(laptop.page.locator("#my-rooms")).to_contain_text("Elsewhere")
    server.request("DELETE", f"/api/rooms/{room}", headers=bearer(laptop.account["uuid"]))
    laptop.page.clock.fast_forward(10_000)
    expect(laptop.page.locator("#my-rooms")).to_be_hidden()
