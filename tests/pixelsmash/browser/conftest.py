import pytest

from tests.harness.accounts import bearer
from tests.pixelsmash.browser.pages import Canvas, Painter, Wire


@pytest.fixture
def new_canvas(server):
    """`new_canvas(**options)`: 20x12 and private unless the options say otherwise."""

    def new_canvas(on=server, **options) -> Canvas:
        options = {"width": 20, "height": 12, "private": True, **options}
        return Canvas(on, on.request("POST", "/game/", json=options).json()["id"])

    return new_canvas


@pytest.fixture
def canvas(new_canvas) -> Canvas:
    return new_canvas()


@pytest.fixture
def join(visit):
    """`join(canvas, name, **context_options)`: a painter with a browser and an account."""

    def join(canvas: Canvas, name: str = "Ada", *, wired: bool = False, **options) -> Painter:
        page = visit(canvas.server, name, path=None, **options).page
        wire = Wire(page) if wired else None
        page.goto(canvas.url)
        painter = Painter(page, canvas)
        painter.wire = wire
        return painter

    return join


@pytest.fixture
def host(server, visit) -> Painter:
    """The creator of a canvas, on it."""
    visitor = visit(server, "Hal", path=None)
    options = {"name": "A&B<3", "width": 20, "height": 12, "private": True}
    made = server.request("POST", "/game/", json=options, headers=bearer(visitor.account["uuid"]))
    canvas = Canvas(server, made.json()["id"], made.json()["hostToken"])
    visitor.page.goto(canvas.url)
    return Painter(visitor.page, canvas)


@pytest.fixture
def ada(join, canvas) -> Painter:
    return join(canvas, "Ada")
