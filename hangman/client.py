"""One connection, binary or Socket.IO. The modules in ``messagetypes`` act on it."""

import importlib
import pkgutil
from collections.abc import Callable

from hangman import messagetypes
from hangman.rules.commands import GAME_FULL, GAME_STARTED
from hangman.rules.game import Game
from hangman.wire import Narrator
from playhall.accounts.nicknames import nickname
from playhall.accounts.register import Account
from playhall.hall import Hall
from playhall.refusals import Code, Refusal
from playhall.rooms.members import KICKED
from playhall.rooms.usher import BANNED, LEFT, Visit
from playhall.turns.model import Json
from playhall.turns.runner import Runner
from playhall.turns.sights import Attendee, Sight

NO_GAME_FOUND = "NO_GAME_FOUND"
# The refusals that a client hears as ``kick``, by their code.
_TURNED_AWAY = {NO_GAME_FOUND, GAME_FULL, GAME_STARTED, KICKED, BANNED}

Handlers = dict[str, Callable[["Client", Json], None]]


def find_handlers() -> Handlers:
    """Each module of ``messagetypes`` has a ``message_name`` and an ``on_message``."""
    modules = [
        importlib.import_module(f"{messagetypes.__name__}.{found.name}")
        for found in pkgutil.iter_modules(messagetypes.__path__)
    ]
    return {module.message_name: module.on_message for module in modules}


class Client:
    """Is in one game at most. ``send`` takes a message's name and payload, and never waits."""

    def __init__(
        self,
        hall: Hall,
        runner: Runner[Game],
        sid: str,
        account: Account | None,
        language: str,
        send: Callable[[str, Json], None],
    ) -> None:
        """Start in no game."""
        self.hall = hall
        self.runner = runner
        self.account = account
        self._sid = sid
        self._language = language
        self._send = send
        self._attendee: Attendee | None = None
        self._closed = False

    @property
    def in_game(self) -> bool:
        """Whether it is playing or watching."""
        return self._attendee is not None

    @property
    def attendee(self) -> Attendee:
        """Its place in its game."""
        if (attendee := self._attendee) is None:
            raise Refusal(Code.FORBIDDEN, "You are not in a game. Join one first.")
        return attendee

    def enter(self, code: str, *, watching: bool) -> None:
        """Go to the game with this name or id. If that is refused, it stays where it was."""
        room = self.runner.find(code)
        if room is None:
            raise Refusal(NO_GAME_FOUND, "There is no such game. Check its name, or make one.")
        before = self._attendee
        if (
            before
            and before.visit.room_id == room.id
            and not before.visit.watching
            and not self.account
        ):
            raise Refusal(Code.INVALID, "You are in this game already.")
        narrator = Narrator()

        def see(sight: Sight) -> None:
            for name, payload in narrator.tell(sight):
                self._send(name, payload)

        visit = Visit(room.id, self._sid, self.account, watching, self._dismiss)
        attendee = Attendee(visit, self.account.name if self.account else nickname(), see)
        self.runner.attend(room, attendee)
        self._attendee = attendee
        if before:
            self.runner.detach(before)
        if self._closed:  # it went while it was being seated
            self.close()

    def leave(self) -> None:
        """Give up the seat, or stop watching."""
        self.runner.leave(self.attendee)
        self._attendee = None
        self._send("kick", {"message": LEFT})

    def refuse(self, refusal: Refusal) -> None:
        """Say why a message did nothing."""
        if refusal.code in _TURNED_AWAY and not self.in_game:
            self._send("kick", {"message": refusal.code})
        else:
            self._send("refused", self.hall.catalogs.explain(refusal, self._language))

    def close(self) -> None:
        """The connection has ended."""
        self._closed = True
        self._step_out()

    def _dismiss(self, reason: Refusal) -> None:
        self._step_out()
        self._send("kick", {"message": reason.code})

    def _step_out(self) -> None:
        attendee, self._attendee = self._attendee, None
        if attendee:
            self.runner.detach(attendee)
