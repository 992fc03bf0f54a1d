"""Pages in real browsers. In Chromium, an error that a test does not expect fails it."""

import pytest

from tests.harness.accounts import new_account
from tests.harness.firefox import running_firefox
from tests.harness.programs import require_program
from tests.harness.waiting import PATIENCE

FLAGS = [
    "--disable-gpu",  # emulating one costs more than drawing without it
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-quic",
    "--no-first-run",
]
# For `expected_errors`. How a request fails depends on how far it had got when the server went.
SERVER_AWAY = ["net::ERR_", "WebSocket"]


@pytest.fixture(scope="session")
def chromium():
    # The headless shell draws no window around each page, which more than halves a test's time.
    path = require_program(
        "chromium-headless-shell", "chromium", "chromium-browser", "google-chrome"
    )
    # Imported here so that suites with no browser do not pay for it.
    from playwright.sync_api import expect, sync_playwright

    expect.set_options(timeout=PATIENCE * 1000)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=path, args=FLAGS)
        yield browser
        browser.close()


@pytest.fixture(scope="module")
def firefox(tmp_path_factory):
    program = require_program("firefox-esr", "firefox")
    with running_firefox(program, tmp_path_factory.mktemp("firefox")) as firefox:
        yield firefox


@pytest.fixture
def open_page(chromium):
    """`open_page(url, **new_context_options)`: a page with cookies and storage of its own.

    Append to `page.expected_errors` a part of each console error that the test means to cause.
    """
    opened = []

    def open_page(url: str, **new_context_options):
        context = chromium.new_context(**new_context_options)
        context.set_default_timeout(PATIENCE * 1000)
        errors = _record_errors(context)
        page = context.new_page()
        page.expected_errors = []
        opened.append((page, errors))
        page.goto(url)
        return page

    yield open_page

    unexpected = [
        error
        for page, errors in opened
        for error in errors
        if not any(part in error for part in page.expected_errors)
    ]
    for page, _ in opened:
        page.context.close()
    assert not unexpected, "The browser reported errors:\n" + "\n".join(unexpected)


@pytest.fixture
def visit(open_page):
    """`visit(server, who, **new_context_options)`: a Visitor, with its account as `.account`.

    `who` is an account, or the name for a new one. `live=False` waits for no connection, and
    `path=None` leaves the page blank.
    """
    from tests.harness.visitors import Visitor

    def visit(server, who, *, path="/", live=True, **options) -> Visitor:
        visitor = Visitor(open_page("about:blank", reduced_motion="reduce", **options))
        visitor.account = new_account(server, who) if isinstance(who, str) else who
        cookie = {"name": "playhall_account", "value": visitor.account["uuid"], "url": server.url}
        visitor.page.context.add_cookies([cookie])
        if path:
            visitor.page.goto(server.url + path)
        if path and live:
            visitor.wait_until_live()
        return visitor

    return visit


def _record_errors(context) -> list[str]:
    errors: list[str] = []

    def on_console(message) -> None:
        # A list may ask for the thumbnail of a canvas just as it is deleted.
        is_late = "404" in message.text and ".png?fit=" in message.location["url"]
        if message.type == "error" and not is_late:
            errors.append(f"{message.text} ({message.location['url']})")

    context.on("console", on_console)
    context.on("weberror", lambda web: errors.append(web.error.stack or web.error.message))
    return errors
