"""Drafts that wait on the server, as their painter and the host see them."""

import io

import pytest
from PIL import Image
from playwright.sync_api import expect

from pixelsmash.views.palettes import PALETTES
from tests.harness.browser_fixtures import SERVER_AWAY
from tests.harness.visitors import PHONE


@pytest.fixture
def host(new_host):
    return new_host(review=True)


def queue_of(host):
    return host.page.locator("#drafts li")


def test_drafts_outlast_a_reload_and_the_end_of_review_and_agree_across_tabs(host, bob, join):
    cy = join(host.canvas, "Cy")
    bob.drag((1, 1), (3, 1))
    expect(queue_of(host)).to_have_text(["Bob3 pixels"])
    cy.choose("Colour 5")
    cy.drag((5, 5))
    expect(queue_of(host)).to_have_count(2)
    host.page.get_by_label("Review", exact=True).uncheck()
    expect(bob.notes).to_have_text("Your draft is still waiting for the host.")

    host.reload()
    other = host.second_tab()
    for tab in (host, other):
        tab.page.locator("#open-queue").click()
        expect(queue_of(tab)).to_have_text(["Bob3 pixels", "Cy1 pixel"])
        tab.comes_to_see_ghost((2, 1), 12)
        tab.comes_to_see_ghost((5, 5), 5)

    other.press("Reject from Cy")
    expect(queue_of(host)).to_have_text(["Bob3 pixels"])
    host.comes_to_see((5, 5), 0)
    host.press("Accept from Bob")
    expect(queue_of(other)).to_have_count(0)
    other.comes_to_see((2, 1), 12)
    expect(bob.notes).to_have_count(0)


def test_a_painter_sees_their_own_draft_in_every_tab_and_hears_the_verdict(host, bob, join):
    cy, other = join(host.canvas, "Cy"), bob.second_tab()
    bob.choose("Colour 5")
    bob.drag((1, 1))
    other.comes_to_see_ghost((1, 1), 5)
    bob.reload()
    bob.comes_to_see_ghost((1, 1), 5)
    assert cy.color_at((1, 1)) == 0

    host.press("Reject from Bob")
    for tab in (bob, other):
        expect(tab.toasts).to_contain_text("The host rejected your draft.")
        tab.comes_to_see((1, 1), 0)

    bob.drag((2, 8))
    host.press("Accept from Bob")
    expect(bob.toasts).to_contain_text("The host accepted your draft.")
    bob.comes_to_see((2, 8), 12)
    assert cy.toasts.text_content() == ""


def test_the_host_can_look_at_one_draft_alone_and_a_kick_removes_it(host, bob, join):
    cy = join(host.canvas, "Cy")
    bob.drag((1, 1))
    cy.drag((5, 5))
    host.comes_to_see_ghost((1, 1), 12)
    host.page.get_by_title("Show only the draft of Cy").click()
    host.comes_to_see((1, 1), 0)
    host.comes_to_see_ghost((5, 5), 12)

    host.press("Kick Cy")
    host.confirm("Kick")
    expect(queue_of(host)).to_have_text(["Bob1 pixel"])
    host.comes_to_see((5, 5), 0)
    host.comes_to_see_ghost((1, 1), 12)


def test_drafts_come_back_after_a_restart(start_server, new_host, join):
    server = start_server()
    host = new_host(on=server, review=True)
    bob = join(host.canvas, "Bob")
    for painter in (host, bob):
        painter.page.expected_errors += SERVER_AWAY
    bob.drag((1, 1))
    host.comes_to_see_ghost((1, 1), 12)

    server.stop()
    expect(host.connection).to_have_text("Reconnecting…")
    server.start()
    host.wait_until_live()
    bob.wait_until_live()
    expect(bob.notes).to_contain_text("sent to the host")
    bob.drag((2, 2))
    host.page.locator("#open-queue").click()
    expect(queue_of(host)).to_have_text(["Bob2 pixels"])
    host.press("Accept all")
    host.canvas.comes_to_hold({(1, 1): 12, (2, 2): 12})


def test_while_a_program_is_connected_a_painter_gets_only_a_brief_mark(host, bob, connect):
    bob.drag((1, 1))
    bob.comes_to_see_ghost((1, 1), 12)
    program = connect(host.canvas, program=True)
    bob.comes_to_see((1, 1), 0)
    bob.drag((5, 5))
    expect(queue_of(host)).to_have_text(["Bob2 pixels"])
    bob.comes_to_see((5, 5), 0)

    (pixel,) = program.take("draft")
    assert program.call("set-pixel", pixel)["ok"]
    expect(queue_of(host)).to_have_text(["Bob1 pixel"])
    program.close()
    bob.comes_to_see_ghost((1, 1), 12)


def test_a_program_that_accepts_a_move_causes_no_toast(host, bob, connect):
    program = connect(host.canvas, program=True)
    bob.drag((5, 5))
    assert program.call("set-pixel", program.take("draft"))["ok"]
    assert program.call("chat", {"message": "Placed"})["ok"]
    expect(bob.chat).to_contain_text("Placed")
    assert bob.toasts.text_content() == ""


def test_the_largest_draft_is_accepted_whole_and_is_drawn_as_one_image(new_host, connect):
    host = new_host(review=True, width=256, height=256)
    guest = connect(host.canvas)
    for top in range(0, 256, 32):
        rows = range(top, top + 32)
        pixels = [{"x": x, "y": y, "state": {"color": 5}} for y in rows for x in range(256)]
        assert guest.call("set-pixel", pixels)["ok"]
    host.page.locator("#open-queue").click()
    expect(queue_of(host)).to_contain_text("65,536 pixels")
    host.comes_to_see_ghost((250, 250), 5)

    host.page.evaluate("""() => {
        window.calls = 0;
        const context = CanvasRenderingContext2D.prototype;
        for (const name of ["fill", "fillRect", "drawImage", "putImageData"]) {
            const draw = context[name];
            context[name] = function (...given) {
                window.calls++;
                return draw.apply(this, given);
            };
        }
    }""")
    host.press("Zoom out")
    host.page.evaluate("() => new Promise(requestAnimationFrame)")
    assert 0 < host.page.evaluate("window.calls") < 20

    host.press("Accept all")
    expect(queue_of(host)).to_have_count(0)
    picture = host.canvas.server.request("GET", f"{host.canvas.route}.png?scale=1").content
    rgb = tuple(PALETTES["studio"](16)[5])
    assert Image.open(io.BytesIO(picture)).convert("RGB").getcolors() == [(65_536, rgb)]


def test_on_a_phone_the_host_panel_leaves_the_draft_in_sight(new_host, join):
    host = new_host(PHONE | {"locale": "es-ES"}, review=True)
    join(host.canvas, "W" * 32).drag((10, 11))
    host.page.locator("#open-queue").tap()
    expect(queue_of(host)).to_be_in_viewport(ratio=1)
    host.comes_to_see_ghost((10, 11), 12)
    board, panel = host.board.bounding_box(), host.page.locator("#host").bounding_box()
    assert 200 < board["height"] <= panel["y"] - board["y"]
    assert host.controls_cut_off_a_phone() == []
