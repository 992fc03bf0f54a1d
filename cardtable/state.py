"""``GameState``: the true table, with what each viewer knows of it."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace
from random import Random, SystemRandom
from typing import Self

from cardtable import updates
from cardtable.markup import format as markup
from cardtable.markup.shapes import Patch
from cardtable.rules import moves
from cardtable.rules.difference import Difference, difference
from cardtable.rules.hands import assign_hands
from cardtable.rules.model import Actor, Card, Guid, Metadata, Slot, Table
from cardtable.rules.permissions import require_write
from cardtable.views.sight import Sight, excerpts
from cardtable.views.viewpoint import Change, Viewpoint, follow
from playhall.refusals import Code, Refusal
from playhall.schemas import LARGEST_NUMBER

_SPECTATOR = ""
_DICE = SystemRandom()


class _Memo:
    """What has been worked out of late. These are no fields, so they are not stored."""

    __slots__ = ("_compared", "_weighed")

    _compared: tuple[Table, Table, Difference] | None
    _weighed: tuple[Table, int] | None

    def __post_init__(self) -> None:
        self._compared = self._weighed = None


@dataclass
class GameState(_Memo):
    """A change is applied whole, or raises a ``Refusal`` and leaves all as it was.

    An ``actor`` is an ``Actor`` or its Guid. None is a spectator when looking, and trusted when
    changing.
    """

    table: Table = field(default_factory=Table)
    viewpoints: dict[Guid, Viewpoint] = field(default_factory=lambda: {_SPECTATOR: Viewpoint()})

    @classmethod
    def from_xml(cls, data: bytes | str) -> Self:
        """Load a whole ``GameState`` document."""
        return cls.of(updates.trusted(Table(), markup.read(data, whole=True)))

    @classmethod
    def of(cls, table: Table, random: Random = _DICE) -> Self:
        """Start from a sound table."""
        table = assign_hands(Table(), table)
        loading = Change(Table(), table, difference(Table(), table), random)
        viewpoints = {
            viewer: replace(follow(None, viewer or None, loading), version=table.metadata.version)
            for viewer in (_SPECTATOR, *table.actors)
        }
        return cls(table, viewpoints)

    @property
    def cards(self) -> Mapping[Guid, Card]:
        """By their true Guids."""
        return self.table.cards

    @property
    def slots(self) -> Mapping[Guid, Slot]:
        """By their Guids."""
        return self.table.slots

    @property
    def actors(self) -> Mapping[Guid, Actor]:
        """By their Guids."""
        return self.table.actors

    @property
    def hands(self) -> Mapping[Guid, Guid]:
        """The slot that each actor draws into, for those that have one."""
        return {guid: actor.hand for guid, actor in self.actors.items() if actor.hand}

    def to_xml(self) -> str:
        """Everything, secrets too."""
        return markup.write(self.table)

    def view(self, actor: Actor | Guid | None = None) -> Table:
        """What ``prepare_xml`` writes."""
        return self.sight(self._guid_of(actor)).view()

    def sight(self, actor: Guid | None) -> Sight:
        """What a view is made from. It must never be sent."""
        return Sight(self.table, actor, self.viewpoint(actor))

    def copy(self) -> Self:
        """One that can be changed apart. It shares all that it holds, so it costs nothing."""
        twin = replace(self)
        twin._compared, twin._weighed = self._compared, self._weighed
        return twin

    def since(self, before: Table) -> Difference:
        """How the table differs from an earlier one. The latest answer is kept, for each viewer."""
        known = self._compared
        if known is None or known[0] is not before or known[1] is not self.table:
            known = self._compared = before, self.table, difference(before, self.table)
        return known[2]

    def xml_bytes(self) -> int:
        """The size of ``to_xml``. Only what has changed since it was last asked is written."""
        before, size = self._weighed or (Table(), markup.weigh(Table()))
        size += markup.growth(before, self.table)
        self._weighed = self.table, size
        return size

    def viewpoint(self, actor: Guid | None) -> Viewpoint:
        """Which true card each Guid in a view stands for. It must never be sent."""
        return self.viewpoints[actor or _SPECTATOR]

    def prepare_xml(
        self, actor: Actor | Guid | None = None, since: bytes | str | None = None
    ) -> str:
        """An actor's view, or what has changed in it ``since`` an earlier one."""
        earlier = None if since is None else markup.merge(Table(), markup.read(since, whole=True))
        return markup.write(self.view(actor), earlier)

    prepareXml = prepare_xml  # noqa: N815

    def update(
        self,
        change: bytes | str | Patch,
        actor: Actor | Guid | None = None,
        random: Random = _DICE,
    ) -> None:
        """Apply a delta."""
        by = self._guid_of(actor)
        patch = change if isinstance(change, Patch) else markup.read(change)
        if by is None:
            self.become(updates.trusted(self.table, patch), random)
        else:
            self.become(updates.by_actor(self.sight(by), patch, by), random, by)

    def shuffle(
        self, slot: Guid, actor: Actor | Guid | None = None, random: Random = _DICE
    ) -> None:
        """Shuffle a slot, and issue its cards afresh to everyone."""
        source = self._writable(slot, actor)
        self.become(moves.shuffle(self.table, source, random), random, shuffled=[source.guid])

    def draw(self, slot: Guid, count: int, actor: Actor | Guid, random: Random = _DICE) -> None:
        """Take cards from the top of a slot into an actor's hand."""
        self.deal(slot, count, actor, to=[actor], random=random)

    def deal(
        self,
        slot: Guid,
        count: int,
        actor: Actor | Guid | None = None,
        to: Sequence[Actor | Guid] | None = None,
        random: Random = _DICE,
    ) -> None:
        """Give ``count`` cards to each of some actors, by default all that have a hand."""
        source = self._writable(slot, actor)
        hands = [self.hand_of(each) for each in (self.hands if to is None else to)]
        hands = [hand for hand in hands if hand != source.guid]
        if not hands:
            raise Refusal(Code.INVALID, "There is no other hand for these cards to go to.")
        self.become(moves.deal(self.table, source, count, hands), random)

    def hand_of(self, actor: Actor | Guid) -> Guid:
        """An actor's hand, or a refusal."""
        if hand := self.hands.get(self._guid_of(actor) or _SPECTATOR):
            return hand
        raise Refusal(Code.INVALID, "This actor has no hand. Give it a hidden slot of its own.")

    def become(
        self,
        table: Table,
        random: Random,
        by: Guid | None = None,
        shuffled: Collection[Guid] = (),
        *,
        is_secret: bool = False,
    ) -> None:
        """Move on to a sound table. Every change ends here, where Guids are issued."""
        before = self.table
        table = assign_hands(before, table, by)
        changed = difference(before, table)
        is_renamed = table.metadata.name != before.metadata.name
        if not (shuffled or is_renamed or changed.targets or changed.slots or changed.actors):
            return
        table = replace(
            table, metadata=Metadata(table.metadata.name, _next(before.metadata.version))
        )
        change = Change(before, table, changed, random, by, dict.fromkeys(shuffled), is_secret)
        public = self._followed(None, change, is_public=False)
        is_public = public.version != self.viewpoint(None).version
        self.viewpoints = {_SPECTATOR: public} | {
            actor: self._followed(actor, change, is_public=is_public) for actor in table.actors
        }
        self.table, self._compared = table, (before, table, changed)

    def _followed(self, viewer: Guid | None, change: Change, *, is_public: bool) -> Viewpoint:
        old = self.viewpoints.get(viewer or _SPECTATOR)
        new = follow(old, viewer, change)
        if old is None:
            return replace(new, version=self.viewpoint(None).version)
        # One count for all would tell a viewer that something had happened in secret.
        if not is_public:
            sights = Sight(change.before, viewer, old), Sight(change.after, viewer, new)
            was, now, _ = excerpts(*sights, change.changed)
            if was == now:
                return new
        return Viewpoint(_next(old.version), new.aliases, new.backs)

    def _writable(self, slot: Guid, actor: Actor | Guid | None) -> Slot:
        found = moves.slot_of(self.table, slot.lower())
        require_write(found, self._guid_of(actor))
        return found

    def _guid_of(self, actor: Actor | Guid | None) -> Guid | None:
        if actor is None:
            return None
        guid = actor.guid if isinstance(actor, Actor) else str(actor).lower()
        if guid not in self.table.actors:
            raise Refusal(Code.NOT_FOUND, "No actor has the Guid {guid}.", guid=guid)
        return guid


def _next(version: int) -> int:
    return min(version + 1, LARGEST_NUMBER)
