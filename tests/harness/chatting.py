"""Short ways to use `/chat`, for a client in memory or on a real socket."""

ERRORS = "/user/queue/errors"
ANSWERS = "/user/queue/chat/"
EVENTS = "/topic/me/events"


def listen(client, *destinations):
    for destination in destinations:
        assert subscribe(client, destination) == {"ok": True}
    return client


def subscribe(client, destination):
    return client.call("subscribe", {"destination": destination})


def send(client, destination, **body):
    return client.call("send", {"destination": destination, "body": body})


def post(client, content, place="chat/post/1", **body):
    return send(client, f"/app/{place}", content=content, **body)


def heard(client, destination):
    """The bodies that have arrived on `destination` so far."""
    return [m["body"] for m in client.received("message") if m["destination"] == destination]


def next_on(client, destination, where=lambda _: True):
    """Wait for the next body on `destination`. For real sockets."""
    found = client.take("message", lambda m: m["destination"] == destination and where(m["body"]))
    return found["body"]
