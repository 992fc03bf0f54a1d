"""A game for `PLAYHALL_GAMES` whose answer fails after Flask has handed it to the server."""


def register(hall):
    @hall.app.get("/leak")
    def leak():
        return (str(1 / number) for number in [0])
