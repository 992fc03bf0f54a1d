"""What a server in use has stored. At a ``size`` of 1,000, most of it is at the limits."""

import itertools
from collections.abc import Iterable, Mapping
from typing import Any

from sqlalchemy import insert, select

from playhall.accounts.tables import AccountRow
from playhall.admin import links
from playhall.hall import Hall
from playhall.storage.database import Model

_PLACES, _PLAYS = 4, 50


def words(count: int, length: int = 24) -> list[str]:
    """All different, and all letters."""
    spellings = itertools.islice(itertools.product("abcdefghij", repeat=5), count)
    return ["".join(letters).ljust(length, "z") for letters in spellings]


def fill(hall: Hall, size: int) -> dict[str, Any]:
    """Gives what the requests' paths and bodies name. ``user`` has the most of everything."""
    (admin, admin_uuid), (user, uuid) = hall.accounts.create("Admin"), hall.accounts.create("User")
    hall.accounts.standings.change(admin, admin=True)
    http, headers = hall.app.test_client(), {"Authorization": f"Bearer {uuid}"}

    def post(path: str, **body: object) -> Any:
        return http.post(path, json=body, headers=headers).json

    party, side = post("/api/parties"), int(2048 * (size / 1000) ** 0.5)
    named = {
        "admin": admin_uuid,
        "user": uuid,
        "user_id": user.id,
        "party": party["id"],
        "code": party["code"],
        "canvas": post("/game/", width=side, height=side)["id"],
        "hangman": post("/hangman/game/", name="Words", playerCount=23, words=words(5 * size))[
            "id"
        ],
        "table": post("/cardtable/tables", preset="standard54")["id"],
        "claim": links.issue(hall.server.database, None).rpartition("#")[2].rpartition("=")[2],
        "stranger": hall.accounts.create("Stranger")[1],
    }
    options = hall.rooms.options_of(hall.listing.require_room(named["hangman"]))
    for number in range(size // 25):
        hall.turns["hangman"].create(f"Own {number}", options, creator=user, private=False)
    small = http.post("/hangman/game/", json={"name": "Small", "playerCount": 2}).json or {}
    rows = _Rows(hall)
    others = rows.accounts(20 * size)
    rows.rooms(small["id"], 9 * size)
    rows.party(party["id"], [user.id, *others[: size - 2]], _PLAYS)
    rows.games(user.id, others, 5 * size)
    rows.lists(user.id, others, size)
    hall.policy.change({"blocked_words": [word[::-1] for word in words(5 * size, 8)]})
    return named | {"other": others[-1], "member": others[0], "erased": others[1]}


class _Rows:
    """Straight into the tables, since the routes would take minutes."""

    def __init__(self, hall: Hall) -> None:
        self._database, self._now = hall.server.database, hall.tasks.time()
        self._result_ids = itertools.count(10**7, -1)  # games in play add theirs above

    def accounts(self, count: int) -> list[int]:
        rows = ({"fingerprint": f"{n:064}", "name": f"Player {n}"} for n in range(count))
        self._add("accounts", rows)
        with self._database.reading() as session:
            return sorted(session.scalars(select(AccountRow.id)))[-count:]

    def rooms(self, like: str, count: int) -> None:
        room, match = self._row("rooms", id=like), self._row("matches", room_id=like)
        del room["number"]
        ids = [f"{n:0{len(like)}}" for n in range(count)]
        names = ("id", "name", "name_key", "name_shape")
        self._add(
            "rooms", (room | dict.fromkeys(names, each) | {"network": each[-1]} for each in ids)
        )
        self._add("matches", (match | {"room_id": each} for each in ids))

    def party(self, party: str, members: list[int], plays: int) -> None:
        self._add("members", ({"room_id": party, "account_id": each} for each in members[1:]))
        groups = [members[first : first + _PLACES] for first in range(0, len(members), _PLACES)]
        for play in range(1, plays + 1):
            times = {"started_at": self._now, "ended_at": self._now + 1, "has_end": True}
            self._add(
                "party_plays", [{"party_id": party, "number": play, "game": "hangman"} | times]
            )
            rooms = {f"{play}-{position}": group for position, group in enumerate(groups)}
            own = {"party_id": party, "play": play, "watchers": []}
            self._add(
                "party_rooms",
                (
                    own | {"room_id": room, "position": position, "players": group}
                    for position, (room, group) in enumerate(rooms.items())
                ),
            )
            self._results(rooms, is_public=False)

    def games(self, user: int, others: list[int], count: int) -> None:
        rooms = {f"past-{n}": [user, *others[n : n + _PLACES - 1]] for n in range(count)}
        self._results(rooms, is_public=True)
        rating = {"game": "hangman", "mode": "", "mu": 25, "sigma": 3, "games": 20, "wins": 9}
        rating["is_ranked"] = True
        self._add(
            "ratings",
            (rating | {"account_id": each, "rating": each % 2000} for each in [user, *others]),
        )

    def lists(self, user: int, others: list[int], size: int) -> None:
        at, text, listed = {"at": self._now}, "word " * 100, words(5000)
        saved = {"account_id": user, "words": listed, "word_count": 5000, "saved_at": self._now}
        self._add("word_lists", (saved | {"name": f"List {n}"} for n in range(size // 10 - 1)))
        self._add(
            "blocks", ({"blocker_id": user, "blocked_id": n} for n in others[: size // 5 - 1])
        )
        self._add("standings", ({"account_id": n, "banned": True} for n in others[-size - 1 : -1]))
        entry = at | {"actor_id": 1, "action": "mute", "details": {"minutes": 5}}
        self._add("audit", (entry | {"account_id": n} for n in others[: 10 * size]))
        line = {"topic": "/topic/chat/1", "account_id": user, "username": "User", "message": text}
        line |= {"attached": {"metadata": text * 8}, "flagged": True, "sent_at": self._now}
        self._add("messages", [line] * size)
        report = at | {"kind": "line", "author_id": user, "text": text}
        self._add("reports", (report | {"key": f"line {n}"} for n in range(size)))
        self._add(
            "reporters",
            (
                at | {"report_id": n + 1, "account_id": each, "reason": text[:200]}
                for n in range(size)
                for each in others[:3]
            ),
        )

    def _results(self, rooms: Mapping[str, list[int]], *, is_public: bool) -> None:
        ids = {room: next(self._result_ids) for room in rooms}
        result = {"round": 1, "game": "hangman", "is_public": is_public, "at": self._now}
        result |= {"is_final": True, "is_counted": True}
        self._add("results", (result | {"id": ids[room], "room_id": room} for room in rooms))
        self._add(
            "result_places",
            (
                {"result_id": ids[room], "position": n, "account_id": each, "place": n + 1}
                | {"is_bot": False, "is_winner": not n, "score": 100 - 33 * n, "note": "WORD"}
                for room, players in rooms.items()
                for n, each in enumerate(players)
            ),
        )

    def _row(self, table: str, **key: str) -> dict[str, Any]:
        with self._database.reading() as session:
            query = select(Model.metadata.tables[table]).filter_by(**key)
            return dict(session.execute(query).mappings().one())

    def _add(self, table: str, rows: Iterable[Mapping[str, Any]]) -> None:
        if listed := list(rows):
            with self._database.writing() as session:
                session.execute(insert(Model.metadata.tables[table]), listed)
