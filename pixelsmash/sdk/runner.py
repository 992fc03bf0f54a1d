"""Turns a canvas's events into a host's callbacks."""

import itertools
import logging
from collections import deque
from collections.abc import Callable, Mapping
from typing import Any

from pixelsmash.sdk.host import Host
from pixelsmash.sdk.values import Cell, ChatLine, Click, Pixel, Player
from playhall.languages import Catalogs
from playhall.sdk import Call, HostError, Runner, TryLater
from playhall.slices import give_way, sliced

_PIXELS_AT_ONCE = 5000
_ROLES = ("id", "name", "host", "program", "watching")

Json = Mapping[str, Any]


class HostRunner(Runner[Host]):
    """What a batch of callbacks has painted is sent once."""

    log = logging.getLogger("pixelsmash.sdk")

    def __init__(
        self, host: Host, call: Call, clock: Callable[[], float], catalogs: Catalogs
    ) -> None:
        """See ``Runner``."""
        super().__init__(host, call, clock, catalogs)
        self._started = self._in_sync = self._has_output = self._has_gap = False
        self._programs: dict[str, Player] = {}
        self._next_tick = 0.0
        self._early_requests: list[Json] = []
        self._verdicts: deque[Json] = deque()
        self._erased: set[int] = set()
        self._must_scrub = False
        self._held_lines: deque[tuple[Player, str]] = deque()
        self._listeners: dict[str, Callable[..., None]] = {
            "canvas-patch": self._patch,
            "canvas-info": self.follow_pause,
            "players": self._players,
            "set-pixel": self._pixels,
            "draft": self._drafts,
            "set-phaser": self._worm,
            "chat": self._chat,
            "reset-game": self._reset,
            "request": self._request,
            "erased": self._erase,
        }

    def connected(self, sid: str) -> None:
        """Start on a new socket. The host gets no callback until its snapshot."""
        self.program.me = Player(sid, name=self.program.title, host=True, program=True)
        self.program.board.forget_sent()
        self.sender.forget()
        self._early_requests.clear()
        self._verdicts.clear()
        self._in_sync = False

    def receive(self, event: str, *arguments: Any) -> None:
        """Apply one event. Raises ``TryLater`` if the first snapshot comes and the server goes."""
        self.program.timers.now = self.clock()
        if event == "canvas-snapshot":
            self._snapshot(*arguments)
        elif self._in_sync and event in self._listeners:
            self._listeners[event](*arguments)
        elif event == "request":
            self._early_requests.append(*arguments)

    def step(self) -> float | None:
        """Fire what is due and send what is waiting. Gives how long until the next step."""
        if not self._in_sync:
            return None
        try:
            self._scrub()
        except TryLater:
            return self.retry_seconds
        now = self.program.timers.now = self.clock()
        due = [] if self.is_paused else self._run_due(now)
        try:
            self._send()
        except TryLater:
            due.append(self.clock() + self.retry_seconds)
        return max(0, min(due) - self.clock()) if due else None

    def callback(self, method: Callable[..., object], *arguments: object) -> str | None:
        """See ``Runner``."""
        self._has_output = True
        return super().callback(method, *arguments)

    def _run_due(self, now: float) -> list[float]:
        """Gives when more will be."""
        host = self.program
        self._hear_lines()
        for count, action in enumerate(host.timers.due()):
            if count:
                give_way()
            self.callback(action)
        return [at for at in (self._tick(now), host.timers.next_at()) if at is not None]

    def _tick(self, now: float) -> float | None:
        period = self.program.tick_seconds
        if not period or not self.program.players:
            return None
        if now >= self._next_tick:
            on_time = self._next_tick + period
            self._next_tick = on_time if on_time > now else now + period
            self.callback(self.program.on_tick)
        return self._next_tick

    def _send(self) -> None:
        if self._has_gap:
            self.sender.send("request-state")
            self._has_gap = False
        if self._has_output:
            try:
                self._send_verdicts()
                self._send_results()
                self._send_pixels()  # before chat, so that a winner is announced over them
                self.sender.deliver()
            except TryLater:
                raise
            except Exception:
                self.log.exception(
                    "The placard or memory of %s could not be sent", self.program.title
                )
            self._has_output = False

    def _scrub(self) -> None:
        """Before any timer, which might still say an erased name."""
        if self._must_scrub:
            try:
                self.sender.send_outbox()  # first, while the server still checks it for the name
                if saved := self.sender.scrubbed_memory():
                    self.callback(self.program.restore, saved)
            except TryLater:
                raise
            except Exception:
                self.log.exception("The memory of %s could not be sent", self.program.title)
            self._must_scrub, self._has_output = False, True

    def _send_verdicts(self) -> None:
        if self._verdicts:
            self.sender.send_memory()  # first, so that a crash loses nothing that was acknowledged
        while self._verdicts:
            self.sender.send("verdict", self._verdicts[0])
            self._verdicts.popleft()

    def _send_results(self) -> None:
        """They go into the memory first, with the round's end, so that a crash only delays them."""
        if unsent := self.program.unsent_results:
            try:
                self.sender.send_memory()
            except TryLater:
                raise
            except Exception:
                self.log.exception("The memory of %s could not be sent", self.program.title)
            while unsent:
                self.sender.send("result", unsent[0])
                del unsent[0]

    def _send_pixels(self) -> None:
        board = self.program.board
        while cells := list(itertools.islice(board.unsent, _PIXELS_AT_ONCE)):
            pixels = [_as_sent(cell, board.unsent[cell]) for cell in sliced(cells, 256)]
            board.mark_sent(cells, self.sender.send("set-pixel", pixels).get("seq"))

    def _snapshot(self, seq: int, data: Json) -> None:
        host = self.program
        least, colors = host.least_colors(), data["colors"]
        # On a built-in game's canvas more colours would not help, and ``recall`` says why.
        if colors < least and not data["mode"]:
            raise HostError(
                f"{host.title} needs at least {least} colours, and this canvas has {colors}."
            )
        host.board.take_snapshot(seq, data)
        self.follow_pause(data)
        if not self._started:
            recalled = self.sender.send("recall")
            host.setup = recalled.get("setup", {})
            if saved := self.sender.own_memory(recalled):
                host.unsent_results = saved.get("unsentResults", [])
                self.callback(host.restore, saved)
            self._started = True
            self.callback(host.on_start)
        elif not self._in_sync:
            self.callback(host.on_resync)
        self._in_sync = True
        self._players(dict.fromkeys([*host.players, *self._programs]) | data["players"])
        while self._early_requests:
            self._request(self._early_requests.pop(0))

    def _patch(self, seq: int, data: Json) -> None:
        if data["since"] > self.program.board.seq:
            self._has_gap = True
        elif seq > self.program.board.seq:
            self.program.board.take_patch(seq, data)

    def _players(self, changes: Json) -> None:
        host = self.program
        for sid, entry in changes.items():
            if entry is None:
                self._programs.pop(sid, None)
                if player := host.players.pop(sid, None):
                    self.callback(host.on_leave, player)
            elif entry.get("id") in self._erased:
                continue
            elif entry.get("program"):
                self._programs[sid] = _player(sid, entry)
            else:
                is_new = sid not in host.players
                host.players[sid] = _player(sid, entry)
                if is_new:
                    self.callback(host.on_join, host.players[sid])

    def _erase(self, erased: Json) -> None:
        """It may come before the departure of the account's sockets does."""
        host, account_id = self.program, erased["id"]
        if account_id not in self._erased:
            self._erased.add(account_id)
            self._players(
                {sid: None for sid, each in host.players.items() if each.id == account_id}
            )
            self._held_lines = deque(line for line in self._held_lines if line[0].id != account_id)
            host.board.disown(account_id)
            self.callback(host.on_erased, Player("", account_id, erased["alias"]))
            self._must_scrub = True

    def _pixels(self, pixels: list[Json]) -> None:
        for pixel in sliced(pixels, 2):
            click, owner = self._click(pixel), pixel["state"]["owner"]
            if click.player.sid != self.program.me.sid:
                seen = Pixel(click.color, self._find(owner) if owner else None, click.status)
                self.program.board.receive(click.cell, seen)
                self.callback(self.program.on_pixel, click)

    def _drafts(self, pixels: list[Json]) -> None:
        for pixel in sliced(pixels, 2):
            self.callback(self.program.on_draft, self._click(pixel))

    def _worm(self, worm: Json) -> None:
        if worm.get("by", worm["owner"]) != self.program.me.sid:
            self.callback(self.program.on_worm, self._find(worm["owner"]), worm)

    def _chat(self, line: Json) -> None:
        if line["sid"] and line["sid"] != self.program.me.sid:
            self._held_lines.append((self._find(line["sid"]), line["message"]))
            self._hear_lines()

    def _hear_lines(self) -> None:
        """A line may be a move in the host's game, so it waits for the end of a pause."""
        while self._held_lines and not self.is_paused:
            player, message = self._held_lines.popleft()
            if player.id not in self._erased:
                self.callback(self.program.on_chat, player, message)

    def _request(self, request: Json) -> None:
        verdict: dict[str, Any] = {"id": request["id"], "ok": True}
        if reason := self.callback(self._judge, request, verdict):
            verdict |= {"ok": False, "message": self.sender.in_all_languages(reason)}
        self._verdicts.append(verdict)

    def _judge(self, request: Json, verdict: dict[str, Any]) -> None:
        host, event, payload = self.program, request["event"], request["payload"]
        # A request does not wait for a frame, so it may come before its player's arrival does.
        player = _player(request["sid"] or "", request["player"])
        if player.id in self._erased:
            verdict["ok"] = False
        elif event == "chat":
            to = self._find(payload["to"]) if payload["to"] else None
            host.judge_chat(ChatLine(player, payload["message"], to, verdict))
        elif event == "press":
            host.on_press(player, payload["button"])
        elif event == "set-phaser":
            host.judge_worm(player, payload)
        else:
            for pixel in sliced(payload, 16):
                color, status = pixel["state"]["color"], pixel["state"].get("status", "")
                host.judge_pixel(Click(player, pixel["x"], pixel["y"], color, status))

    def _reset(self, _nothing: object) -> None:
        self.program.board.wipe()
        self.callback(self.program.on_reset)

    def _click(self, pixel: Json) -> Click:
        state = pixel["state"]
        writer = self._find(pixel.get("by", state["owner"]))
        return Click(writer, pixel["x"], pixel["y"], state["color"], state["status"])

    def _find(self, sid: str) -> Player:
        return self.program.players.get(sid) or self._programs.get(sid) or Player(sid)


def _player(sid: str, entry: Json) -> Player:
    return Player(sid, **{role: entry[role] for role in _ROLES if role in entry})


def _as_sent(cell: Cell, pixel: Pixel) -> dict[str, object]:
    state = {"color": pixel.color, "status": pixel.status}
    if not (pixel.owner and pixel.owner.program):
        state["owner"] = pixel.owner.sid if pixel.owner else None
    return {"x": cell[0], "y": cell[1], "state": state}
