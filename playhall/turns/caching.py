"""The service of a game that has a ``copy``: its states stay in memory, and edits are stored.

The row still orders the changes. A state in memory is used only if its head is the row's.
"""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, nullcontext, suppress

import msgspec
from sqlalchemy import Connection

from playhall.refusals import Damaged, Refusal
from playhall.slices import give_way
from playhall.storage.database import Database
from playhall.tasks import KeyedLocks
from playhall.turns import edit_store, store
from playhall.turns import record as records
from playhall.turns.cached_match import CachedMatch, Version
from playhall.turns.dependencies import Dependencies
from playhall.turns.edit_store import Connect, MissingEditsError
from playhall.turns.live import LiveMatch
from playhall.turns.match import TOO_LATE, Match, Step
from playhall.turns.model import State, TurnGame
from playhall.turns.record import RulesError
from playhall.turns.service import Change, MatchService, Outline
from playhall.turns.snapshots import Snapshot
from playhall.turns.version_cache import VersionCache


class _Transaction:
    """On PostgreSQL a change holds its row throughout. SQLite has one writer for all rooms, which
    a change holds only while it reads or writes. The live match's lock keeps other changes out.
    """

    def __init__(self, database: Database, room_id: str) -> None:
        self.stack = ExitStack()
        self.saved = b""
        self._database = database
        self._room_id = room_id
        self._db: Connection | None = None

    def held(self) -> Connection:
        """Until ``release``, or the end of the change."""
        if self._db is None:
            self._db = self.stack.enter_context(self._database.transaction())
        return self._db

    def release(self) -> None:
        """On SQLite, commit what has been written so far."""
        if self._db and self._db.dialect.name == "sqlite":
            self._db = None
            self.stack.close()

    @contextmanager
    def briefly(self) -> Iterator[Connection]:
        """See ``Connect``."""
        yield self.held()
        self.release()

    def for_writing(self) -> Connection:
        """As ``held``. The room may have been deleted while it was not."""
        if self._db is None and store.row(self.held(), self._room_id) != self.saved:
            raise Refusal(TOO_LATE, "The game moved on before that arrived. Look again.")
        return self.held()


