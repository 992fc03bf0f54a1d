"""The games with turns, chat and parties."""

import contextlib
import itertools
import secrets
from collections.abc import Iterator

import orjson

from benchmarks.drill import actions
from benchmarks.drill.clients import Json, WebSocket, new_account, rest
from benchmarks.speed.neighbours.job import Step, User
from benchmarks.sweep.events.case import Case, attempt, on_each
from hangman.limits import MOST_WORDS
from hangman.protocol import codec

_LINE = "é" * 500
_KIT_EVENTS = ("remove-bot", "add-bot", "start", "place", "rematch", "give-up-seat")
_GUESS = {"monster": "Dracula", "victim": "Count", "room": "Cellar"}


def _hangman_moves(uuid: str, room: str) -> dict[str, Json]:
    return {
        "hello": {"uuid": uuid},
        "watch": {"roomCode": room},
        "join": {"roomCode": room},
        "add-bot": {},
        "remove-bot": {"id": 1},
        "start": {},
        "set-word": {"word": "abcdefghi " * 3 + "jklmnopqrs"},
        "make-guess": {"character": "z"},
        "rematch": {},
        "give-up-seat": {},
        "leave": {},
    }


async def _hangman_rooms(user: User) -> Iterator[str]:
    """With every seat but two a computer's, and the longest list of the longest words."""
    spellings = itertools.islice(itertools.product("abcdefghij", repeat=4), user.scaled(MOST_WORDS))
    words = ["".join(letters).ljust(40, "z") for letters in spellings]
    options = {"playerCount": 23, "bots": 20, "words": words}
    rooms = [
        await actions.new_hangman(user.port, user.uuid, setter=setter, **options)
        for setter in (False, True) * 2
    ]
    return itertools.cycle(rooms)


async def _hangman(user: User) -> Step:
    rooms, socket = await _hangman_rooms(user), await user.connect("/hangman")

    async def step() -> None:
        for event, payload in _hangman_moves(user.uuid, next(rooms)).items():
            await attempt(socket, event, payload)

    return step


async def _hangman_bytes(user: User) -> Step:
    rooms = await _hangman_rooms(user)

    async def step() -> None:
        with contextlib.closing(await WebSocket.open(user.port, "/hangman/ws")) as socket:
            for event, payload in _hangman_moves(user.uuid, next(rooms)).items():
                socket.send(codec.encode(event, payload))
            socket.send(b"\xff")
            while b"UNKNOWN_EVENT" not in await socket.receive():
                pass

    return step


def _misterio_moves(uuid: str, name: str, turns: int) -> list[tuple[str, Json]]:
    """One connection has every seat but the computers', so it is often awaited."""
    lobby, match = {"lobby_name": name}, {"match_name": name}
    turn: list[tuple[str, Json]] = [
        ("match_roll_dice", match),
        ("match_move", match | {"pos_x": 6, "pos_y": 1}),
        ("match_suspect", match | _GUESS),
        ("match_question_res", match | {"response": "negative"}),
        ("match_use_witch", match | {"card_type": "room"}),
        ("match_mark", match | {"card": "Dracula", "mark": "no"}),
        ("match_get_hand", match),
        ("match_end_turn", match),
    ]
    return [
        ("hello", {"uuid": uuid}),
        ("lobby_create", lobby | {"bots": ["hard"] * 3}),
        *(("lobby_join", lobby | {"player_name": f"Seat {number}"}) for number in range(2)),
        ("lobby_remove_bot", lobby | {"number": 1}),
        ("lobby_add_bot", lobby | {"level": "hard"}),
        ("chat_lobby_send", {"chat_name": name, "message": _LINE}),
        ("lobby_start_match", lobby),
        *turn * turns,
        ("chat_match_send", {"chat_name": name, "message": _LINE}),
        ("match_accuse", match | _GUESS),
        ("match_rematch", match),
        *[("lobby_leave", lobby)] * 3,
        ("lobby_watch", lobby),
    ]


async def _misterio(user: User) -> Step:
    socket = await user.connect("/misterio")

    async def step() -> None:
        for event, payload in _misterio_moves(user.uuid, secrets.token_hex(8), user.scaled(10)):
            await attempt(socket, event, payload)

    return step


