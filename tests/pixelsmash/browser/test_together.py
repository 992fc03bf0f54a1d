"""Several people on one canvas."""

from playwright.sync_api import expect

from tests.harness.waiting import wait_until
from tests.pixelsmash.browser.pages import Painter


def test_two_browsers_paint_on_a_decaying_canvas_whisper_and_recover_from_a_reload(
    new_canvas, join
):
    # 256 colours take a minute to fade: long enough to look, short enough to see them go.
    canvas = new_canvas(colors=256, physics={"engine": "decay", "interval": 250})
    ada, bob, eve = (join(canvas, name) for name in ("Ada", "Bob", "Eve"))
    expect(ada.roster).to_contain_text(["Ada", "Bob", "Eve"])
    expect(bob.roster).to_contain_text(["Bob", "Ada", "Eve"])

    ada.drag((2, 2), (8, 2))
    bob.drag((2, 8), (8, 8))
    fresh = wait_until(lambda: bob.color_at((5, 2)), "Bob to see Ada's stroke")
    wait_until(lambda: ada.color_at((5, 8)), "Ada to see Bob's stroke")
    wait_until(lambda: bob.color_at((5, 2)) < fresh, "the stroke to decay")

    ada.whisper_to("Bob")
    ada.say("meet me in the corner")
    expect(bob.chat.locator(".is-whisper")).to_contain_text("meet me in the corner")
    expect(ada.chat.locator(".is-whisper")).to_contain_text("whisper to Bob")
    # This leaves Ada after the whisper, so once Eve has it the whisper is not merely late.
    ada.press("Stop whispering")
    ada.say("hello all")
    expect(eve.chat).to_contain_text("hello all")
    expect(eve.chat).not_to_contain_text("corner")

    bob.reload()
    assert bob.color_at((5, 2)) > 0
    bob.hover((5, 8))
    expect(bob.inspector).to_contain_text("Painted by you")
    bob.hover((5, 2))
    expect(bob.inspector).to_contain_text("Painted by Ada")
    bob.drag((15, 5))
    wait_until(lambda: ada.color_at((15, 5)), "Ada to see Bob paint again")
    expect(ada.roster).to_have_count(3)


def test_a_whisper_follows_a_reload_and_never_turns_public(canvas, ada, join):
    bob = join(canvas, "Bob")
    ada.whisper_to("Bob")
    bob.reload()
    expect(ada.chat.get_by_text("Bob joined")).to_have_count(2)
    ada.say("still there?")
    expect(bob.chat).to_contain_text("still there?")

    bob.page.close()
    expect(ada.roster).to_have_count(1)
    ada.say("a secret")
    expect(ada.toasts).to_contain_text("Bob is no longer here.")
    expect(ada.page.locator("#chat-field")).to_have_value("a secret")
    expect(ada.chat).not_to_contain_text("a secret")


def test_highlighting_fades_my_pixels_even_after_a_reload(canvas, ada, join):
    bob = join(canvas, "Bob")
    ada.drag((1, 1))
    bob.drag((3, 1))
    canvas.comes_to_hold({(1, 1): 12, (3, 1): 12})

    ada.reload()
    ada.press("Highlight other players' pixels")
    wait_until(lambda: min(ada.rgb_at((1, 1))) > 200, "Ada's pixel to fade")
    assert ada.color_at((3, 1)) == 12


def test_names_and_messages_are_shown_as_text(new_canvas, join):
    markup = "<img src=x onerror=alert(1)>"
    canvas = new_canvas(name=markup, private=False)
    ada, other = join(canvas, "A&B<3"), join(canvas, markup)
    other.drag((1, 1))
    other.say(f"<b>{markup}</b>")
    ada.hover((1, 1))

    expect(ada.roster).to_contain_text(["A&B<3", markup])
    expect(ada.inspector).to_contain_text(f"Painted by {markup}")
    expect(ada.chat).to_contain_text(f"<b>{markup}</b>")
    expect(ada.page.get_by_role("heading", level=1)).to_have_text(markup)
    expect(ada.page.locator("img[onerror]")).to_have_count(0)

    ada.page.get_by_role("link", name="Pixel Smash").click()
    expect(ada.page.get_by_role("heading", name=markup)).to_be_visible()


def test_a_new_name_reaches_the_others_and_a_bad_one_is_explained(canvas, ada, join):
    bob = join(canvas, "Bob")
    bob.rename("李雷 🐺")
    expect(ada.roster).to_contain_text(["Ada", "李雷 🐺"])

    bob.page.expected_errors.append("400")
    bob.rename("x" * 33)
    expect(bob.page.locator("#player-name-error")).to_contain_text("32")


def test_two_tabs_are_one_player_until_one_joins_as_another(canvas, ada):
    page = ada.page.context.new_page()
    page.goto(canvas.url)
    tab = Painter(page, canvas)
    expect(tab.roster).to_have_count(1)

    page.locator("#account-button").click()
    with page.expect_navigation():
        tab.press("Join as another player")
    expect(tab.roster).to_have_count(2)
    expect(ada.roster).to_have_count(2)

    page.locator("#account-button").click()
    tab.press("Back to my main player")
    expect(page.locator("#account-name")).to_have_text("Ada")
    expect(ada.roster).to_have_count(1)