class CachingService(MatchService[State]):
    """A change costs what it changes. Its rules may give way, so a large one holds nobody up."""

    def __init__(self, deps: Dependencies, game: TurnGame[State]) -> None:
        """See ``MatchService``."""
        super().__init__(deps, game)
        self._open: dict[str, _Transaction] = {}
        self._cache = VersionCache[State](deps.tasks)
        self._reading = KeyedLocks()

    @contextmanager
    def changing(self, live: LiveMatch) -> Iterator[Change[State]]:
        """See ``MatchService``."""
        with super().changing(live) as change:
            yield change
        live.await_delivery()  # another change may be showing the steps, and giving way as it does
        match = change.match
        if isinstance(match, CachedMatch) and match.steps:
            span, old = match.versions[match.record.step].span, match.opened_from.span
            if span and (old is None or old.first != span.first):
                self._drop_edits(live.room.id, span.first)

    def read(self, room_id: str) -> Match[State]:
        """See ``MatchService``. It holds no connection while it gives way."""
        version = self._current(self._deps.database.snapshot, room_id)
        live = self.live.get(room_id)
        if not (live and live.participants):  # whose next steps follow from the one that is kept
            self._cache.put(room_id, version)
        return self._match_at(version)

    def load(self, db: Connection, room_id: str, *, lock: bool = False) -> Match[State]:
        """See ``MatchService``. With ``lock``, it is for the change that is open."""
        version = self._current(self._connect(db, room_id, lock=lock), room_id, lock=lock)
        if lock:
            self._open[room_id].saved = version.saved
        return self._match_at(version)

    def _match_at(self, version: Version[State]) -> Match[State]:
        now = self._deps.policy.game_time()
        return CachedMatch(self._game, version, self._timeouts, self.random, now)

    def _current(self, connect: Connect, room_id: str, *, lock: bool = False) -> Version[State]:
        with connect() as db:
            saved = store.row(db, room_id, lock=lock)
        while (version := self._cached(room_id, saved)) is None:
            try:
                # Readers that come together share the first one's work, and its memory.
                with self._reading(room_id):
                    known = self._cache.get(room_id)
                    version = self._cached(room_id, saved)
                    version = version or self._read(connect, room_id, saved, known)
                    self._cache.put(room_id, *known[:1], version)
                    return version
            except (msgspec.DecodeError, ValueError, TypeError, RulesError, LookupError) as error:
                with connect() as db:  # a checkpoint may have come between the head and its edits
                    if saved == (saved := store.row(db, room_id)):
                        raise Damaged(room_id, error) from error
        return version

    def _cached(self, room_id: str, saved: bytes) -> Version[State] | None:
        return next((each for each in self._cache.get(room_id) if each.saved == saved), None)

    @contextmanager
    def _transaction(self, live: LiveMatch) -> Iterator[Connection]:
        transaction = self._open[live.room.id] = _Transaction(self._deps.database, live.room.id)
        try:
            with transaction.stack:
                yield transaction.held()
        finally:
            del self._open[live.room.id]

    def _connect(self, db: Connection, room_id: str, *, lock: bool) -> Connect:
        return self._open[room_id].briefly if lock else lambda: nullcontext(db)

    def _read(
        self, connect: Connect, room_id: str, saved: bytes, known: tuple[Version[State], ...]
    ) -> Version[State]:
        """Only the edits since a version that is ``known``, if it has the same checkpoint."""
        game, head = self._game, edit_store.head_in(saved)
        if head is None:
            return Version.of_whole(game, saved, saved)
        span, state, since = head.edits, None, None
        if (head.version, head.game_version) != (records.VERSION, game.version):
            whole = edit_store.whole_record(head, edit_store.read(connect, room_id, span))
            return Version.of_whole(game, saved, whole)
        if known and (old := known[0].span) and old.first == span.first and old.last <= span.last:
            state, since = known[0].state, old
        state = edit_store.applied(
            state, edit_store.read(connect, room_id, span, since), game.state
        )
        return Version(saved, bytes(head.record), state, span)

    def _catch_up(self, db: Connection, live: LiveMatch, *, lock: bool = False) -> Match[State]:
        match = super()._catch_up(db, live, lock=lock)
        if isinstance(match, CachedMatch):
            self._cache.put(live.room.id, match.opened_from)
        return match

    def _missed(self, db: Connection, live: LiveMatch, match: Match[State]) -> list[Step] | None:
        room_id, known = live.room.id, self._cache.get(live.room.id)
        connect = self._connect(db, room_id, lock=room_id in self._open)
        with connect() as own:
            steps = super()._missed(own, live, match)
        try:
            for step in steps[:-1] if steps else ():
                known = (version := self._read(connect, room_id, step.saved, known),)
                match.snapshots[step.number] = Snapshot(self._game, version.opened(version.state))
        except MissingEditsError:
            return None
        return steps

    def _store(
        self,
        db: Connection,
        live: LiveMatch,
        change: Change[State],
        before: Outline,
        after: Outline,
    ) -> bool:
        match, room_id = change.match, live.room.id
        transaction, written = self._open[room_id], 0
        db = transaction.for_writing()
        if not (match.steps and isinstance(match, CachedMatch)):
            return False
        edit_store.drop_after(db, room_id, match.steps[0].number - 1)
        for step in match.steps:
            for row in edit_store.pieces(room_id, step.number, match.edits[step.number]):
                if written >= edit_store.PIECE_BYTES:
                    transaction.release()
                    give_way()
                    db, written = transaction.for_writing(), 0
                edit_store.add(db, row)
                written += len(row["data"])
        # The new one is for those who read as soon as this is committed.
        self._cache.put(room_id, match.opened_from, match.versions[match.record.step])
        return super()._store(db, live, change, before, after)

    def _queue_steps(self, live: LiveMatch, change: Change[State]) -> None:
        if isinstance(match := change.match, CachedMatch):
            self._cache.put(live.room.id, match.versions[match.record.step])
        super()._queue_steps(live, change)

    def _drop_edits(self, room_id: str, checkpoint: int) -> None:
        """Those before a checkpoint. If this is cut short, the next checkpoint takes the rest."""
        database = self._deps.database
        with suppress(Refusal):
            with database.reading() as session:
                batches = edit_store.before(session.connection(), room_id, checkpoint)
            for batch in batches:
                give_way()
                with database.transaction() as db:
                    edit_store.drop(db, batch)
