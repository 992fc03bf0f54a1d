"""A game for `PLAYHALL_GAMES` that does on a plain WebSocket what each message says."""

from concurrent.futures import ThreadPoolExecutor

from playhall.serving.conversation import converse


def register(hall):
    talking = set()

    def talk(conversation):
        talking.add(conversation)
        try:
            for message in conversation:
                _obey(conversation, message)
        finally:
            talking.remove(conversation)

    @hall.app.get("/echo", websocket=True)
    def echo():
        return converse(talk, hall.settings.limits, subprotocols=["new", "old"])

    @hall.app.get("/impatient-echo", websocket=True)
    def impatient_echo():
        return converse(talk, hall.settings.limits, ping_seconds=0.3)

    @hall.app.get("/talking")
    def count():
        return {"count": len(talking)}

    @hall.app.post("/shout/<int:size>")
    def shout(size):
        for conversation in list(talking):
            conversation.send(bytes(size))
        return count()


def _obey(conversation, message):
    def sing(voice):
        for number in range(50):
            conversation.send(f"{voice}:{number}:{voice * 200}")

    match message:
        case "chorus":
            with ThreadPoolExecutor() as pool:
                list(pool.map(sing, "abcd"))
        case "leave":
            conversation.send("last words")
            conversation.close(4000, "Asked to")
            conversation.send("too late")
        case "crash":
            raise ZeroDivisionError
        case _:
            conversation.send(message)
