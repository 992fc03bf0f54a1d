"""The requests, by endpoint, in the order that they are made: what destroys data comes last.

``{name}`` in a path, or as a value in a body, stands for one of ``stored.fill``'s, or for a field
of an earlier answer that was ``kept``.
"""

from collections.abc import Mapping
from typing import Any, NamedTuple

import orjson

from benchmarks.sweep.stored import words
from playhall.limits import MIB

JSON = "application/json"
_NAME = "\u1e69" * 32


class Case(NamedTuple):
    """``who`` sends ``request``, a method and a path. Unless it is made ``once``, it is twice."""

    endpoint: str
    request: str
    body: Mapping[str, Any] | bytes = b""
    status: int = 200
    who: str = "user"
    label: str = ""
    once: bool = False
    headers: Mapping[str, str] = {}
    kept: Mapping[str, str] = {}


def _admin(endpoint: str, request: str, body: Mapping[str, Any] | bytes = b"", **more: Any) -> Case:
    return Case(endpoint, request, body, who="admin", **more)


_PAGES = {
    "home": "/",
    "move": "/move",
    "api_viewer": "/api/docs",
    "claim_page": "/admin/claim",
    "party_pages.screen": "/parties/{party}/screen",
    "party_pages.party": "/parties/{party}",
    "party_pages.join": "/j/{code}",
    "result_pages.leaderboards": "/leaderboards",
    "result_pages.player": "/players/{user_id}",
    "pixelsmash_pages.gallery": "/pixelsmash/",
    "pixelsmash_pages.canvas": "/pixelsmash/{canvas}",
    "hangman_pages.app": "/hangman/",
    "hangman_pages.room": "/hangman/{hangman}",
    "misterio_pages.app": "/misterio/",
    "cardtable_pages.app": "/cardtable/",
    "cardtable_pages.room": "/cardtable/{table}",
}
_READS = {
    "static": "/static/playhall/shell.js",
    "socketio_client": "/socket.io/socket.io.js",
    "api-docs.openapi_json": "/api/openapi.json",
    "asyncapi": "/api/asyncapi.json",
    "monitoring.health": "/healthz",
    "monitoring.metrics": "/metrics",
    "accounts.me": "/api/accounts/me",
    "accounts.online": "/api/online",
    "blocks.standing": "/api/accounts/{other}/standing",
    "blocks.blocked": "/api/accounts/me/blocks",
    "roles.read": "/api/accounts/me/roles",
    "personal_data.export": "/api/accounts/me/export",
    "settings.read_public": "/api/settings",
    "invite.read_key": "/api/invite",
    "rooms.search": "/api/rooms?perPage=100&page=9",
    "rooms.mine": "/api/rooms/mine",
    "rooms.read": "/api/rooms/{hangman}",
    "rooms.people": "/api/rooms/{party}/people",
    "rooms.qr": "/api/rooms/{hangman}/qr.svg",
    "parties.mine": "/api/parties",
    "parties.games": "/api/parties/games",
    "parties.read": "/api/parties/{party}",
    "parties.invite": "/api/parties/{party}/invite",
    "parties.scores": "/api/parties/{party}/scores.csv",
    "results.list_boards": "/api/leaderboards",
    "results.read_board": "/api/leaderboards/hangman",
    "results.read_own": "/api/accounts/me/results?perPage=200",
    "results.read_players": "/api/accounts/{user_id}/results?perPage=200&page=2",
    "pixelsmash.listing": "/game/",
    "pixelsmash.modes": "/game/modes",
    "pixelsmash.picture": "/game/{canvas}.png?scale=2",
    "pixelsmash.timelapse": "/game/{canvas}/timelapse.gif",
    "pixelsmash.read": "/game/{canvas}",
    "hangman.read": "/hangman/game/Words",
    "wordlists.list_saved": "/hangman/wordlists/saved",
    "misterio.lobbies": "/get-lobbies",
    "cardtable.modes": "/cardtable/modes",
    "cardtable.tables": "/cardtable/tables",
    "cardtable.state": "/cardtable/tables/{table}/state.xml",
    "cardtable.export": "/cardtable/tables/{table}/export.xml",
    "cardtable.schema": "/cardtable/gamestate.xsd",
    "chat.standing": "/api/chat",
    "fairsocket.greeting": "/fairsocket/",
    "fairsocket.info": "/fairsocket/info",
}
_ADMINS_READS = {
    "console": "/admin/",
    "admin_log.read": "/api/admin/log?perPage=200&page=5",
    "admin_backup.download": "/api/admin/backup",
    "admin_stats.read": "/api/admin/stats",
    "admin_settings.read": "/api/admin/settings",
    "admin_invite.read": "/api/admin/invite",
    "admin_accounts.search": "/api/admin/accounts?perPage=200&search=9",
    "admin_accounts.read": "/api/admin/accounts/{user_id}",
    "admin_rooms.search": "/api/admin/rooms?perPage=200&search=o",
    "moderation.restricted": "/api/moderation/accounts",
    "moderation_reports.waiting": "/api/moderation/reports?perPage=200",
    "chat.flagged": "/api/moderation/flagged",
}


