"""What each command does to a table."""

from collections.abc import Iterable
from dataclasses import replace
from random import Random

from cardtable.game import log, offers, refereeing, seating, undo
from cardtable.game.commands import (
    Action,
    Agree,
    Allowed,
    Answer,
    Command,
    Commit,
    Deal,
    Identify,
    Lay,
    MakeOffer,
    RemoveActor,
    Shuffle,
    Sit,
    Undo,
    Update,
)
from cardtable.game.table_state import TableState
from cardtable.limits import Limits
from cardtable.markup import format as markup
from cardtable.rules.errors import HELD, STALE
from cardtable.rules.model import Card, Guid, Table
from cardtable.state import GameState
from playhall.refusals import Code, Refusal
from playhall.turns.model import Event, Joined, Left, Move


def apply(limits: Limits, game: TableState, command: object, move: Move) -> Iterable[Event]:
    """There are no events: each connection is sent the difference between two of its views."""
    if game.awaits_import or isinstance(command, Lay):
        _lay(game, command)
        return ()
    seen, shuffled = game.state.viewpoint(None).version, list[Guid]()
    match command:
        case Identify(account_id):
            game.sitters[move.seat].holder = account_id
            return ()
        case Joined(name, wish=Sit() as claim):
            seating.sit(game, move.seat, name, claim, move.random)
            require_fits(game.state, limits, weigh=False, bots=_bots(game))
            game.record(move.seat, "sat")
        case Left():
            game.record(move.seat, "left")
            seating.leave(game, move.seat, move.random)
        case Command():
            _play(limits, game, move, command)
            shuffled = _shuffled_by(command.action)
        case Commit(allowed=allowed):
            before = game.state.table
            shuffled = refereeing.commit(game, command, move.random)
            is_redesigned = _is_redesigned(before, game.state)
            require_fits(game.state, limits, weigh=is_redesigned, bots=_bots(game))
            if allowed:
                shuffled += _play_allowed(limits, game, allowed, move.random)
    offers.drop_lapsed(game, shuffled)
    if game.state.viewpoint(None).version != seen or not isinstance(command, Command):
        game.agreed = None
    if isinstance(command, Joined | Left):  # whoever comes may see what the move gave their actor
        game.last_move = None
    return ()


def effect_of(limits: Limits, game: TableState, move: Move, command: Command) -> list[str]:
    """Make a player's move. Give the delta that it made, in the true Guids, and its reverse."""
    before = game.state.table
    _play(limits, game, move, command)
    after = game.state.table
    after = replace(after, metadata=replace(after.metadata, version=before.metadata.version))
    return [markup.write(after, since=before), markup.write(before, since=after)]


def require_fits(state: GameState, limits: Limits, *, weigh: bool = True, bots: int = 0) -> None:
    """Refuse a table that is over a limit. ``bots`` count apart, so people can't crowd them out."""
    if max(len(state.actors) - bots, bots) > (most := limits.actors_per_table):
        raise Refusal(Code.LIMIT_REACHED, "A table has at most {most} actors.", most=most)
    if max(len(state.cards), len(state.slots)) > (most := limits.cards_per_table):
        raise Refusal(Code.TOO_LARGE, "A table has at most {most} cards, or slots.", most=most)
    if weigh and state.xml_bytes() > (most := limits.table_bytes):
        raise Refusal(Code.TOO_LARGE, "A table's XML has at most {most} bytes.", most=most)


def held_by_another() -> Refusal:
    """For the slower of two players who grab one card."""
    return Refusal(HELD, "Somebody else is holding that card.")


def _lay(game: TableState, command: object) -> None:
    if not isinstance(command, Lay):
        raise Refusal(STALE, "Another move has been made since. Look again.")
    if game.awaits_import:  # and not again, if the request is repeated
        game.state, game.awaits_import = command.state, False


