"""What is stored of a table in play."""

from dataclasses import dataclass, field, replace

from cardtable.rules.model import Guid
from cardtable.state import GameState
from playhall.sdk import Forgotten
from playhall.slices import give_way
from playhall.turns.model import Json

KEPT_LOG_ENTRIES = 100


@dataclass
class SeatedPlayer:
    """Whoever has a seat. An ``is_imported`` actor is anyone's to claim once the seat ends.

    ``holder`` is how the person is known again: an account's id, or a guest's secret key.
    """

    name: str
    actor: Guid
    is_imported: bool
    holder: int | str | None = None


@dataclass
class Offer:
    """``cards`` has the slot that each lay in, by its true Guid."""

    id: int
    giver: int
    taker: int
    cards: dict[Guid, Guid]


@dataclass
class LastMove:
    """The latest move that everyone could see, numbered by a spectator's version after it.

    ``reverse`` is the trusted delta that takes it back, and is never sent. Once an ``asker`` has
    asked for that, ``awaited`` has the seats that have yet to agree.

    The lists in ``reverse`` lack their slots' ``bottoms``. Each is a count of the cards that still
    lie there, or those cards, once a secret move has disturbed them.
    """

    number: int
    seat: int
    reverse: str
    has_shown: bool
    shuffled: list[Guid]
    asker: int | None = None
    agreed: list[int] = field(default_factory=list)
    awaited: list[int] = field(default_factory=list)
    bottoms: dict[Guid, int | tuple[Guid, ...]] = field(default_factory=dict)


@dataclass
class Refereeing:
    """What a table keeps for its referee. ``revision`` counts the referee's changes.

    ``memory`` is JSON. ``own_actors`` are those that the referee made, which nobody can claim.
    ``forgotten`` are the erased accounts that had been here. With ``deals_at_once`` the first game
    waits for no button, and has everyone who is seated, connected or not. ``games`` counts the
    placard's results, the last of which had ``result_key``. ``dealt_in`` are the accounts of the
    latest game.
    """

    mode: str | None = None
    bots: int = 0
    revision: int = 0
    placard: Json | None = None
    memory: str = "null"
    own_actors: list[Guid] = field(default_factory=list)
    forgotten: list[Forgotten] = field(default_factory=list)
    deals_at_once: bool = False
    games: int = 0
    result_key: str | None = None
    dealt_in: list[int] = field(default_factory=list)

    def names(self, actor: Guid) -> bool:
        """Whether the placard gives an actor a score or the turn."""
        placard = self.placard or {}
        scored = (score["actor"] for score in placard.get("scores", ()))
        return actor in scored or actor in placard.get("turn", ())


@dataclass
class TableState:
    """``agreed`` has the seats that agree to an export, and is None until one is asked for.

    ``reserved`` has those who left counters or slots behind, by the actor that is kept for them.
    A table ``is_set_up`` once it has something that no preset and no mere play would give it.
    """

    state: GameState = field(default_factory=GameState)
    sitters: dict[int, SeatedPlayer] = field(default_factory=dict)
    offers: list[Offer] = field(default_factory=list)
    offers_made: int = 0
    agreed: list[int] | None = None
    log: list[Json] = field(default_factory=list)
    reserved: dict[Guid, SeatedPlayer] = field(default_factory=dict)
    is_set_up: bool = False
    last_move: LastMove | None = None
    refereeing: Refereeing | None = None
    awaits_import: bool = False

    def copy(self) -> "TableState":
        """See ``TurnGame``. The rules never change its lists or JSON in place."""
        return replace(
            self,
            state=self.state.copy(),
            sitters={seat: replace(sitter) for seat, sitter in self.sitters.items()},
            reserved={actor: replace(sitter) for actor, sitter in self.reserved.items()},
            last_move=self.last_move and replace(self.last_move),
            refereeing=self.refereeing and replace(self.refereeing),
        )

    def author(self, seat: int) -> Json:
        """How the log names a seat."""
        by = self.sitters[seat]
        return {"by": by.name} | ({"accountId": by.holder} if isinstance(by.holder, int) else {})

    def record(self, by: int | Json, what: str, /, **details: object) -> None:
        """Add what a seat, or another author, did to the log, which everyone reads."""
        author = self.author(by) if isinstance(by, int) else by
        number = self.log[-1]["number"] + 1 if self.log else 1
        entry = {"number": number, **author, "what": what, **details}
        self.log = [*self.log, entry][-KEPT_LOG_ENTRIES:]
        give_way()

    def free_actors(self) -> list[Guid]:
        """Those that can be claimed."""
        held = {sitter.actor for sitter in self.sitters.values()} | self.reserved.keys()
        held.update(self.refereeing.own_actors if self.refereeing else ())
        return [guid for guid in self.state.actors if guid not in held]

    def yet_to_agree(self, creators_seat: int | None) -> set[int]:
        """The seats that an export waits for."""
        return self.sitters.keys() - {creators_seat, *(self.agreed or ())}
