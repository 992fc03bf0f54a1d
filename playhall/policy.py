"""What a server's admins have decided. Unlike ``Settings`` it is stored, and can change."""

import secrets
import threading
import time
import unicodedata
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass
from enum import StrEnum
from typing import Any

import msgspec
from sqlalchemy import JSON, String, select
from sqlalchemy.orm import Mapped, Session, mapped_column

from playhall.cluster.bus import Bus
from playhall.events import ClusterEvent, Events
from playhall.lifecycle import ServerStarted
from playhall.refusals import Code, Refusal, Unavailable
from playhall.slices import sliced
from playhall.storage.database import Database, Model
from playhall.tasks import GameTime, Tasks
from playhall.tokens import fingerprint
from playhall.word_filter import WordFilter

PAUSED = "PAUSED"
# The ``game`` of a party's own room, which cannot be turned off.
PARTY = "party"
_POLL_SECONDS = 2
# What PLAYHALL_JOIN_CODE was when an admin last set a code. Theirs holds until that changes.
_OVERRIDDEN = "overridden_join_code"
# Goes into the invites' key, so that guessing a code does not give its key.
_SALT = "invite_salt"
_KEY_LENGTH = 24


def folded_code(code: str) -> str:
    """The same for all the ways in which people type one code."""
    return " ".join(unicodedata.normalize("NFKC", code).casefold().split())


class RoomCreators(StrEnum):
    """Who may make a room."""

    EVERYONE = "everyone"
    ACCOUNTS = "accounts"
    MODERATORS = "moderators"


class Policy(msgspec.Struct, frozen=True):
    """docs/admin.md explains each. With ``games`` None, all that are served are offered."""

    join_code: str | None = None
    new_accounts: bool = True
    chat: bool = True
    whispers: bool = True
    room_creators: RoomCreators = RoomCreators.EVERYONE
    made_up_names: bool = False
    games: tuple[str, ...] | None = None
    blocked_words: tuple[str, ...] = ()
    leaderboards: bool = True
    paused: bool = False
    # When the latest pause began, and the length of all those that have ended.
    paused_at: float = 0
    paused_seconds: float = 0

    @property
    def is_restricted(self) -> bool:
        """Whether the server is for unbanned accounts alone."""
        return self.join_code is not None or not self.new_accounts

    def offers(self, game: str) -> bool:
        """Whether a game may be played, if it is served."""
        return self.games is None or game in self.games or game == PARTY

    def shown(self) -> dict[str, object]:
        """What any player may know."""
        return {
            "private": self.join_code is not None,
            "newAccounts": self.new_accounts,
            "chat": self.chat,
            "whispers": self.whispers,
            "roomCreators": self.room_creators,
            "madeUpNames": self.made_up_names,
            "games": self.games,
            "leaderboards": self.leaderboards,
            "paused": self.paused,
        }


def not_offered() -> Refusal:
    """For anything to do with a game that the admins have put away."""
    return Refusal(Code.NOT_OFFERED, "This game is turned off for now. Its rooms are kept.")


class PolicyRow(Model):
    """One field that has been set. A row each, so that two admins do not undo each other."""

    __tablename__ = "policy"

    name: Mapped[str] = mapped_column(String(32), primary_key=True)
    value: Mapped[Any] = mapped_column(JSON)


@dataclass(frozen=True)
class PolicyChanged:
    """Each process publishes it, once ``after`` is in force there."""

    before: Policy
    after: Policy


@dataclass(frozen=True)
class _Stored(ClusterEvent):
    pass


