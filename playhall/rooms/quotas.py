"""How many rooms an account, a network and the server may have."""

from sqlalchemy import ColumnElement, func, select
from sqlalchemy.orm import Session

from playhall.limits import Limits
from playhall.policy import Policies
from playhall.refusals import Code, Refusal
from playhall.rooms.tables import NOT_OVER, RoomRow
from playhall.shares import is_within_share


def require_space(
    session: Session, row: RoomRow, limits: Limits, policy: Policies, wanted: int = 1
) -> None:
    """Refuse unless its owner, its network and the server may have ``wanted`` more like ``row``."""

    def count(*conditions: ColumnElement[bool], **columns: object) -> int:
        query = select(func.count()).select_from(RoomRow).where(NOT_OVER, *conditions)
        return session.execute(query.filter_by(**columns)).scalar_one()

    free, most = limits.rooms_per_server - count(), limits.rooms_per_account
    if free < wanted:
        raise Refusal(Code.LIMIT_REACHED, "This server is full of rooms. Join one instead.")
    # An owner is not shown the rooms of a game that is not offered, so cannot delete them.
    offered = [RoomRow.game.in_(games)] if (games := policy.current.games) else []
    owned = None if row.owner_id is None else count(*offered, owner_id=row.owner_id)
    if owned is not None and owned < most < owned + wanted:
        raise Refusal(
            Code.LIMIT_REACHED,
            "That takes {wanted} more rooms, and you may have {most} in all.",
            wanted=wanted,
            most=most,
        )
    if owned is not None and owned >= most:
        raise Refusal(Code.LIMIT_REACHED, "You have {most} rooms. Delete one first.", most=most)
    if row.network and not is_within_share(count(network=row.network), wanted, free):
        raise Refusal(
            Code.LIMIT_REACHED,
            "Your network has made its share of this server's rooms. Delete one first.",
        )
