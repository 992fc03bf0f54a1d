"""What one viewer may see of a game, built from allowed fields."""

from misterio.rules import board
from misterio.rules.cards import face
from misterio.rules.game import Entry, Game, Player, Question, Turn
from misterio.rules.turns import reachable
from playhall.turns.model import Json, Phase


def view(game: Game, seat: int | None) -> Json:
    """The public table, one seat's own cards, and at the end everything."""
    public = _public(game)
    return public if seat is None else add_secrets(game, seat, public)


def add_secrets(game: Game, seat: int, public: Json) -> Json:
    """A seat's view, from a spectator's: its own cards, and those it showed or was shown."""
    log = public["log"].copy()
    for place, entry in enumerate(game.log):
        if entry.card and seat in (entry.by, entry.shown_by):
            log[place] = log[place] | {"card": entry.card}
    own = [_own(player) for player in game.players if player.seat == seat]
    return public | {"log": log, "you": own[0] if own else None}


def _public(game: Game) -> Json:
    question, is_over = game.question, game.phase is Phase.OVER
    log = [_entry(entry) for entry in game.log]
    return {
        "phase": game.phase.upper(),
        "host": game.host,
        "turn_seconds": game.turn_seconds,
        "question_seconds": game.question_seconds,
        "players": [_player(player) for player in game.players],
        "turn": _turn(game, game.turn) if game.turn else None,
        "question": _question(question) if question else None,
        "log": [*log, _open_entry(question)] if question else log,
        "you": None,
        "winner": game.winner,
        "envelope": [face(card) for card in game.envelope or ()] if is_over else None,
        "hands": {str(p.seat): [face(c) for c in p.hand] for p in game.players}
        if is_over
        else None,
    }


def _player(player: Player) -> Json:
    x, y = player.place or (None, None)
    return {
        "number": player.seat,
        "name": player.name,
        "pos_x": x,
        "pos_y": y,
        "square": board.SQUARES[player.place] if player.place else None,
        "cards": len(player.hand),
        "trapped": player.trapped,
        "out": player.out,
        "left": player.left,
    }


def _turn(game: Game, turn: Turn) -> Json:
    return {
        "seat": turn.seat,
        "dice": turn.dice,
        "steps_left": turn.steps_left,
        "moved": turn.moved,
        "hopped": turn.hopped,
        "suspected": turn.suspected,
        "reachable": [{"pos_x": x, "pos_y": y, "cost": n} for (x, y), n in reachable(game).items()],
    }


def _question(question: Question) -> Json:
    return {"by": question.by, "asked": question.asked, **question.guess._asdict()}


def _entry(entry: Entry) -> Json:
    shown: Json = {
        "kind": entry.kind,
        "by": entry.by,
        **(entry.guess._asdict() if entry.guess else {}),
    }
    if entry.kind == "accusation":
        return shown | {"right": entry.right}
    if entry.kind == "suspicion":
        passed = list(entry.passed)
        return shown | {"passed": passed, "shown_by": entry.shown_by, "card": None, "open": False}
    return shown


def _open_entry(question: Question) -> Json:
    so_far = Entry("suspicion", question.by, question.guess, question.passed)
    return _entry(so_far) | {"open": True}


def _own(player: Player) -> Json:
    return {
        "number": player.seat,
        "hand": [face(card) for card in player.hand],
        "witch_card": face(player.witch_card) if player.witch_card else None,
        "marks": [dict(vars(mark)) for mark in player.marks],
    }
