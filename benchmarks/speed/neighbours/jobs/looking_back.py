"""Replays of long games, and lists of rooms that have large options."""

from functools import partial

from benchmarks.speed import growth
from benchmarks.speed.neighbours.job import Job, Step, User

_VIEWERS = 6


async def _replay(turns: int, user: User) -> Step:
    room_id = growth.play_misterio(user.bench, user.stack, user.server, user.scaled(turns))
    return partial(growth.read_replay, user.port, room_id)


async def _whole_replay(turns: int, user: User) -> Step:
    room_id = growth.play_misterio(user.bench, user.stack, user.server, user.scaled(turns))
    return partial(user.request, "GET", f"/api/rooms/{room_id}/replay")


async def _listing(user: User) -> Step:
    await growth.make_word_rooms(user.port, growth.LISTED_ROOMS, user.scaled(growth.MOST_WORDS))
    return partial(user.request, "GET", "/api/rooms")


_viewing = partial(Job, at_once=_VIEWERS, settings=growth.QUICK_PLAY)
_TURNS = growth.LONG_GAME_TURNS

JOBS = [
    _viewing("six replays of 400 turns", partial(_replay, _TURNS)),
    _viewing("six replays with every view", partial(_whole_replay, _TURNS // 4), by_default=False),
    Job("a listing of large word lists", _listing),
]
