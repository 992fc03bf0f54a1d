"""How many rooms an account, a network and the server may have."""

from sqlalchemy import bindparam, func, select
from sqlalchemy.orm import Session

from playhall.limits import Limits
from playhall.policy import Policies
from playhall.refusals import Code, Refusal
from playhall.rooms.tables import RoomRow
from playhall.shares import is_within_share
from playhall.storage.statements import Statement

# Compiled once, since every other writer waits meanwhile.
_open = select(func.count()).where(RoomRow.phase.is_distinct_from(bindparam("over")))
_OPEN = Statement(_open)
_OF_NETWORK = Statement(_open.where(RoomRow.network == bindparam("network")))
_OWNED = Statement(
    _open.add_columns(RoomRow.game)
    .where(RoomRow.owner_id == bindparam("owner"))
    .group_by(RoomRow.game)
)


def require_space(
    session: Session, row: RoomRow, limits: Limits, policy: Policies, wanted: int = 1
) -> None:
    """Refuse unless its owner, its network and the server may have ``wanted`` more like ``row``."""
    db = session.connection()
    free, most = limits.rooms_per_server - _OPEN.scalar(db, over="over"), limits.rooms_per_account
    if free < wanted:
        raise Refusal(Code.LIMIT_REACHED, "This server is full of rooms. Join one instead.")
    # An owner is not shown the rooms of a game that is not offered, so cannot delete them.
    owned, offered = None, policy.current.games
    if row.owner_id is not None:
        by_game = _OWNED.rows(db, over="over", owner=row.owner_id)
        owned = sum(count for count, game in by_game if not offered or game in offered)
    if owned is not None and owned < most < owned + wanted:
        raise Refusal(
            Code.LIMIT_REACHED,
            "That takes {wanted} more rooms, and you may have {most} in all.",
            wanted=wanted,
            most=most,
        )
    if owned is not None and owned >= most:
        raise Refusal(Code.LIMIT_REACHED, "You have {most} rooms. Delete one first.", most=most)
    made = _OF_NETWORK.scalar(db, over="over", network=row.network)
    if row.network and not is_within_share(made, wanted, free):
        raise Refusal(
            Code.LIMIT_REACHED,
            "Your network has made its share of this server's rooms. Delete one first.",
        )
