"""Changing an account's standing, with all that follows from it."""

from playhall.accounts.standings import Standing, StandingChanged, Standings, banned
from playhall.accounts.tables import Account
from playhall.admin import links
from playhall.admin.name_review import review_accounts
from playhall.hall import Hall
from playhall.refusals import Code, Refusal
from playhall.rooms.members import BANNED
from playhall.storage.database import Database


def restrict(hall: Hall, account: Account, **columns: bool | float) -> None:
    """Mute or ban an account's browser, or end that."""
    if any(columns.values()) and hall.accounts.standings.of(account).moderator:
        raise Refusal(Code.FORBIDDEN, "A moderator cannot be muted or banned.")
    standings, browser = hall.accounts.standings, hall.accounts.in_browser_of(account.id)
    # What an account is pardoned for may be stored with another of its browser.
    is_alone = any(columns.values()) or any(standings.of(each).moderator for each in browser)
    for each in [account] if is_alone else browser:
        standings.change(each, **columns)
    put_in_force(hall, account)


def appoint(hall: Hall, account: Account, **roles: bool) -> None:
    """Give or take ``admin`` or ``moderator``. A role ends a mute and a ban."""
    store_roles(hall.server.database, hall.accounts.standings, account, **roles)
    put_in_force(hall, account)


def store_roles(database: Database, standings: Standings, account: Account, **roles: bool) -> None:
    """The part of ``appoint`` that needs no server."""
    pardon = {"banned": False, "muted_until": 0} if any(roles.values()) else {}
    standings.change(account, **roles, **pardon)
    if roles.get("admin"):
        links.cancel_first_links(database)


def put_in_force(hall: Hall, account: Account) -> None:
    """Bring the names, rooms and connections of a browser in line with its stored standing."""
    for each in hall.accounts.in_browser_of(account.id):
        applied = None
        # Another moderator may change it meanwhile, and be done first.
        while (standing := hall.accounts.standings.of(each)) != applied:
            _apply(hall, each, standing)
            applied = standing


def _apply(hall: Hall, account: Account, standing: Standing) -> None:
    hall.accounts.hide_name(account, is_hidden=standing.banned)
    review_accounts(hall, [account.id])
    hall.rooms.hide_names(account.id, is_hidden=standing.banned)
    hall.broker.to_account(account.id, {"type": "standing", **standing.shown()})
    hall.broker.review(account.id)
    hall.events.publish(StandingChanged(account.id))
    if standing.banned:
        hall.members.expel(account.id, banned(BANNED))
