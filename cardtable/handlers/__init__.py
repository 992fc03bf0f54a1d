"""What each event on the namespace ``/cardtable`` does."""

from functools import partial

from cardtable.client import TableClient
from cardtable.handlers import players, referees
from cardtable.server_events import SENDS
from playhall.hosting import HostAuthSchema, not_a_host
from playhall.kit import Answer, ByRole, Deferred, WireProtocol
from playhall.refusals import Code, Refusal


def handle(client: TableClient, payload: object, *, event: str) -> Answer | Deferred:
    """Some events mean one thing from a player, and another from a referee."""
    if not client.is_referee:
        if event not in players.HANDLERS:
            raise not_a_host()
        return players.HANDLERS[event](client, payload)
    if event not in referees.HANDLERS:
        raise Refusal(Code.FORBIDDEN, "A referee has no seat. Send update, shuffle or deal.")
    if client.is_embedded:
        return referees.HANDLERS[event](client, payload)
    with client.services.pacer.pace(client.room.id):
        return referees.HANDLERS[event](client, payload)


def _declared(event: str) -> ByRole:
    roles = {"player": players.HANDLERS, "referee": referees.HANDLERS}
    own = {role: events[event] for role, events in roles.items() if event in events}
    return ByRole(partial(handle, event=event), own)


PROTOCOL = WireProtocol(
    TableClient,
    {event: _declared(event) for event in (*players.HANDLERS, *referees.HANDLERS)},
    auth_schema=HostAuthSchema,
    sends=SENDS,
    query={
        "lists?": {"enum": ["spliced"], "description": "A delta's `Cards` may start with `Keep`."}
    },
)
