"""A page among more people than it is told of."""

from contextlib import ExitStack, closing

from playwright.sync_api import expect

from pixelsmash.live.roster import MOST_LISTED
from tests.harness.engineio_wire import RawWebSocket
from tests.harness.visitors import PHONE


def test_those_who_are_not_listed_are_counted_named_and_moderated(host, join):
    canvas = host.canvas
    with ExitStack() as crowd:
        for _ in range(MOST_LISTED):
            wire = RawWebSocket(canvas.server.url, gameId=canvas.id, sync="delta", roster="brief")
            crowd.enter_context(closing(wire))
        ada, bob = join(canvas, "Ada", **PHONE), join(canvas, "Bob")
        for painter in (host, ada, bob):  # of 203, each sees its own row and 100 more
            expect(painter.page.locator("#unlisted")).to_have_text("And 102 more in the crowd.")
        expect(bob.roster.first).to_contain_text("Bob")

        bob.drag((3, 3))
        host.comes_to_see((3, 3), 12)
        bob.say("over here")
        expect(ada.chat).to_contain_text("over here")
        expect(ada.chat).to_contain_text("Bob")

        host.page.get_by_label("Find a player").fill("Bob")
        host.press("Kick Bob")
        host.confirm("Kick")
        expect(bob.page.get_by_role("alert")).to_contain_text("You were put out of this room.")
        expect(ada.page.locator("#unlisted")).to_have_text("And 101 more in the crowd.")

    expect(ada.roster).to_have_count(2)
    expect(ada.page.locator("#unlisted")).to_have_attribute("hidden", "")
