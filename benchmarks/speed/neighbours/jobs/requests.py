"""What any route can be sent."""

from functools import partial

import orjson

from benchmarks.speed.neighbours.job import Job, Step, User, refused

_BODY_BYTES = 1_048_576


async def _unknown_fields(user: User) -> Step:
    fields = {f"{number:x}": 0 for number in range(user.scaled(_BODY_BYTES // 10))}
    body = orjson.dumps(fields | {"width": 0})
    return lambda: refused("INVALID", user.request("POST", "/game/", body))


async def _page(path: str, user: User) -> Step:
    return partial(user.request, "GET", path)


JOBS = [
    Job("a body of unknown fields", _unknown_fields),
    Job("a page on 50 connections", partial(_page, "/"), at_once=50),
    Job("the OpenAPI document", partial(_page, "/api/openapi.json"), by_default=False),
]
