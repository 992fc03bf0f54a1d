"""The chat panel on the home page."""

import re
import subprocess
import sys

import pytest
from playwright.sync_api import expect

from tests.harness.accounts import new_account
from tests.harness.browser_fixtures import SERVER_AWAY
from tests.harness.servers import ROOT
from tests.harness.visitors import PHONE


@pytest.fixture
def moderator(server, visit):
    account = new_account(server, "Mod")
    command = [sys.executable, "-m", "playhall", "moderator", str(account["id"])]
    subprocess.run(command, env=server.env, cwd=ROOT, check=True, capture_output=True)
    return visit(server, account)


def test_two_tabs_both_get_a_mention_and_closing_one_leaves_the_account_online(server, visit):
    ada, bob = visit(server, "Ada"), visit(server, "Bob & <Co>")
    gallery = bob.another_tab(f"{server.url}/pixelsmash/")
    gallery.wait_until_live()
    expect(ada.crowd).to_contain_text("Bob & <Co>")

    ada.chat_field.fill("hello @bob &")
    ada.page.keyboard.press("Enter")
    expect(ada.chat_field).to_have_value("hello @Bob & <Co> ")
    ada.page.keyboard.press("Enter")
    for tab in (bob, gallery):
        expect(tab.toasts).to_contain_text(re.compile(r"Ada #\d+ mentioned you: hello @Bob & <Co>"))
    expect(bob.chat.locator(".is-mention")).to_contain_text("hello @Bob & <Co>")

    bob.page.close()
    # A list that has the newcomer was made after Bob's tab had closed.
    visit(server, "Newcomer")
    expect(ada.crowd).to_contain_text("Newcomer")
    expect(ada.crowd).to_contain_text("Bob & <Co>")
    gallery.page.close()
    expect(ada.crowd).not_to_contain_text("Bob & <Co>")


def test_a_mention_picked_by_touch_leads_to_its_channel_and_its_history(server, visit):
    phone, ines = visit(server, "Phoebe", **PHONE), visit(server, "Inés Vega")
    expect(phone.crowd).to_contain_text("Inés Vega")
    phone.say("said on the first channel")
    expect(ines.chat).to_contain_text("said on the first channel")

    phone.page.get_by_label("Channel").select_option("7")
    phone.chat_field.fill("@ines")
    phone.page.get_by_role("option", name="Inés Vega").tap()
    phone.page.get_by_role("button", name="Send").tap()
    ines.toasts.get_by_role("link", name="Open").click()

    expect(ines.page.get_by_label("Channel")).to_have_value("7")
    for visitor in (phone, ines):
        expect(visitor.chat).to_contain_text("@Inés Vega")
        expect(visitor.chat).not_to_contain_text("said on the first channel")


def test_the_chat_carries_on_after_a_restart_and_repeats_nothing(start_server, visit):
    server = start_server()
    ada = visit(server, "Ada")
    ada.page.expected_errors += SERVER_AWAY
    ada.say("before")
    expect(ada.chat).to_contain_text("before")
    server.stop()
    expect(ada.connection).to_have_text("Reconnecting…")
    server.start()
    visit(server, "Bob").say("after")
    expect(ada.chat.locator(".chat-bubble")).to_have_text(["before", "after"])


def test_a_moderator_deletes_mutes_bans_and_pardons(server, visit, moderator):
    troll = visit(server, "Troll")
    silence = troll.page.locator("#chat-silence")
    troll.say("something rude")
    line = moderator.chat.locator(".chat-line", has_text="something rude")

    for sanction, state, pardon in [
        ("Mute", "muted you", "Unmute"),
        ("Ban from rooms and chat", "banned you", "Lift ban"),
    ]:
        line.get_by_role("button", name="Moderate this message").click()
        moderator.confirm(sanction)
        expect(silence).to_contain_text(state)
        expect(troll.chat_field).to_be_hidden()
        moderator.page.locator("#open-moderation").click()
        moderator.dialog.locator("li", has_text="Troll").get_by_text(pardon).click()
        moderator.confirm("Close")
        expect(troll.chat_field).to_be_visible()

    troll.say("sorry about that")
    expect(troll.chat).to_contain_text("sorry about that")
    expect(troll.chat.get_by_role("button", name="Moderate")).to_have_count(0)
    line.get_by_role("button", name="Moderate this message").click()
    moderator.confirm("Delete message")
    expect(troll.chat).not_to_contain_text("something rude")


def test_a_message_sent_by_a_script_is_flagged_while_the_moderator_looks(server, visit, moderator):
    moderator.page.locator("#open-moderation").click()
    bot = visit(server, "Bot")
    bot.say("typed by hand")
    bot.chat_field.fill("sent by a script")
    bot.page.locator("#chat-form").dispatch_event("submit")

    case = moderator.page.locator("#flagged li", has_text="sent by a script")
    expect(case).to_contain_text('"isTrusted":false')
    expect(moderator.dialog).not_to_contain_text("typed by hand")
    case.get_by_role("button", name="Clear flag").click()
    expect(case).to_have_count(0)
