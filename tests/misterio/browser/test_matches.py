"""Whole matches, in real browsers."""

import re

import pytest
from playwright.sync_api import expect

from tests.harness.accounts import new_account
from tests.harness.browser_fixtures import SERVER_AWAY
from tests.harness.visitors import PHONE
from tests.misterio.browser.pages import Detective, envelope_of, seat_everyone, walk_to_a_room
from tests.misterio.contract.players import Player, play_idly

SEEDED = {
    "PLAYHALL_GAMES": "misterio,chat,tests.misterio.browser.seeded",
    "PLAYHALL_LIMIT_BOT_PAUSE_MS": "1",
    "PLAYHALL_RATE_LIMITS": "off",
    "PYTHONHASHSEED": "0",
}
SUSPICIONS_NEAR_THE_END = 15  # with this deal, a computer player wins after 22

# Stays in the match for as long as it lasts: every dialog gets its first choice.
TAKE_THE_OBVIOUS_STEP = """() => {
    const dialog = document.querySelector("dialog[open]");
    for (const fieldset of dialog?.querySelectorAll("fieldset") ?? []) {
        fieldset.querySelector("input").click();
    }
    const steps = ".card-button:enabled, .button-primary:not([hidden])";
    (dialog ?? document.querySelector("#actions")).querySelector(steps)?.click();
    return document.querySelector("#envelope").checkVisibility();
}"""


def test_three_browsers_play_to_the_end_look_back_and_play_again(arrive):
    ada = arrive("Ada")
    path = ada.create()
    players = seat_everyone([ada, arrive("Bob", path), arrive("A&B<3", path)])
    envelope = envelope_of(players)
    latecomer = arrive("Dee", path)
    latecomer.page.get_by_role("link", name="Watch").click()

    first, second, third = walk_to_a_room(players)
    first.action("suspect").click()
    first.name_cards(envelope[:2])
    expect(latecomer.headline).to_contain_text("asks")
    second.answer()
    expect(second.question).to_be_hidden()
    expect(second.headline).not_to_contain_text("asks you")
    if "asks" in second.headline.inner_text():
        third.answer()
    first.confirm("Got it")
    first.take("end")

    second.accuse(["Mummy" if envelope[0] == "Ghost" else "Ghost", *envelope[1:]])
    expect(second.detail).to_contain_text("You accused wrongly")
    for player in (first, second, third, latecomer):
        expect(player.toasts).to_contain_text(f"{second.name.text_content()} accused wrongly")
    third.accuse(envelope)
    expect(third.headline).to_have_text("You win!")
    assert latecomer.cards("#envelope") == envelope
    expect(latecomer.page.locator("#hand")).to_be_hidden()

    first.page.goto(first.page.url + "?replay=1")
    expect(first.page.locator("#replay-place")).to_contain_text("Step 1 of")
    expect(first.page.locator("#envelope")).to_be_hidden()
    first.page.keyboard.press("End")
    assert first.cards("#envelope") == envelope
    third.press("Play again")
    expect(third.seats).to_have_count(3)
    for player in (first, second, latecomer):
        expect(player.page.locator("#later-round")).to_contain_text("Round 2 has begun")
        assert player.cards("#envelope") == envelope
    expect(first.page.locator("#replay-place")).to_be_visible()
    third.page.reload()
    third.press("Earlier rounds")
    expect(third.page.locator("#replay-step")).to_be_focused()
    third.page.keyboard.press("End")
    assert third.cards("#envelope") == envelope
    first.press("Go to round 2")
    expect(first.seats).to_have_count(3)


def play_until_near_the_end(player: Player) -> None:
    """Stop where the match waits for this player to roll."""
    while True:
        view = player.view(lambda view: view["phase"] != "WAITING")
        suspicions = sum(entry["kind"] == "suspicion" for entry in view["log"])
        assert view["phase"] != "OVER", f"The match ended after {suspicions} suspicions"
        is_own_turn = view["turn"]["seat"] == view["you"]["number"]
        if is_own_turn and suspicions >= SUSPICIONS_NEAR_THE_END:
            return
        play_idly(player, view)


@pytest.mark.smoke
def test_one_person_plays_five_computer_players_to_the_end(start_server, arrive, open_client):
    server = start_server(env=SEEDED)
    account = new_account(server, "Ada")
    ada = arrive(account, on=server)
    path = ada.create()
    for seated in range(2, 7):
        ada.press("Add a hard computer player")
        expect(ada.seats).to_have_count(seated)
    expect(ada.seats.last).to_contain_text("Hard")
    ada.press("Start the game")
    hand = ada.cards()

    ada.page.goto("about:blank")
    client = open_client(server.url, namespace="/misterio", auth={"uuid": account["uuid"]})
    by_socket = Player(client, "Ada")
    by_socket.lobby = path.rpartition("/")[2]
    by_socket.send("lobby_join")
    play_until_near_the_end(by_socket)
    client.close()

    ada.page.goto(server.url + path)
    assert ada.cards() == hand
    ada.page.wait_for_function(TAKE_THE_OBVIOUS_STEP, polling=50, timeout=90_000)
    expect(ada.headline).to_contain_text("wins")


