"""On a canvas, "Play now" is a game of Sketch, which strangers can join at any moment."""

from pixelsmash.live.rooms import create_room, options_of
from pixelsmash.modes import MODES
from pixelsmash.schemas.requests import NewCanvas, NewCanvasSchema
from playhall.accounts import Account
from playhall.refusals import Damaged
from playhall.rooms import Lobby, Origin, Room, Rooms, Sessions, is_apart
from playhall.schemas import load


class SketchLobbies:
    """See ``Lobbies``. A canvas has no seats, so whoever is connected to play counts as seated."""

    mode = "sketch"
    has_computers = False

    def __init__(self, rooms: Rooms, sessions: Sessions) -> None:
        """Keep nothing."""
        self._rooms = rooms
        self._sessions = sessions
        self._usual = self._wanted("en").options

    def open(self, name: str, _by: Account, language: str, origin: Origin) -> Room:
        """Among strangers nobody is its host."""
        wanted = self._wanted(language)
        return create_room(self._rooms, name, wanted.options, setup=wanted.setup, origin=origin)[0]

    def is_usual(self, room: Room, language: str) -> bool:
        """Its words are the built-in ones, in that language."""
        try:
            options = options_of(room)
        except Damaged:
            return False
        setup = room.options.get("setup", {})
        is_same_board = (options.mode, options.size) == (self.mode, self._usual.size)
        is_open = not options.locked and not options.cooldown
        has_usual_words = not setup.get("words") and setup.get("language", "en") == language
        has_usual_words &= not is_apart(setup)
        return is_same_board and is_open and has_usual_words

    def look(self, room: Room) -> Lobby:
        """See ``Lobbies``."""
        sessions = self._sessions.in_room(room.id)
        people = {each.person for each in sessions if not each.watching and not each.judges}
        accounts = frozenset(person for person in people if isinstance(person, int))
        fewest, most = MODES[self.mode].seats
        return Lobby(accounts, len(people), fewest, most or fewest, len(people) < fewest)

    def start(self, room: Room, *, with_computers: bool) -> None:
        """Sketch counts down by itself, once two are there."""

    def _wanted(self, language: str) -> NewCanvas:
        wanted: NewCanvas = load(NewCanvasSchema(), {"mode": self.mode, "language": language})
        return wanted
