"""What a terminal asks of a server. An order is a row, so it outlasts a crash."""

import logging
from collections.abc import Callable
from contextlib import suppress
from functools import partial

from sqlalchemy import String, delete, select, update
from sqlalchemy.orm import Mapped, mapped_column

from playhall.admin.erasure import erase
from playhall.admin.name_review import review_batch
from playhall.admin.sanctions import put_in_force
from playhall.hall import Hall
from playhall.lifecycle import ServerStarted
from playhall.refusals import Refusal, Unavailable
from playhall.slices import set_background
from playhall.storage.database import Database, Model
from playhall.tasks import run_logged

log = logging.getLogger(__name__)
_POLL_SECONDS = 0.5


def _review_names(hall: Hall, place: str) -> None:
    if rest := review_batch(hall, place):
        add(hall.server.database, "names", rest)


# Each takes the order's target, and may be run again after a crash.
ACTIONS: dict[str, Callable[[Hall, str], None]] = {
    "standing": lambda hall, target: put_in_force(hall, hall.accounts.get(int(target))),
    "names": _review_names,
    "close": lambda hall, target: hall.rooms.delete(hall.listing.require_room(target)),
    "erase": lambda hall, target: erase(hall, int(target)),
}


class OrderRow(Model):
    """It goes when it has been carried out."""

    __tablename__ = "orders"
    __table_args__ = ({"sqlite_autoincrement": True},)

    id: Mapped[int] = mapped_column(primary_key=True)
    action: Mapped[str] = mapped_column(String(32))
    target: Mapped[str] = mapped_column(String(32))
    is_taken: Mapped[bool] = mapped_column(default=False)


def add(database: Database, action: str, target: object) -> int:
    """Store an order, and give its id."""
    row = OrderRow(action=action, target=str(target))
    with database.writing() as session:
        session.add(row)
    return row.id


def find(database: Database, order_id: int) -> OrderRow | None:
    """None once it has been carried out."""
    with database.reading() as session:
        return session.get(OrderRow, order_id)


def watch(hall: Hall) -> None:
    """Have a server carry out orders for as long as it runs."""

    def poll() -> float:
        set_background("orders")
        with suppress(Unavailable):
            carry_out_all(hall)
        return _POLL_SECONDS

    hall.events.listen(ServerStarted, lambda _: hall.tasks.loop(poll)())


def carry_out_all(hall: Hall) -> None:
    """Carry out those that wait. One that fails is kept, and holds up no other."""
    with hall.server.database.reading() as session:
        waiting = session.scalars(select(OrderRow.id).order_by(OrderRow.id)).all()
    for order_id in waiting:
        run_logged(partial(carry_out, hall, order_id))


def carry_out(hall: Hall, order_id: int) -> None:
    """Carry out one now, unless that has been done."""
    with hall.server.bus.exclusive("orders"):
        if order := find(hall.server.database, order_id):
            _carry_out(hall, order)


def _carry_out(hall: Hall, order: OrderRow) -> None:
    with hall.server.database.writing() as session:
        session.execute(update(OrderRow).filter_by(id=order.id).values(is_taken=True))
    try:
        ACTIONS[order.action](hall, order.target)
    except Unavailable:
        raise
    except Refusal as refusal:
        log.warning("An order to %s came to nothing: %s", order.action, refusal.message)
    with hall.server.database.writing() as session:
        session.execute(delete(OrderRow).filter_by(id=order.id))
