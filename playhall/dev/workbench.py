"""The author's one game, and what they can do to it."""

import contextlib
import threading
from collections.abc import Iterator
from typing import Any, NoReturn, cast

import msgspec

from playhall.dev.history import Entry, History
from playhall.dev.recording import RecordedMatch, Recording, RecordingService
from playhall.dev.setups import NAMES, Setup, setups_of
from playhall.hall import Hall
from playhall.kit.served import ServedGame
from playhall.refusals import Refusal
from playhall.rooms.model import Room
from playhall.turns import bots, due, seating, steps, store
from playhall.turns import record as records
from playhall.turns.match import BotTurn, Match
from playhall.turns.model import NOBODY, Phase
from playhall.turns.record import RulesError
from playhall.turns.service import Change

SPECTATOR = "spectator"


class NotPossible(Exception):
    """The text says why, to the author."""


class Person(msgspec.Struct, frozen=True):
    """An account that a frame plays as."""

    account_id: int
    name: str
    credential: str


class Kept(msgspec.Struct):
    """What outlasts a reload. ``first_step`` is the one in which the game was started."""

    people: dict[str, Person] = {}
    room_id: str = ""
    players: int = 2
    sample: int = 0
    first_step: int = 0
    holds_clock: bool = True


class Workbench:
    """A method that fails raises ``NotPossible``, or whatever the rules raised."""

    def __init__(self, hall: Hall, served: ServedGame) -> None:
        """Call ``resume`` next."""
        self.game = served.game
        self.title = served.title
        self.setups: list[Setup] = []
        self.notice = ""
        self._hall = hall
        self._served = served
        self._service = cast(RecordingService, hall.turns.service(self.game.name))
        self._file = hall.settings.data_dir / "workbench.json"
        self._starting = threading.Lock()
        is_kept = self._file.exists()
        self.kept = msgspec.json.decode(self._file.read_bytes(), type=Kept) if is_kept else Kept()
        self._record(self.kept.room_id)

    @property
    def room(self) -> Room | None:
        """The game's, unless it has closed."""
        return self._hall.rooms.find(self.game.name, self.kept.room_id)

    @property
    def steps(self) -> list[Entry]:
        """Those that led to the game as it stands."""
        return self._service.recording.history.steps() if self._service.recording else []

    def resume(self) -> None:
        """Go on with the game in hand, or if there is none that loads start another."""
        self.setups = setups_of(self._served)
        saved = self.saved()
        problem = saved and self._why_unloadable(saved)
        if saved and not problem:
            self.match_of(saved)  # a fault in ``status`` shows now, and the game stays
            return
        kept = self.kept
        nearest = min(
            self.setups, key=lambda s: (abs(s.players - kept.players), s.sample != kept.sample)
        )
        self.new_game(nearest.players, nearest.sample)
        if problem:
            self.notice = f"This is a new game, since the last one's state does not load: {problem}"

    def saved(self) -> bytes | None:
        """The stored record."""
        with contextlib.suppress(Refusal), self._hall.server.database.reading() as session:
            return store.load(session, self.kept.room_id)
        return None

    def match_of(self, saved: bytes) -> Match[Any]:
        """A copy, to look at."""
        return self._service.match_of(saved)

    def new_game(self, players: int, sample: int) -> None:
        """Seat people in a new room, and start. If that fails, the game in hand stays."""
        self.setups = self.setups or setups_of(self._served)
        setup = next((s for s in self.setups if (s.players, s.sample) == (players, sample)), None)
        if setup is None:
            raise NotPossible(f"This game cannot be set up for {players} players.")
        with self._starting:
            earlier, kept = self.room, self.kept
            self._person(SPECTATOR, "Spectator")
            names = (NAMES[n] if n < len(NAMES) else f"Player {n + 1}" for n in range(players))
            people = [self._person(str(n), name) for n, name in enumerate(names)]
            creator = self._hall.accounts.get(people[0].account_id)
            runner = self._hall.turns[self.game.name]
            room = runner.create("Workbench", setup.options, creator=creator, private=True)
            try:
                self._record(room.id)
                kept.first_step = self._seat_and_start(room, people)
            except Exception:
                self._record(kept.room_id)
                self._hall.rooms.delete(room)
                raise
            kept.room_id, kept.players, kept.sample, self.notice = room.id, players, sample, ""
            self._save()
            if earlier:
                self._hall.rooms.delete(earlier)

    def returnable(self, steps: list[Entry]) -> list[Entry]:
        """The earlier steps that the game can go back to."""
        first = self.kept.first_step
        return [s for s in steps[:-1] if s.number == first or (s.number > first and s.is_stable)]

    def step_back(self, number: int | None = None) -> None:
        """Put back the game as a step left it: by default, as it was before the last move."""
        with self._changing() as (change, match):
            earlier = [s for s in self.returnable(self.steps) if number in {None, s.number}]
            if not earlier:
                raise NotPossible("There is no such earlier step.")
            target, present = earlier[-1], match.record
            if problem := self._why_unloadable(target.saved.encode()):
                raise NotPossible(f"That step's state does not load any more: {problem}")
            match.record = records.decode(self.game, target.saved.encode())
            # Both counts go on, so that nothing meant for what is taken back can land.
            match.record.step, match.record.clock.number = present.step, present.clock.number
            match.record.clock.begin_wait(match.now)
            match.step(())
            match.note_return(target.number)
            self._service.set_presence(match, change.participants)
            match.record.clock.restart(match.now)
            match.touch()
            for participant in change.participants:
                participant.round = 0  # it is sent the whole view, as at a round's start
        room_id = change.room.id
        with self._hall.server.database.transaction() as db:
            store.lock(db, room_id)
            for number in steps.rounds(db, room_id):
                steps.RoundSteps(db, room_id, number).remove(target.number + 1, present.step)

    def move_bot(self, seat: int | None, level: str | None) -> None:
        """Let a computer player make one move for an awaited seat: by default, the first."""
        level = level or bots.usual_level(self.game)
        if level is None or level not in bots.levels_of(self.game):
            raise NotPossible("This game has no such computer player. Give it moves, or think.")
        before = self.match_of(self.saved() or _closed())
        found = next((each for each in before.awaited if seat in {None, each.number}), None)
        if found is None:
            raise NotPossible("The game is not waiting for that seat.")
        wait_number = before.record.clock.number
        turn = BotTurn(found.number, level, wait_number, found.last_step)
        command = bots.thought(before, turn)()
        with self._changing() as (_, match):
            if match.record.clock.number != wait_number or not match.seat(found.number):
                raise NotPossible("The game moved on while the computer player was thinking.")
            match.bot_level = level
            try:
                match.act(found.number, command)
            except Refusal as refusal:
                problem = f"The rules refuse the computer player's {command!r}: {refusal.message}"
                raise RulesError(problem) from refusal

    def time_out(self) -> None:
        """End the wait, as its deadline would."""
        with self._changing() as (_, match):
            if match.status.wait is None:
                raise NotPossible("The game is not waiting for anything.")
            wait_number = match.record.clock.number
            for number in [seat.number for seat in match.awaited] or [NOBODY]:
                is_awaited = number == NOBODY or number in match.status.awaited
                if is_awaited and match.record.clock.number == wait_number:
                    due.time_out(match, number)

    def set_clock(self, *, is_held: bool) -> None:
        """Hold the clock, or let it run from the start of the wait."""
        if self.room:
            with self._changing() as (_, match):
                match.record.clock.restart(match.now)
                match.touch()
        self.kept.holds_clock = is_held
        self._save()
        if self._service.recording:
            self._service.recording.holds_clock = is_held
        if self.room:
            with self._changing() as (_, match):
                match.touch()

    def _seat_and_start(self, room: Room, people: list[Person]) -> int:
        with self._service.changing(self._service.live.of(room)) as change:
            match = change.match
            for person in people:
                seating.sit(match, person.name, account_id=person.account_id)
            if self.game.players and match.status.phase is Phase.WAITING:
                seating.start(match, by=0)
            return match.record.step

    @contextlib.contextmanager
    def _changing(self) -> Iterator[tuple[Change[Any], RecordedMatch]]:
        with self._service.changing(self._service.live.of(self.room or _closed())) as change:
            yield change, cast(RecordedMatch, change.match)

    def _why_unloadable(self, saved: bytes) -> str | None:
        try:
            records.decode(self.game, saved)
        except (msgspec.DecodeError, ValueError) as error:
            return str(error)
        return None

    def _person(self, key: str, name: str) -> Person:
        if key not in self.kept.people:
            account, credential = self._hall.accounts.create(name)
            self.kept.people[key] = Person(account.id, name, credential)
        return self.kept.people[key]

    def _record(self, room_id: str) -> None:
        history = History(self._file.with_name(f"steps-{room_id}.jsonl"))
        self._service.recording = Recording(room_id, history, self.kept.holds_clock)

    def _save(self) -> None:
        draft = self._file.with_suffix(".new")
        draft.write_bytes(msgspec.json.encode(self.kept))
        draft.replace(self._file)


def _closed() -> NoReturn:
    raise NotPossible("There is no game in hand. Start a new one.")
