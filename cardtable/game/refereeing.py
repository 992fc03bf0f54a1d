"""What a referee's changes do to a table, and what each viewer gets of its placard."""

from collections.abc import Iterable
from random import Random

from cardtable import updates
from cardtable.game import log, results, seating
from cardtable.game.commands import Commit, DealTo, Shuffle, Update
from cardtable.game.table_state import Refereeing, TableState
from cardtable.markup.shapes import guid_of
from cardtable.rules.errors import STALE
from cardtable.rules.model import Guid, Table
from cardtable.views.viewpoint import Viewpoint
from playhall.refusals import Code, Refusal
from playhall.sdk import Forgotten, Scrubber, with_deadline, with_forgotten
from playhall.turns.model import Json


def commit(game: TableState, changes: Commit, random: Random) -> list[Guid]:
    """Make a referee's own changes, and give the slots that it has shuffled."""
    kept, before = game.refereeing, game.state.table
    if kept is None:
        raise Refusal(Code.FORBIDDEN, "This table has no referee.")
    if changes.revision is not None and (
        changes.revision != kept.revision or _scores_unknown_actor(changes, before)
    ):
        raise Refusal(STALE, "Another move has been made since. Look again.")
    kept.revision += 1
    kept.memory = changes.kept.get("memory", kept.memory)
    if "placard" in changes.kept:
        placard = results.follow_placard(game, kept, changes.kept["placard"])
        kept.placard = with_deadline(placard, kept.placard, changes.now)
    shuffled = _change_table(game, changes, random)
    _follow_actors(game, kept, before)
    _log(game, changes, before, shuffled)
    if kept.forgotten and changes.kept and not kept.mode:  # a built-in game starts again from here
        _scrub(game, kept, kept.forgotten)
    return shuffled


def forget(game: TableState, account_id: int, names: Iterable[str]) -> None:
    """Take an erased account out of the placard and the memory.

    The new revision has the referee recall them, and refuses a commit made from the old ones.
    """
    if kept := game.refereeing:
        places = [*game.sitters.values(), *game.reserved.values()]
        actors = [place.actor for place in places if place.holder == account_id]
        kept.dealt_in = [each for each in kept.dealt_in if each != account_id]
        known, before = kept.forgotten, (kept.placard, kept.memory)
        kept.forgotten = with_forgotten(known, Forgotten.of(account_id, names, actors))
        _scrub(game, kept, kept.forgotten[-1:])
        if kept.forgotten[-1] not in known or (kept.placard, kept.memory) != before:
            kept.revision += 1


def placard_for(placard: Json | None, actor: Guid | None, viewpoint: Viewpoint) -> Json | None:
    """With the viewer's own prompt alone, whose cards have the Guids of its view."""
    if placard is None:
        return None
    shown = {name: part for name, part in placard.items() if name != "prompts"}
    if shown.get("tools") is None:
        shown["tools"] = placard["prompts"] is None
    own = next((prompt for prompt in placard["prompts"] or () if prompt["actor"] == actor), None)
    if own:
        aliases = viewpoint.aliases
        own = own | {"cards": [aliases[card].guid for card in own["cards"] if card in aliases]}
    return shown | {"prompt": own}


def _scrub(game: TableState, kept: Refereeing, people: list[Forgotten]) -> None:
    gone = {person.id for person in kept.forgotten}
    places = [*game.sitters.values(), *game.reserved.values()]
    scrubber = Scrubber(people, (place.name for place in places if place.holder not in gone))
    kept.placard = scrubber.placard(kept.placard)
    kept.memory = scrubber.encoded(kept.memory.encode()).decode()


def _scores_unknown_actor(changes: Commit, table: Table) -> bool:
    """As when a player has just left, which no revision counts."""
    given = changes.change.patch.given if isinstance(changes.change, Update) else {}
    known = {None, *table.actors, *map(guid_of, given.get("actors", ()))}
    scores = (changes.kept.get("placard") or {}).get("scores", ())
    return any(score["actor"] not in known for score in scores)


def _change_table(game: TableState, changes: Commit, random: Random) -> list[Guid]:
    state = game.state
    match changes.change:
        case Shuffle(slot):
            state.shuffle(slot, None, random)
            return [slot]
        case DealTo(slot, count, to):
            takers = [game.sitters[n].actor for n in sorted(game.sitters)] if to is None else to
            for taker in state.actors.keys() & takers:
                seating.ensure_hand(state, taker, random)
            state.deal(slot, count, None, takers, random)
            return []
    table = state.table
    if isinstance(changes.change, Update):
        table = updates.trusted(table, changes.change.patch)
    shuffled = [slot for slot in changes.shuffled if slot in table.slots]
    state.become(table, random, shuffled=shuffled, is_secret=True)
    return shuffled


def _follow_actors(game: TableState, kept: Refereeing, before: Table) -> None:
    actors = game.state.actors
    if any(sitter.actor not in actors for sitter in game.sitters.values()):
        raise Refusal(Code.INVALID, "A seated player's actor cannot be removed.")
    game.reserved = {guid: left for guid, left in game.reserved.items() if guid in actors}
    kept.own_actors = [g for g in actors if g in kept.own_actors or g not in before.actors]


def _log(game: TableState, changes: Commit, before: Table, shuffled: list[Guid]) -> None:
    after, author = game.state.table, _author(game, changes)
    if shuffled:  # where the cards went from would tell of those that were face up
        game.record(author, "shuffled", slot=log.summary(after.slots[shuffled[0]]))
        return
    for what, details in log.entries(before, game.state):
        game.record(author, what, **details)


def _author(game: TableState, changes: Commit) -> Json:
    actor = game.state.actors.get(changes.by or (changes.allowed.actor if changes.allowed else ""))
    if actor is None or not actor.visible:
        return {"by": changes.name, "referee": True}
    seats = (seat for seat, sitter in game.sitters.items() if sitter.actor == actor.guid)
    return next(map(game.author, seats), {"by": actor.name})
