"""New tables, whether a route asks for one or the server makes them for a group."""

from dataclasses import replace
from random import Random

from cardtable.game import presets
from cardtable.game.commands import Sit
from cardtable.game.play import require_fits
from cardtable.game.table_state import Refereeing, TableState
from cardtable.limits import Limits
from cardtable.modes import MODES
from cardtable.schemas import NewTableSchema
from cardtable.state import GameState
from playhall.accounts import Account
from playhall.kit import NewRoom
from playhall.refusals import Code, Refusal
from playhall.schemas import load
from playhall.turns.model import Json

UNNAMED = "Card table"
# As many as one deck gives a hand each, and a phone has room for.
_FREE_SEATS = 8


def read_table(given: object, *, is_refereed: bool = False) -> tuple[Json, Refereeing | None]:
    """A new table's options, with those of its built-in game, and its referee's part."""
    options = load(NewTableSchema(), given)
    if game := MODES.get(options["mode"]):
        options |= {"name": options["name"] or str(game.title), **game.room_options()}
    if options["refereed"] or is_refereed:
        return options, Refereeing(options["mode"], options["bots"])
    if options["bots"]:
        raise Refusal(Code.INVALID, "Computer players need a mode, or a referee.")
    return options, None


def read_options(limits: Limits, random: Random, given: Json) -> NewRoom:
    """See ``add_turn_game``."""
    options, refereeing = read_table(given)
    if refereeing and not refereeing.mode:
        raise Refusal(Code.INVALID, "Nobody would get these tables' host tokens. Choose a mode.")

    def begin(name: str) -> TableState:
        table = presets.lay(name, options["preset"], random)
        require_fits(GameState(table), limits)
        own = refereeing and replace(refereeing, deals_at_once=True)
        return TableState(GameState.of(table, random), refereeing=own)

    mode = options["mode"]
    return NewRoom({"mode": mode} if mode else {}, begin=begin, mode=mode)


def most_seated(limits: Limits, game: TableState) -> int:
    """At a built-in game, the places that the computers who were asked for leave."""
    kept = game.refereeing
    most = MODES[kept.mode].seats[1] - kept.bots if kept and kept.mode else _FREE_SEATS
    return min(most, limits.actors_per_table)


def seat_wish(account: Account) -> Sit:
    """A new actor, or the one that was kept for the account."""
    return Sit(account.id)
