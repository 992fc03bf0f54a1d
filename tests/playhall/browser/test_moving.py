"""Taking an account to another device."""

from playwright.sync_api import expect


def offer_link(visitor) -> str:
    visitor.open_menu()
    expect(visitor.page.locator("#account-id")).to_have_text(str(visitor.account["id"]))
    visitor.press("Play on another device")
    expect(visitor.dialog.get_by_role("timer")).to_contain_text("Works once")
    return visitor.page.get_by_label("Link for your other device").input_value()


def test_a_link_moves_an_account_once_and_asks_before_replacing_one(server, visit, open_page):
    link = offer_link(visit(server, "A&B<3"))
    phone = visit(server, "Someone else")
    phone.open_menu()
    with phone.page.expect_navigation():
        phone.press("Join as another player")

    phone.page.goto(link)
    expect(phone.page.get_by_role("heading", level=1)).to_have_text("Play as A&B<3 here?")
    expect(phone.page.get_by_text("This device already has a player")).to_be_visible()
    expect(phone.page).to_have_url(f"{server.url}/move")
    phone.press("Yes, that is me")
    expect(phone.name).to_have_text("A&B<3")

    latecomer = open_page(link)
    latecomer.expected_errors.append("404")
    expect(latecomer.get_by_role("heading", level=1)).to_contain_text("used or has expired")


def test_the_countdown_ends_with_an_offer_of_a_new_link(server, visit):
    ada = visit(server, "Ada")
    ada.page.clock.install()
    first = offer_link(ada)
    ada.page.clock.fast_forward("05:01")
    ada.confirm("Make a new link")
    expect(ada.page.get_by_label("Link for your other device")).not_to_have_value(first)
