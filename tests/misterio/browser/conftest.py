import pytest
from playwright.sync_api import expect

from tests.misterio.browser.pages import Detective


@pytest.fixture
def arrive(server, visit):
    """`arrive(name, path, **context_options)`: a player whose page has settled."""

    def arrive(name: str, path: str = "/misterio/", on=server, **options) -> Detective:
        player = Detective(visit(on, name, path=path, **options).page)
        expect(player.page.locator(".curtain-loading")).to_be_hidden()
        return player

    return arrive