async def _misterio_frames(user: User) -> Step:
    async def step() -> None:
        with contextlib.closing(await WebSocket.open(user.port, "/ws")) as socket:
            for event, payload in [
                *_misterio_moves(user.uuid, secrets.token_hex(8), user.scaled(10)),
                ("none", {}),
            ]:
                socket.send(orjson.dumps({"action": event, **payload}).decode())
            while b"UNKNOWN_EVENT" not in await socket.receive():
                pass

    return step


async def _kit(user: User) -> Step:
    padding = {"padding": [0] * user.scaled(8000)}  # up to the limit of a command

    async def step() -> None:
        room = await user.rest("/tictactoe/rooms", {"name": secrets.token_hex(8)})
        with contextlib.closing(await user.connect("/tictactoe", roomId=room["id"])) as socket:
            for event in _KIT_EVENTS:
                await attempt(socket, event, {"seat": 1, "level": "hard", "square": 4} | padding)
        await user.request("DELETE", f"/api/rooms/{room['id']}")

    return step


async def _chat(user: User) -> Step:
    """The longest lines, to a channel that many of the user's own connections hear."""
    tabs = [await user.connect("/chat") for _ in range(user.scaled(50))]
    topic = {"destination": "/topic/chat/1"}
    line = {"content": _LINE, "metadata": "é" * 2000, "event": "é" * 4000}

    async def step() -> None:
        await on_each(tabs, "subscribe", topic)()
        for _ in range(10):
            await attempt(tabs[0], "send", {"destination": "/app/chat/post/1", "body": line})
        await on_each(tabs, "send", {"destination": "/app/chat/init/1"})()
        await on_each(tabs, "unsubscribe", topic)()

    return step


async def _stomp(user: User) -> Step:
    """Every subscription of a connection hears each of its answers."""
    socket, count = await actions.open_stomp(user.port), user.scaled(99)
    user.stack.callback(socket.close)
    socket.send("".join(actions.subscription(f"{n}", "/user/queue/chat/") for n in range(count)))
    frames = "SEND\ndestination:/app/chat/init/1\n\n\0" + "ACK\n\n\0" * user.scaled(50_000)

    async def step() -> None:
        socket.send(frames + "\n" * user.scaled(3_000_000) + "ACK\nreceipt:done\n\n\0")
        while not (await socket.receive()).startswith(b"RECEIPT"):
            pass

    return step


async def _sockjs(user: User) -> Step:
    socket = await WebSocket.open(user.port, f"{actions.sockjs_session()}/websocket")
    user.stack.callback(socket.close)
    socket.send(actions.sockjs(actions.STOMP_CONNECT))
    frames = orjson.dumps(["\n"] * user.scaled(800_000) + ["ACK\nreceipt:done\n\n\0"]).decode()

    async def step() -> None:
        socket.send(frames)
        while b"RECEIPT" not in await socket.receive():
            pass

    return step


async def _party(user: User) -> Step:
    """Each subscription has the party's state sent again."""
    party = await user.rest("/api/parties", {})
    for _ in range(user.scaled(200)):
        await rest(
            user.port, "/api/parties/join", {"code": party["code"]}, await new_account(user.port)
        )
    socket = await user.connect("/chat")
    topic = {"destination": f"/topic/party/{party['id']}"}

    async def step() -> None:
        await socket.call("subscribe", topic)
        await user.request("PATCH", f"/api/parties/{party['id']}", {"name": secrets.token_hex(8)})
        await socket.call("unsubscribe", topic)

    return step


_HANGMAN_EVENTS = list(_hangman_moves("", ""))
_MISTERIO_EVENTS = [event for event, _ in _misterio_moves("", "", 1)]

CASES = [
    Case("Hangman", _hangman, "/hangman", _HANGMAN_EVENTS),
    Case("Hangman in bytes", _hangman_bytes, "/hangman/ws", _HANGMAN_EVENTS),
    Case("Misterio", _misterio, "/misterio", _MISTERIO_EVENTS),
    Case("Misterio on a WebSocket", _misterio_frames, "/ws", _MISTERIO_EVENTS),
    Case("a kit game", _kit, "/tictactoe", _KIT_EVENTS),
    Case("chat", _chat, "/chat", ("subscribe", "send", "unsubscribe")),
    Case("STOMP frames", _stomp, "/fairsocket/websocket"),
    Case("SockJS messages", _sockjs, "/fairsocket/{server}/{name}/websocket"),
    Case("a party's feed", _party),
]
