"""A host's settings, kicks, placard and memory."""

import contextlib
from functools import partial

from pixelsmash.handlers.client import CanvasClient, Given, Handlers
from pixelsmash.live.operations import Configure, Kick, Placard, Remember, Reset
from pixelsmash.live.registry import CanvasRegistry
from pixelsmash.live.rooms import GAME
from pixelsmash.schemas.host import CanvasPlacardSchema, ConfigureSchema, TargetSchema
from playhall.hosting import checked_memory
from playhall.kit import NOTHING, Answer, ClientEvent, Payload, or_none
from playhall.limits import Limits
from playhall.refusals import Code, Damaged, Refusal
from playhall.rooms import Members, PlayerKicked, Rooms
from playhall.schemas import load, read_own_json
from playhall.sdk import with_deadline


class HostCommands:
    """Each event's guard refuses whoever may not send it."""

    def __init__(
        self, canvases: CanvasRegistry, rooms: Rooms, members: Members, limits: Limits
    ) -> None:
        """Have ``follow_kick`` listen."""
        self._canvases = canvases
        self._rooms = rooms
        self._members = members
        self._limits = limits
        for_hosts = partial(ClientEvent, guard=CanvasClient.require_host)
        for_programs = partial(ClientEvent, guard=CanvasClient.require_program)
        self.handlers: Handlers = {
            "configure": for_hosts(
                "A host changes the canvas's settings.",
                self._configure,
                Payload(ConfigureSchema, partial(load, ConfigureSchema())),
            ),
            "reset-game": for_hosts(
                "A host clears the board.", self._reset, NOTHING, answer={"seq": int}
            ),
            "kick": for_hosts("A host removes a player.", self._kick, TargetSchema),
            "placard": ClientEvent(
                "A host tells the players of its game, or with no payload takes that down.",
                self._placard,
                or_none(CanvasPlacardSchema),
                guard=CanvasClient.require_game_host,
            ),
            "remember": for_programs("A host program stores any JSON.", self._remember),
            "recall": for_programs(
                "A host program reads what it stored.",
                self._recall,
                NOTHING,
                answer={"memory": {}, "setup?": dict},
            ),
        }

    def follow_kick(self, kicked: PlayerKicked) -> None:
        """Put a kick in its canvas's log, whoever ordered it."""
        if kicked.room.game == GAME:
            with contextlib.suppress(Damaged):  # nobody can paint there
                live = self._canvases.open(kicked.room.id)
                live.submit(Kick(kicked.person, live.game_time().now))

    def _configure(self, client: CanvasClient, changes: Given) -> None:
        if changes.get("physics", {}).get("engine", "normal") != "normal":
            client.require_free_canvas()
        has_turns = client.live.canvas.options.painters is not None
        if changes.keys() & {"painters", "judged"} or (has_turns and "review" in changes):
            client.require_game_host()
        self._canvases.act(client.live, Configure(changes))

    def _reset(self, client: CanvasClient, _nothing: None) -> Answer:
        if client.live.canvas.options.painters is not None:
            client.require_game_host()
        client.pixels.spend(client.live.canvas.options.size / 10)
        return self._canvases.act(client.live, Reset())

    def _kick(self, client: CanvasClient, given: Given) -> None:
        target = client.target(given["sid"])
        if client.live.viewers.is_host(target.sid):
            raise Refusal(Code.FORBIDDEN, "A host cannot be kicked.")
        self._members.kick(client.live.room, target.player)

    def _placard(self, client: CanvasClient, placard: Given | None) -> None:
        before, scrubbed_at = client.live.canvas.placard, _last_erased(client)
        if scrubber := client.scrubber():
            placard = scrubber.placard(placard)
        timed = with_deadline(placard, before, client.live.game_time().now)
        client.live.submit(Placard(timed, scrubbed_at))

    def _remember(self, client: CanvasClient, payload: object) -> None:
        memory = checked_memory(payload, self._limits)
        # Each is written to the log whole, so a flood of them must slow down.
        client.pixels.spend(len(memory) / 100)
        scrubbed_at, scrubber = _last_erased(client), client.scrubber()
        client.live.submit(Remember(scrubber.encoded(memory) if scrubber else memory, scrubbed_at))

    def _recall(self, client: CanvasClient, _nothing: None) -> Answer:
        live, setup = client.live, self._rooms.options_of(client.live.room).get("setup")
        with live.lock:
            memory = live.canvas.memory
            if client.viewer.session.embedded:  # a built-in game keeps names nowhere else
                client.viewer.knows_erased = live.canvas.forgotten_ids
        return {"memory": read_own_json(memory)} | ({"setup": setup} if setup else {})


def _last_erased(client: CanvasClient) -> int:
    return next((person.id for person in reversed(client.live.canvas.forgotten)), 0)