def _malformed() -> list[Case]:
    """Every route reads its headers and its body by the same code, so one stands for all."""
    form = {"Content-Type": "application/x-www-form-urlencoded"}
    parts = {"Content-Type": "multipart/form-data; boundary=b"}
    part = b'--b\r\nContent-Disposition: form-data; name="%d"\r\n\r\n1\r\n'
    bodies: dict[str, tuple[bytes, int, Mapping[str, str]]] = {
        "wide": (orjson.dumps({f"{n:x}": 0 for n in range(MIB // 10)}), 400, {}),
        "many lists": (b"[" + b"[]," * (MIB // 3 - 2) + b"[]]", 400, {}),
        "deep": (b"[" + (b"[" * 150 + b"]" * 150 + b",") * 2600 + b"0]", 400, {}),
        "too many lists": (b"[" + b"[[[]]]," * (MIB // 7 - 1) + b"0]", 413, {}),
        "too deep": (b"[" * (MIB // 2) + b"]" * (MIB // 2), 413, {}),
        "one long name": (orjson.dumps({"name": "\u0301" * (MIB // 2 - 20)}), 400, {}),
        "just too long": (b" " * (MIB + 1), 413, {}),
        "many errors": (
            orjson.dumps({"name": "a", "playerCount": 2, "words": [0] * 5000}),
            400,
            {},
        ),
        "a wide form": (b"&".join(b"%x=1" % n for n in range(MIB // 17)), 0, form),
        "an escaped form": (b"name=" + b"%41" * (MIB // 7), 0, form),
        "many parts": (b"".join(part % n for n in range(999)) + b"--b--\r\n", 0, parts),
    }
    many = ",".join(f"a{n}/b;q=0.{n % 999}" for n in range(550))
    cookies = "; ".join(f"a{n}=b" for n in range(950))
    headers = {
        "long Accept": {"Accept": "\r\nAccept: ".join([many] * 7)},
        "long Accept-Language": {
            "Accept": "text/html",
            "Accept-Language": "\r\nAccept-Language: ".join([many.replace("/", "-")] * 7),
        },
        "many cookies": {"Accept": "text/html", "Cookie": "\r\nCookie: ".join([cookies] * 7)},
        "many headers": {f"X-{n}": "a" * 600 for n in range(90)},
    }
    return [
        *(
            Case("hangman.create", "POST /hangman/game/", body, status, label=label, headers=own)
            for label, (body, status, own) in bodies.items()
        ),
        *(
            Case("invitation", "GET /r/none", status=404, label=label, headers=own)
            for label, own in headers.items()
        ),
        Case("home", "GET /?" + "&".join(f"{n:x}=" for n in range(1600)), label="long query"),
        Case("rooms.qr", "GET /api/rooms/{hangman}/qr.svg", status=0, label="long host",
             headers={"Host": ".".join(["a" * 60] * 35)}),
    ]  # fmt: skip


def _writes(size: int) -> list[Case]:
    listed, text = words(5 * size), {"Content-Type": "text/plain"}
    table = "\n".join(f"{word},{word},{word}" for word in words(50 * size)).encode()
    frames = orjson.dumps(["\n"] * (200 * size))
    party, play = "/api/parties/{party}", "POST /api/parties/{party}/play"
    return [
        Case("invitation", "GET /r/{hangman}", status=302),
        Case("misterio_pages.room", "GET /misterio/none", status=0),
        Case("hangman.read_nameless", "GET /hangman/game/", status=400),
        Case("replays.replay", "GET /api/rooms/{hangman}/replay", status=0),
        Case("replays.replay_changes", "GET /api/rooms/{hangman}/replay/changes", status=0),
        Case("replays.set_reviewing", "PUT /api/rooms/{hangman}/review", {}, 0),
        Case("accounts.create", "POST /api/accounts", {"name": _NAME}, 201, who=""),
        Case("accounts.resume", "POST /api/accounts/resume", status=0),
        Case("accounts.rename", "PATCH /api/accounts/me", {"name": _NAME}),
        Case("accounts.start_transfer", "POST /api/accounts/me/transfers", status=201,
             kept={"transfer": "code"}),
        Case("accounts.preview_transfer", "POST /api/accounts/transfers/preview",
             {"code": "{transfer}"}),
        Case("accounts.redeem_transfer", "POST /api/accounts/transfers/redeem",
             {"code": "{transfer}"}, who="", once=True),
        Case("blocks.block", "PUT /api/accounts/me/blocks/{other}", status=204),
        Case("blocks.unblock", "DELETE /api/accounts/me/blocks/{other}", status=204),
        Case("reports.report", "POST /api/reports", {"roomId": "{canvas}", "reason": "a" * 200},
             204, who="stranger"),
        Case("rooms.invite", "POST /api/rooms/{hangman}/invite", {"accountId": "{other}"}, 204),
        Case("pixelsmash.create", "POST /game/", {"width": 2048, "height": 2048}, 201, who=""),
        Case("pixelsmash.create", "POST /game/", {"mode": "sketch", "words": listed[:2000]}, 0,
             who="", label="Sketch's words"),
        Case("hangman.create", "POST /hangman/game/",
             {"name": "Long", "playerCount": 23, "bots": 22, "words": listed}, who="", once=True),
        Case("cardtable.create", "POST /cardtable/tables", {"mode": "hearts"}, 201, who=""),
        Case("wordlists.read_words", "POST /hangman/wordlists?rows=1&column=all", table,
             headers=text),
        Case("wordlists.save", "POST /hangman/wordlists/saved", {"name": "Last", "words": listed},
             kept={"list": "id"}),
        Case("wordlists.read_saved", "GET /hangman/wordlists/saved/{list}"),
        Case("play_now.take_seat", "POST /api/play-now", {"game": "hangman"}, who="stranger",
             kept={"lobby": "id"}),
        Case("play_now.read", "GET /api/play-now/{lobby}", who="stranger"),
        Case("fairsocket.collect", "POST /fairsocket/0/sweep/xhr", once=True),
        Case("fairsocket.send", "POST /fairsocket/0/sweep/xhr_send", frames, 204),
        Case("parties.create", "POST /api/parties", {"name": _NAME}, 201, who="stranger"),
        Case("parties.change", f"PATCH {party}", {"name": _NAME}),
        Case("parties.play", play, {"game": "misterio"}, 201, label="Misterio", once=True),
        Case("parties.play", play, {"game": "hangman", "options": {"playerCount": 4,
             "words": listed[:500]}}, 201, label="Hangman", once=True),
        Case("parties.join", "POST /api/parties/join", {"code": "{code}"}, who="stranger"),
        Case("parties.seat", f"POST {party}/seat"),
        Case("rooms.kick", "POST /api/rooms/{party}/kick", {"accountId": "{member}"}, 204,
             once=True),
        Case("rooms.leave", "POST /api/rooms/{party}/leave", status=204, who="stranger", once=True),
        Case("parties.remove", f"DELETE {party}/members/{{erased}}", status=204, once=True),
        Case("parties.end", f"DELETE {party}/play", status=204),
    ]  # fmt: skip


def _last(size: int) -> list[Case]:
    account, gone = "/api/moderation/accounts/{user_id}", dict[str, Any](status=204, once=True)
    blocked = "\n".join(word[::-1] for word in words(5 * size, 64))
    return [
        _admin("admin_accounts.change", "PATCH /api/admin/accounts/{user_id}", {"name": "Named"}),
        _admin("admin_rooms.rename", "PATCH /api/admin/rooms/{hangman}", {"name": _NAME}),
        _admin("moderation.mute", f"PUT {account}/mute", {"minutes": 5}, status=0),
        _admin("moderation.unmute", f"DELETE {account}/mute", status=0),
        _admin("admin_erasure.erase", "DELETE /api/admin/accounts/{erased}", **gone),
        Case("parties.delete", "DELETE /api/parties/{party}", **gone),
        _admin("moderation.ban", f"PUT {account}/ban", status=0, once=True),
        _admin("moderation.unban", f"DELETE {account}/ban", status=0, once=True),
        _admin("moderation_reports.dismiss", "DELETE /api/moderation/reports/2", **gone),
        _admin("chat.clear_flag", "DELETE /api/moderation/flagged/1", **gone),
        _admin("chat.delete_message", "DELETE /api/moderation/messages/2", **gone),
        _admin("admin_rooms.close", "DELETE /api/admin/rooms/{table}", **gone),
        Case("claim.claim", "POST /api/accounts/claim", {"code": "{claim}"}, 0, "", once=True),
        Case("wordlists.delete_saved", "DELETE /hangman/wordlists/saved/{list}", **gone),
        Case("pixelsmash.delete", "DELETE /game/{canvas}", **gone),
        Case("rooms.delete", "DELETE /api/rooms/{hangman}", **gone),
        Case("personal_data.erase_own", "DELETE /api/accounts/me", **gone),
        _admin("admin_settings.change", "PATCH /api/admin/settings", {"blockedWords": blocked},
               once=True),
    ]  # fmt: skip


def cases(size: int) -> list[Case]:
    """A ``status`` of 0 takes any answer but a server's error."""
    return [
        *(Case(endpoint, f"GET {path}") for endpoint, path in (_PAGES | _READS).items()),
        *(_admin(endpoint, f"GET {path}") for endpoint, path in _ADMINS_READS.items()),
        *_malformed(),
        *_writes(size),
        *_last(size),
    ]