class Policies:
    """``current`` is in memory, so every message can afford to ask.

    ``invite_key`` stands for the join code in links, for as long as that code lasts.
    """

    def __init__(
        self,
        database: Database,
        events: Events,
        join_code: str | None,
        time: Callable[[], float] = time.time,
    ) -> None:
        """``join_code`` is that of the settings."""
        self._database = database
        self._events = events
        self._join_code = join_code
        self._time = time
        self._reading = threading.Lock()
        self.current, self.invite_key = self._read()
        self.words = WordFilter(self.current.blocked_words)

    def listen(self, bus: Bus, tasks: Tasks) -> None:
        """Follow the other processes' changes, also while Redis is away."""

        def poll() -> float:
            with suppress(Unavailable):
                self._reload()
            return _POLL_SECONDS

        self._events.listen(_Stored, lambda _: self._reload())
        if bus.is_shared:
            self._events.listen(ServerStarted, lambda _: tasks.loop(poll)())

    def game_time(self) -> GameTime:
        """What every game's timers go by."""
        policy, now = self.current, self._time()
        if not policy.paused:
            return GameTime(now - policy.paused_seconds, policy.paused_seconds)
        stopped_at = policy.paused_at - policy.paused_seconds
        return GameTime(stopped_at, now - stopped_at, is_paused=True)

    def require_unpaused(self) -> None:
        """Refuse a move during a pause."""
        if self.current.paused:
            raise paused()

    def change(self, fields: Mapping[str, object]) -> None:
        """Store some checked fields, and put them in force."""
        if "join_code" in fields:
            fields = {**fields, _OVERRIDDEN: self._join_code}
            if fields["join_code"] != self.current.join_code:
                fields[_SALT] = secrets.token_hex()
        with self._database.writing("policy") as session:
            if "paused" in fields:
                fields = {**fields, **self._pause_times(session, pauses=bool(fields["paused"]))}
            for name, value in fields.items():
                session.merge(PolicyRow(name=name, value=value))
        self._events.publish(_Stored())

    def require_offered(self, game: str) -> None:
        """Refuse a game that is not."""
        if not self.current.offers(game):
            raise not_offered()

    def require_clean(self, *texts: str, field: str | None = None) -> None:
        """Refuse what a player typed, if it has a blocked word. A form shows that by ``field``."""
        if any(map(self.words.finds, sliced(texts, 4))):
            refusal = Refusal(Code.INVALID, "That has a word which is not allowed here.")
            refusal.errors = {field: [refusal.message]} if field else {}
            raise refusal

    def _pause_times(self, session: Session, *, pauses: bool) -> dict[str, float]:
        """By what is stored, since another process may have paused or resumed a moment ago."""
        before, now = msgspec.convert(_stored(session), Policy), self._time()
        if pauses == before.paused:
            return {}
        if pauses:
            return {"paused_at": now}
        return {"paused_seconds": before.paused_seconds + now - before.paused_at}

    def _reload(self) -> None:
        with self._reading:
            before = self.current
            after, self.invite_key = self._read()
            if after.blocked_words != before.blocked_words:
                self.words = WordFilter(after.blocked_words)
            self.current = after
        if after != before:
            self._events.publish(PolicyChanged(before, after))

    def _read(self) -> tuple[Policy, str | None]:
        with self._database.reading() as session:
            stored = _stored(session)
        if self._join_code and stored.get(_OVERRIDDEN) != self._join_code:
            stored["join_code"] = self._join_code
        policy = msgspec.convert(stored, Policy)
        if policy.join_code is None:
            return policy, None
        salt = stored.get(_SALT) or self._first_salt()
        return policy, fingerprint(f"{salt} {folded_code(policy.join_code)}")[:_KEY_LENGTH]

    def _first_salt(self) -> str:
        """For a code that no admin has set. Processes that start together get the same."""
        with self._database.writing("policy") as session:
            row = session.get(PolicyRow, _SALT) or PolicyRow(name=_SALT, value=secrets.token_hex())
            session.add(row)
        return str(row.value)


def paused() -> Refusal:
    """For a move during a pause."""
    return Refusal(PAUSED, "All games are paused. Wait for them to go on.")


def _stored(session: Session) -> dict[str, Any]:
    return {row.name: row.value for row in session.scalars(select(PolicyRow))}
