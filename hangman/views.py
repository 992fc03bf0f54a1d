"""What one viewer may see of a round, built from allowed fields."""

from hangman.rules.game import Game, Stage
from playhall.turns.model import Json


def view(game: Game, seat: int | None) -> Json:
    """Only the setter knows the word, or even its length, before it is in play."""
    knows_word = game.stage is Stage.OVER or (seat is not None and seat == game.setter)
    is_set_aside = game.wants_setter and game.stage is Stage.WAITING
    return {
        "phase": game.stage,
        "playerCount": game.size,
        "language": game.language,
        "difficulty": game.difficulty,
        "turnSeconds": game.turn_seconds,
        "hangmanState": game.misses,
        "guessedCharacters": list(game.guessed),
        "currentWordState": "" if is_set_aside else game.masked,
        "currentGuesser": game.guesser,
        "setter": game.setter,
        "points": {str(player): points for player, points in game.points.items()},
        "word": game.word if knows_word else None,
        "winnerTeam": game.winner,
        "guesses": len(game.guessed),
    }