def _play(limits: Limits, game: TableState, move: Move, command: Command) -> None:
    action, before = command.action, game.state.copy()
    _grant(game, move.seat, action, move.random)
    shuffled = _shuffled_by(action)
    _require_untouched(command.held, before.table, game.state, shuffled)
    if isinstance(action, Update):
        require_fits(game.state, limits, bots=_bots(game))
        game.is_set_up |= _is_redesigned(before.table, game.state)
    if isinstance(action, Undo):
        return
    _log(game, move.seat, action, before.table)
    if isinstance(action, RemoveActor) or game.refereeing:
        game.last_move = None
    else:
        undo.note(game, move.seat, before, shuffled)


def _play_allowed(limits: Limits, game: TableState, allowed: Allowed, random: Random) -> list[Guid]:
    """The move is checked again, since the table may have changed while it waited."""
    sitter = game.sitters.get(allowed.seat)
    if sitter is None or sitter.actor != allowed.actor:
        raise Refusal(Code.NOT_FOUND, "That player is not in this room any more.")
    if allowed.command is None:
        return []
    effect = effect_of(limits, game, Move(allowed.seat, random), allowed.command)
    if allowed.effect not in (None, effect):
        raise Refusal(STALE, "Another move has been made since. Look again.")
    return _shuffled_by(allowed.command.action)


def _bots(game: TableState) -> int:
    return len(game.refereeing.own_actors) if game.refereeing else 0


def _shuffled_by(action: Action) -> list[Guid]:
    return [action.slot] if isinstance(action, Shuffle) else []


def _grant(game: TableState, seat: int, action: Action, random: Random) -> None:
    state, actor = game.state, game.sitters[seat].actor
    match action:
        case Update(patch):
            state.update(patch, actor, random)
        case Shuffle(slot):
            state.shuffle(slot, actor, random)
        case Deal(slot, count, to_all):
            # The dealer comes last.
            seats = sorted(game.sitters, key=lambda n: (n <= seat, n)) if to_all else [seat]
            takers = [game.sitters[number].actor for number in seats]
            for taker in takers:
                seating.ensure_hand(state, taker, random)
            state.deal(slot, count, actor, takers, random)
        case MakeOffer():
            offers.make(game, seat, action)
        case Answer():
            offers.answer(game, seat, action, random)
        case Agree():
            _agree(game, seat, action)
        case RemoveActor(absent):
            seating.remove_actor(game, seat, absent, random)
        case Undo():
            undo.answer(game, seat, action, random)


def _agree(game: TableState, seat: int, action: Agree) -> None:
    if not action.agrees:
        game.agreed = None
    elif game.agreed is not None or action.is_creator:
        game.agreed = sorted({*(game.agreed or ()), seat})
    else:
        raise Refusal(Code.INVALID, "The table's creator has not asked for an export.")


def _is_redesigned(before: Table, state: GameState) -> bool:
    """Whether more has changed than play changes: where the cards lie, and how."""
    after, changed = state.table, state.since(before)
    if changed.actors or before.metadata.name != after.metadata.name:
        return True
    if len(changed.alike) != len(changed.slots) or changed.sources.keys() != changed.targets.keys():
        return True
    return any(
        replace(before.slots[guid], cards=()) != replace(after.slots[guid], cards=())
        for guid in changed.slots
    ) or any(_faces(before.cards[guid]) != _faces(after.cards[guid]) for guid in changed.targets)


def _faces(card: Card) -> object:
    return card.frontface, card.backface, card.attributes


def _require_untouched(
    held: frozenset[Guid], before: Table, state: GameState, shuffled: list[Guid]
) -> None:
    touched = (state.since(before).sources, *(before.slots[slot].cards for slot in shuffled))
    if held and not all(map(held.isdisjoint, touched)):
        raise held_by_another()


def _log(game: TableState, by: int, action: Action, before: Table) -> None:
    match action:
        case Shuffle(slot):
            game.record(by, "shuffled", slot=log.summary(before.slots[slot]))
        case Deal(slot, count, to_all=True):
            source = {"from": log.summary(before.slots[slot])}
            game.record(by, "dealt", count=count, **source)
        case _:
            for what, details in log.entries(before, game.state):
                game.record(by, what, **details)
