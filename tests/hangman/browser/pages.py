"""Hangman's page, as a player uses it."""

from playwright.sync_api import Page, expect

from tests.harness.visitors import Visitor


class Player(Visitor):
    def __init__(self, page: Page) -> None:
        super().__init__(page)
        self.headline = page.locator("#turn-bar h2")
        self.detail = page.locator("#turn-bar hgroup p")
        self.parts = page.locator("#gallows .is-drawn")
        self.roster = page.locator("#roster li")
        self.tiles = page.locator("#word .tile")
        self.ending = page.locator("#ending")

    def key(self, letter: str):
        return self.page.locator(f'#keys [value="{letter}"]')

    def wait_for_turn(self) -> None:
        expect(self.headline).to_have_text("Your turn")

    def guess(self, letter: str) -> None:
        """Type a letter when the turn comes, and wait for its verdict."""
        self.wait_for_turn()
        self.page.keyboard.press(letter.lower())
        expect(self.key(letter)).to_have_attribute("aria-disabled", "true")

    def sees(self, word: str) -> None:
        """A dot stands for a blank."""
        expect(self.tiles).to_have_text([letter.strip(".") for letter in word])


def take_turns(players: list[Player], letters: str) -> None:
    for turn, letter in enumerate(letters):
        players[turn % len(players)].guess(letter)
