"""All that a game with turns needs besides its rules. docs/add-a-game.md is the guide."""

from playhall.kit.serving import add_turn_game

__all__ = ["add_turn_game"]
