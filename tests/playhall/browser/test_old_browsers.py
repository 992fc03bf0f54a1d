"""Chromium, made to lack what the oldest supported browsers lack, and what older ones do."""

from contextlib import suppress

import pytest
from playwright.sync_api import expect

from tests.harness.visitors import PHONE
from tests.harness.waiting import wait_until
from tests.pixelsmash.browser.pages import Canvas, Painter

BOXES = """() => [...document.querySelectorAll("body *:not(svg *)")].map((part) => {
    const {x, y, width, height} = part.getBoundingClientRect();
    const {color, backgroundColor} = getComputedStyle(part);
    return [part.className + color + backgroundColor, x, y, width, height];
})"""

# The page's scripts keep the original, so nothing but the style sheets can change the copy.
STILL_COPY = """async () => {
    const original = document.body;
    original.replaceWith(original.cloneNode(true));
    document.querySelector = (selector) => original.querySelector(selector);
    document.getElementById = (id) => original.querySelector(`[id="${id}"]`);
    for (const image of document.images) image.loading = "eager";
    await Promise.allSettled([...document.images].map((image) => image.decode()));
    await new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)));
    await document.fonts.ready;
}"""

# A second copy of the module, which is told that the browser has neither feature.
INSTALL_FALLBACKS = """async () => {
    CSS.supports = () => false;
    await import("/static/playhall/css-fallbacks/install.js?again");
}"""

NEWER_RULES = """() => [...document.styleSheets]
    .flatMap((sheet) => [...sheet.cssRules])
    .filter(({cssText}) => /:has\\(|\\dcq|container-type/.test(cssText)).length"""


@pytest.mark.parametrize(("locale", "words"), [("en", "too old"), ("es", "demasiado antiguo")])
def test_a_browser_that_is_too_old_is_told_so_without_any_module(server, visit, locale, words):
    page = visit(server, "Ada", locale=locale).page
    expect(page.locator("#old-browser")).to_be_hidden()

    page.add_init_script("delete AbortSignal.prototype.throwIfAborted")
    page.route("**/*.js", lambda route: route.fulfill(content_type="text/javascript"))
    page.route("**/browser-check.js", lambda route: route.continue_())
    page.reload()
    expect(page.get_by_role("alert")).to_contain_text(words)


@pytest.mark.parametrize(
    ("game", "sign"), [("cardtable", "#felt .playing-card"), ("misterio", ".pawn")]
)
def test_the_css_fallbacks_lay_a_game_out_as_the_browser_itself_does(server, visit, game, sign):
    page = visit(server, "Ada", path=f"/{game}/", **PHONE).page
    page.locator("#play-now [type=submit]").click()
    expect(page.locator(sign).first).to_be_visible()
    page.mouse.move(-1, -1)  # what it hovers over would change with the copy, some frames later
    page.evaluate(STILL_COPY)
    native = page.evaluate(BOXES)
    assert page.evaluate(NEWER_RULES) > 0

    page.evaluate(INSTALL_FALLBACKS)
    wait_until(lambda: page.evaluate(NEWER_RULES) == 0, "the sheets to be rewritten")
    expect(page.locator("html")).to_have_attribute("data-css-fallbacks", "")
    expected = [pytest.approx(box, abs=1) for box in native]
    with suppress(AssertionError):  # the last line says what differs
        wait_until(lambda: page.evaluate(BOXES) == expected)
    assert page.evaluate(BOXES) == expected


def test_a_canvas_loads_without_decompression_streams(server, visit, open_client):
    made = server.request("POST", "/game/", json={"width": 20, "height": 12, "private": True})
    canvas = Canvas(server, made.json()["id"])
    painter = open_client(server.url, query={"gameId": canvas.id})
    assert painter.call("set-pixel", {"x": 4, "y": 5, "state": {"color": 7}})["ok"]

    page = visit(server, "Ada", path=None).page
    page.add_init_script("delete window.DecompressionStream")
    with page.expect_response("**/*fflate.js"):
        page.goto(canvas.url)
    Painter(page, canvas).comes_to_see((4, 5), 7)
