"""A party as its members see it. All of them see the same, and none of it is a game's secret."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from typing import Any

from playhall.accounts.tables import Account
from playhall.hall import Hall
from playhall.parties import progress
from playhall.parties.scores import Earned, earned_in
from playhall.parties.service import Party
from playhall.slices import sliced

Json = dict[str, Any]


def party_view(hall: Hall, party: Party) -> Json:
    """See docs/parties.md."""
    members = {account.id: account for account in hall.members.accounts_in(party.id)}
    online, play = set(hall.sessions.account_ids()), progress.current(hall, party.id)
    earned = [
        each
        for each in sliced(earned_in(hall.server.database, party.id))
        if each.account_id in members
    ]
    leader = members.get(party.room.owner_id or 0)
    return {
        "id": party.id,
        "code": party.code,
        "name": party.room.name,
        "locked": party.is_locked,
        "leader": leader and vars(leader),
        "members": [vars(each) | {"online": each.id in online} for each in members.values()],
        "play": play
        and _play(play, ranked((e for e in sliced(earned) if e.play == play.row.number), members)),
        "rooms": rooms_view(play),
        "scores": ranked(earned, members),
    }


def rooms_view(play: progress.Play | None) -> list[Json]:
    """The rooms of the latest game."""
    return [
        {
            "id": each.id,
            "name": each.name,
            "path": each.path,
            "accounts": each.players,
            "watchers": each.watchers,
            "over": each.is_over,
        }
        for each in (play.rooms if play else ())
    ]


def _play(play: progress.Play, scores: list[Json]) -> Json:
    row = play.row
    return {
        "number": row.number,
        "game": row.game,
        "mode": row.mode,
        "endless": not row.has_end,
        "over": play.is_over,
        "ended": row.ended_at is not None,
        "scores": scores,
    }


def ranked(earned: Iterable[Earned], members: Mapping[int, Account]) -> list[Json]:
    """Best first. Those who tie share a place."""
    own = defaultdict(list)
    for each in sliced(earned):
        own[each.account_id].append(each)
    totals = {who: sum(e.points for e in games) for who, games in sliced(own.items(), 32)}
    order = sorted(totals, key=lambda who: (-totals[who], who))
    places: dict[int, int] = {}
    return [
        vars(members[account_id])
        | {
            "place": places.setdefault(totals[account_id], position),
            "points": totals[account_id],
            "games": len(own[account_id]),
            "wins": sum(each.wins for each in own[account_id]),
        }
        for position, account_id in enumerate(sliced(order, 32), 1)
    ]
