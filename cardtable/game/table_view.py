"""The table in one seat's view of a step. It is written as XML whole, or as a delta."""

from dataclasses import replace
from typing import Any
from weakref import ref

from cardtable.markup import format as markup
from cardtable.markup.lists import Spliced
from cardtable.rules.model import Guid, Table
from cardtable.state import GameState
from cardtable.views.sight import excerpts


class TableView:
    """Connections that see the same, as spectators do, share one, and what it has last written."""

    def __init__(self, state: GameState, actor: Guid | None, *, is_referees: bool) -> None:
        """``state`` must not change any more."""
        self.sight = state.sight(actor)
        self._state = ref(state)  # a connection keeps its view, but not every other viewer's
        self._is_referees = is_referees
        self._written: dict[tuple[ref[TableView] | None, bool], str] = {}

    def for_json(self) -> Table:
        """All that the seat sees."""
        return self.sight.table if self._is_referees else self.sight.view()

    def xml(self, since: "TableView | None" = None, *, splices: bool = False) -> str:
        """All of it, or a delta, which is empty if nothing differs.

        With ``splices``, a slot's list leaves out the cards at its bottom that stay.
        """
        key = ref(since) if since else None, splices
        if (written := self._written.get(key)) is None:
            written = self._delta(since, splices) if since else markup.write(self.for_json())
            if self.sight.viewer is None:  # an actor seldom has two connections
                self._written[key] = written
        return written

    def _delta(self, since: "TableView", splices: bool) -> str:
        old, new = since.sight, self.sight
        if self._is_referees:
            is_same = old.table is new.table or old.table == new.table
            return "" if is_same else markup.write(new.table, since=old.table)
        if old.table is new.table:
            return ""
        parts = excerpts(old, new, (self._state() or GameState(new.table)).since(old.table))
        if parts.old == parts.new:
            return ""
        slots = dict(parts.new.slots)
        for guid, kept in parts.kept.items():
            cards: Any = (
                Spliced(kept, slots[guid].cards) if splices else Spliced(0, new.shown_in(guid))
            )
            slots[guid] = replace(slots[guid], cards=cards)
        return markup.write(replace(parts.new, slots=slots), since=parts.old)