def test_a_reload_and_a_crash_bring_back_the_hand_the_marks_and_the_question(start_server, arrive):
    server = start_server(env=SEEDED)
    ada = arrive("Ada", on=server)
    asker, asked = walk_to_a_room(seat_everyone([ada, arrive("Bob", ada.create(), on=server)]))
    hand = asked.cards()
    asked.page.locator("#notes .is-pencil").first.click()
    marks = asked.page.locator("#notes .is-pencil.note-no")
    expect(marks).to_have_count(1)
    asker.action("suspect").click()
    asker.name_cards(["Ghost", "Maid"])
    expect(asked.question).to_be_visible()

    asked.page.reload()
    expect(asked.question).to_be_visible()
    for player in (asker, asked):
        player.page.expected_errors += SERVER_AWAY
    server.kill()
    expect(asked.connection).to_have_attribute("data-state", "reconnecting")
    server.start()
    asked.page.reload()

    assert asked.cards("#answer")[:2] == ["Ghost", "Maid"]
    assert asked.cards() == hand
    expect(marks).to_have_count(1)
    asked.answer()
    expect(asker.page.locator("#finding")).to_be_visible()


def test_the_keyboard_alone_moves_suspects_answers_marks_and_accuses(arrive):
    ada = arrive("Ada")
    players = seat_everyone([ada, arrive("Bob", ada.create())])
    keys = players[0].page.keyboard
    expect(players[0].action("roll")).to_be_focused()
    keys.press("Enter")
    expect(players[0].detail).to_contain_text("You rolled")
    expect(players[0].next_step).to_be_focused()
    keys.press("Shift+Tab")
    expect(players[0].page.locator(".lit:focus")).to_have_count(1)
    keys.press("ArrowRight")
    keys.press("Enter")
    expect(players[0].action("end")).to_be_visible()
    expect(players[0].page.locator("#announcer")).to_contain_text("Your turn")

    asker, asked = walk_to_a_room(players, Detective.take_by_keyboard)
    keys = asker.page.keyboard
    asker.key_in("Suspect")
    for key in ["Space", "Tab", "Space", "Enter"]:
        keys.press(key)
    asked.tab_to(asked.answers.first)
    asked.page.keyboard.press("Enter")
    asker.key_in("Got it")

    asker.tab_to(asker.page.locator("#notes button").first)
    keys.press("ArrowDown")
    keys.press("ArrowRight")
    expect(asker.page.locator("#notes tr:nth-child(2) td:nth-child(3) button")).to_be_focused()

    asker.key_in("Accuse")
    for key in ["Space", "Tab", "Space", "Tab", "Space", "Enter"]:
        keys.press(key)
    expect(asked.headline).to_contain_text("win")


def test_on_a_phone_a_tap_beside_a_lit_square_moves_there(arrive):
    ada = arrive("Ada", "/misterio/?lang=es", **PHONE)
    ada.press("Jugar con bots")
    ada.action("roll").tap()
    square = ada.page.get_by_title("(1, 6)").bounding_box()
    assert ada.controls_cut_off_a_phone() == []
    expect(ada.action("accuse")).to_be_in_viewport()

    ada.page.touchscreen.tap(square["x"] + square["width"] / 2, square["y"] - square["height"] / 2)
    expect(ada.page.locator(".pawn.has-turn")).to_have_accessible_name(re.compile(r"\(1,6\)"))
    ada.page.locator('.tab[aria-controls="notebook"]').tap()
    expect(ada.note("Drácula", "Sobre")).to_be_visible()
    assert ada.controls_cut_off_a_phone() == []


def test_a_namesake_gets_a_seat_and_keeps_it_until_kicked(arrive):
    host = arrive("Ada")
    namesake = arrive("Ada", host.create(bots=1))
    namesake.page.reload()
    expect(namesake.seats.last).to_contain_text("Ada 2")
    host.page.get_by_role("button", name="Remove").click()
    expect(namesake.seats).to_have_count(2)
    host.press("Kick Ada 2")
    host.confirm("Kick")
    expect(namesake.page.locator("#ending")).to_contain_text("Your visit is over")


def test_a_phone_suspects_where_it_stands_and_hears_of_a_wrong_accusation(start_server, arrive):
    server = start_server(env=SEEDED)
    ada = arrive("Ada", on=server, **PHONE)
    players = seat_everyone([ada, arrive("Bob", ada.create(), on=server, **PHONE)])
    envelope = envelope_of(players)
    first, second = walk_to_a_room(players)
    first.take("end")
    second.take("roll")
    second.take(second.next_step.get_attribute("value"))
    second.take("end")
    first.take("roll")
    first.action("suspect").click()
    first.name_cards(envelope[:2])
    second.answer()
    first.confirm("Got it")

    first.accuse(["Mummy" if envelope[0] == "Ghost" else "Ghost", *envelope[1:]])
    for player in players:
        expect(player.toasts).to_contain_text("accused wrongly, and is out")
        expect(player.toasts.locator(".toast").last).to_be_in_viewport(ratio=1)
