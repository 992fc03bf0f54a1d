"""For each page: how to begin something on it, which gives back a way to go on with it."""

from uuid import uuid4

import requests
from playwright.sync_api import expect

from tests.cardtable.browser.pages import Player as CardPlayer
from tests.hangman.browser.pages import Player as Guesser
from tests.harness.visitors import Visitor
from tests.harness.waiting import PATIENCE, wait_until
from tests.misterio.browser.pages import Detective
from tests.pixelsmash.browser.pages import Canvas, Painter


class Front:
    """An nginx, where the harness expects a server."""

    def __init__(self, nginx):
        self.url = nginx.url
        self._trust = str(nginx.certificate)

    def request(self, method, path, **options):
        url = self.url + path
        return requests.request(method, url, timeout=PATIENCE, verify=self._trust, **options)


def hall(server, page):
    page.goto(f"{server.url}/")
    visitor = Visitor(page)
    visitor.wait_until_live()

    def go_on():
        visitor.say(line := uuid4().hex)
        expect(visitor.chat).to_contain_text(line)

    return go_on


def pixelsmash(server, page):
    made = server.request("POST", "/game/", json={"width": 20, "height": 12})
    canvas = Canvas(server, made.json()["id"])
    page.goto(f"{server.url}/pixelsmash/")
    page.locator(f'a[href$="/{canvas.id}"]').first.click()
    painter = Painter(page, canvas)
    painter.drag((1, 1))
    expect_painted(canvas, {(1, 1)})

    def go_on():
        painter.drag((2, 2))
        expect_painted(canvas, {(1, 1), (2, 2)})

    return go_on


def expect_painted(canvas, cells):
    wait_until(lambda: set(canvas.painted()) == cells, f"{cells} to be painted")


def hangman(server, page):
    options = {"name": uuid4().hex, "playerCount": 1, "words": ["fox"], "turnSeconds": 0}
    made = server.request("POST", "/hangman/game/", json=options)
    page.goto(f"{server.url}/hangman/{made.json()['id']}")
    player = Guesser(page)
    player.guess("F")

    def go_on():
        player.guess("O")
        player.sees("FO.")

    return go_on


def misterio(server, page):
    page.goto(f"{server.url}/misterio/")
    player = Detective(page)
    player.wait_until_live()
    player.create(bots=1)

    def go_on():
        page.locator("#start-match").click()
        assert player.cards()

    return go_on


def cardtable(server, page):
    page.goto(f"{server.url}/cardtable/")
    player = CardPlayer(page)
    player.wait_until_live()
    player.create()
    player.deal(2)
    expect(player.hand).to_have_count(2)

    def go_on():
        player.deal(1)
        expect(player.hand).to_have_count(3)

    return go_on


GAMES = [pixelsmash, hangman, misterio, cardtable]
