"""The record of what admins and moderators did, and ``/api/admin/log``."""

from typing import Any

from marshmallow import fields
from sqlalchemy import JSON, Double, String, delete, select, update
from sqlalchemy.orm import Mapped, mapped_column

from playhall.accounts.personal_data import Erased
from playhall.accounts.routes import AccountSchema
from playhall.accounts.standings import Moderated
from playhall.accounts.tables import Account
from playhall.admin.access import admin_blueprint
from playhall.hall import Hall, current_hall
from playhall.names import Replacer
from playhall.schemas import Schema, described
from playhall.slices import sliced
from playhall.storage.database import Database, Model
from playhall.web.paging import PageSchema, WhichPageSchema, page_of

KEPT = 10_000

blueprint = admin_blueprint("log")


class AuditRow(Model):
    """See ``Moderated``. Names are looked up when it is read, so none outlives its account."""

    __tablename__ = "audit"

    id: Mapped[int] = mapped_column(primary_key=True)
    at: Mapped[float] = mapped_column(Double)
    actor_id: Mapped[int | None]
    action: Mapped[str] = mapped_column(String(32))
    account_id: Mapped[int | None]
    details: Mapped[dict[str, Any]] = mapped_column(JSON)


class LogEntrySchema(Schema):
    """``actor`` did ``action`` to ``account``. A terminal is no actor."""

    id = fields.Integer(required=True)
    at = fields.Integer(required=True, metadata=described("Milliseconds since 1970."))
    actor = fields.Nested(AccountSchema, required=True, allow_none=True)
    action = fields.String(required=True)
    account = fields.Nested(AccountSchema, required=True, allow_none=True)
    details = fields.Dict(required=True)


class LogPageSchema(PageSchema):
    """Newest first."""

    entries = fields.List(fields.Nested(LogEntrySchema), required=True)


def register(hall: Hall) -> None:
    """Keep the record, and serve it."""
    hall.events.listen(Moderated, lambda deed: add(hall.server.database, hall.tasks.time(), deed))
    hall.add_routes(blueprint)


def add(database: Database, at: float, deed: Moderated) -> None:
    """Put something on the record, and let the oldest go."""
    row = AuditRow(at=at, **vars(deed))
    with database.writing() as session:
        session.add(row)
        session.flush()
        session.execute(delete(AuditRow).where(AuditRow.id <= row.id - KEPT))


def export(database: Database, account: Account) -> list[dict[str, object]]:
    """What an account did, and what was done to it, without saying to whom or by whom."""
    its = (AuditRow.actor_id == account.id) | (AuditRow.account_id == account.id)
    with database.reading() as session:
        return [
            {
                "at": round(row.at * 1000),
                "action": row.action,
                "byMe": row.actor_id == account.id,
                "details": row.details if row.actor_id == account.id else None,
            }
            for row in session.scalars(select(AuditRow).where(its).order_by(AuditRow.id))
        ]


def erase(database: Database, erased: Erased) -> None:
    """Take an account's names out of the details, where rooms' names may have brought them."""
    without = Replacer(dict.fromkeys(erased.telling_names, erased.alias))
    for row in sliced(list(database.rows(select(AuditRow.id, AuditRow.details)))):
        details = {key: without(v) if isinstance(v, str) else v for key, v in row.details.items()}
        if details != row.details:
            with database.writing() as session:
                session.execute(update(AuditRow).filter_by(id=row.id).values(details=details))


@blueprint.get("/log")
@blueprint.query(WhichPageSchema)
@blueprint.answer(200, LogPageSchema)
def read(wanted: dict[str, Any]) -> dict[str, object]:
    """List what admins and moderators did."""
    hall = current_hall()
    with hall.server.database.reading() as session:
        rows, counts = page_of(session, select(AuditRow).order_by(AuditRow.id.desc()), wanted)
    known = hall.accounts.by_id({n for row in rows for n in (row.actor_id, row.account_id) if n})

    def named(account_id: int | None) -> object:
        return account_id and known.get(account_id, {"id": account_id, "name": f"#{account_id}"})

    entries = [
        {
            "id": row.id,
            "at": round(row.at * 1000),
            "actor": named(row.actor_id),
            "action": row.action,
            "account": named(row.account_id),
            "details": row.details,
        }
        for row in rows
    ]
    return {"entries": entries, **counts}
