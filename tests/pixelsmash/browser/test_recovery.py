"""Slow answers, refusals, lost messages and a server that goes away."""

import re

from playwright.sync_api import expect

from tests.harness.browser_fixtures import SERVER_AWAY
from tests.harness.waiting import wait_until


def test_a_stroke_is_drawn_before_the_server_has_it(canvas, join):
    ada = join(canvas, wired=True)
    ada.wire.outbound = lambda message: None if "set-pixel" in message else message
    ada.drag((1, 1))
    ada.comes_to_see((1, 1), 12)
    assert canvas.painted() == {}


def test_a_refused_stroke_is_taken_back_and_explained(canvas, join):
    ada = join(canvas, wired=True)
    ada.wire.outbound = lambda message: message.replace('"x":1', '"x":"left"')
    ada.drag((1, 1))
    expect(ada.page.locator(".toast-refusal")).to_be_visible()
    ada.comes_to_see((1, 1), 0)


def test_a_lost_patch_is_noticed_and_made_good(canvas, join):
    ada, bob = join(canvas, "Ada", wired=True), join(canvas, "Bob")
    ada.wire.inbound = lambda message: None if "canvas-patch" in message else message
    bob.drag((1, 1))
    wait_until(
        lambda: ada.color_at((1, 1)) == 0 and "canvas-patch" in "".join(ada.wire.received),
        "the patch to be lost",
    )

    ada.wire.inbound = lambda message: message
    bob.drag((2, 2))
    ada.comes_to_see((1, 1), 12)
    assert "".join(ada.wire.sent).count("request-state") == 1


def test_the_page_reconnects_by_itself_after_a_restart(start_server, new_canvas, join):
    server = start_server()
    canvas = new_canvas(on=server)
    ada = join(canvas)
    ada.page.expected_errors += SERVER_AWAY
    ada.drag((1, 1))
    canvas.comes_to_hold({(1, 1): 12})

    server.stop()
    expect(ada.connection).to_have_text("Reconnecting…")
    ada.drag((5, 5))
    expect(ada.toasts).to_contain_text("cannot be reached")
    ada.comes_to_see((5, 5), 0)

    server.start()
    expect(ada.connection).to_have_text("Live")
    ada.drag((2, 2))
    canvas.comes_to_hold({(1, 1): 12, (2, 2): 12})
    ada.hover((1, 1))
    expect(ada.inspector).to_contain_text("Painted by you")


def test_a_connection_that_the_server_turns_away_says_why(canvas, join):
    ada = join(canvas, wired=True)
    ada.wire.outbound = lambda message: re.sub("^40{.*", '40{"uuid":"unknown"}', message)
    ada.page.reload()
    expect(ada.connection).to_have_text("Disconnected")
    expect(ada.page.locator("#ending p")).to_contain_text("account")
