"""Erasing an account, from its credential to the last copy of its name."""

import logging
from functools import partial

import sqlalchemy as sa

from playhall.accounts import tombstones
from playhall.accounts.personal_data import AccountErased, Erased, PersonalData, erased_refusal
from playhall.accounts.service import AccountRenamed
from playhall.accounts.tables import Account
from playhall.admin import audit, personal_rooms
from playhall.cluster.bus import ResyncRequested
from playhall.hall import Hall
from playhall.lifecycle import ServerStarted
from playhall.refusals import Refusal, Unavailable
from playhall.storage.purge import Purge
from playhall.turns.personal_data import MatchData

log = logging.getLogger(__name__)
_CATCH_UP_SECONDS = 60
# Their rows may hold for the browser's other accounts.
_OUTLASTING = {"standings", "bars"}


def register(hall: Hall) -> None:
    """Add the engine's own parts."""
    matches, database = _matches(hall), hall.server.database
    hall.personal_data["games"] = PersonalData(
        matches.export, matches.erase, matches.names, matches.is_shared
    )
    hall.personal_data["record"] = PersonalData(
        partial(audit.export, database), partial(audit.erase, database)
    )
    hall.events.listen(ResyncRequested, lambda _: _end_missed(hall))
    hall.events.listen(ServerStarted, lambda _: hall.tasks.loop(partial(_purge_if_owed, hall))())


def erase(hall: Hall, account_id: int) -> None:
    """Every step bears being run again, so an order that was cut short starts over."""
    database = hall.server.database
    try:
        names = [name for part in hall.personal_data.values() for name in part.names(account_id)]
        if erased := tombstones.begin(database, account_id, names):
            _put_out(hall, erased)
            for part in hall.personal_data.values():
                part.erase(erased)
            _delete_rows(hall, account_id)
            personal_rooms.erase(hall, erased)
            tombstones.finish(database, account_id)
            hall.server.bus.forget()
            _purge(hall).run(is_quiet=_is_quiet(hall))
    except Unavailable:
        raise
    except Refusal as refusal:  # such as for a room that went meanwhile, which must not end it
        log.warning("An erasure will be tried again: %s", refusal.message)
        raise Unavailable from refusal


def _put_out(hall: Hall, erased: Erased) -> None:
    """Afterwards no process has a connection that could write the name back."""
    bus, matches = hall.server.bus, _matches(hall)
    hall.broker.to_account(erased.id, {"type": "erased"})
    hall.events.publish(AccountRenamed(Account(erased.id, erased.alias)))
    bus.wait_for_others()
    personal_rooms.rename(hall, erased, matches.room_ids(erased.id))
    matches.rename(erased)
    hall.members.expel(erased.id, erased_refusal())
    hall.events.publish(AccountErased(erased.id))
    bus.wait_for_others()
    personal_rooms.pass_on(hall, erased)


def _delete_rows(hall: Hall, account_id: int) -> None:
    """Those whose ``account_id`` is a foreign key, also of packages that are not being served."""
    with hall.server.database.reading() as session:
        tables = sa.inspect(session.connection()).get_multi_foreign_keys()
    with hall.server.database.writing() as session:
        for (_, name), keys in tables.items():
            links = ((key["constrained_columns"], key["referred_table"]) for key in keys)
            if name not in _OUTLASTING and (["account_id"], "accounts") in links:
                table = sa.table(name, sa.column("account_id"))
                session.execute(table.delete().where(table.c.account_id == account_id))


def _end_missed(hall: Hall) -> None:
    """A process that was cut off has not heard of the erasures since, and never will."""
    online = hall.sessions.account_ids()
    for account_id in {*online} - hall.accounts.by_id(online).keys():
        hall.events.publish_here(AccountErased(account_id))


def _purge_if_owed(hall: Hall) -> float:
    _purge(hall).catch_up(is_quiet=_is_quiet(hall))
    return _CATCH_UP_SECONDS


def _is_quiet(hall: Hall) -> bool:
    return not hall.sessions.occupied()


def _matches(hall: Hall) -> MatchData:
    return MatchData(hall.server.database, hall.rooms, hall.turns, hall.tasks, hall.events)


def _purge(hall: Hall) -> Purge:
    return Purge(hall.server.database, hall.server.checkpoints, hall.tasks, hall.server.rates)
