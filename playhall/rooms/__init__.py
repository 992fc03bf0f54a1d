"""The directory of rooms, their members, and who is connected to them."""

from playhall.rooms.chat import (
    METADATA_LENGTH,
    ChatGateway,
    Line,
    LinePosted,
    StoredLine,
    Whispered,
    room_topic,
)
from playhall.rooms.directory import Rooms
from playhall.rooms.games import GameInfo, Setup
from playhall.rooms.large_options import is_apart
from playhall.rooms.listing import Listing
from playhall.rooms.lobbies import Lobby
from playhall.rooms.member_store import KICKED, require_room_row
from playhall.rooms.members import BANNED, LEFT, MemberJoined, MemberLeft, Members, PlayerKicked
from playhall.rooms.model import (
    Draft,
    Origin,
    Room,
    RoomChanged,
    RoomCreated,
    RoomDeleted,
    RoomProgressed,
    Use,
    no_such_room,
)
from playhall.rooms.naming import NAME_IN_USE
from playhall.rooms.results import (
    RESULT_KEY_LENGTH,
    Place,
    ResultStored,
    RoundResult,
    next_round,
    store_result,
)
from playhall.rooms.schemas import people_in
from playhall.rooms.sessions import RemoteSessionChanged, Session, Sessions
from playhall.rooms.tables import room_column

__all__ = [
    "BANNED",
    "KICKED",
    "LEFT",
    "METADATA_LENGTH",
    "NAME_IN_USE",
    "RESULT_KEY_LENGTH",
    "ChatGateway",
    "Draft",
    "GameInfo",
    "Line",
    "LinePosted",
    "Listing",
    "Lobby",
    "MemberJoined",
    "MemberLeft",
    "Members",
    "Origin",
    "Place",
    "PlayerKicked",
    "RemoteSessionChanged",
    "ResultStored",
    "Room",
    "RoomChanged",
    "RoomCreated",
    "RoomDeleted",
    "RoomProgressed",
    "Rooms",
    "RoundResult",
    "Session",
    "Sessions",
    "Setup",
    "StoredLine",
    "Use",
    "Whispered",
    "is_apart",
    "next_round",
    "no_such_room",
    "people_in",
    "require_room_row",
    "room_column",
    "room_topic",
    "store_result",
]
