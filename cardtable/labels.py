"""What players type onto a table, held to the server's settings for names and words."""

from collections.abc import Iterator
from dataclasses import replace

from cardtable.markup import format as markup
from cardtable.markup.shapes import Patch
from cardtable.rules.model import Table
from playhall.accounts import Account
from playhall.hall import Hall
from playhall.slices import sliced


def require_allowed(hall: Hall, account: Account | None, patch: Patch) -> None:
    """Refuse an update that has a blocked word, or names an actor where nobody may."""
    require_clean(hall, patch)
    if hall.policy.current.made_up_names:
        for actor in patch.given.get("actors", ()):
            if "name" in actor.given and actor.given["name"] != (account and account.name):
                hall.accounts.naming.require_choice(account, actor.given["name"])


def require_clean(hall: Hall, patch: Patch) -> None:
    """Refuse a document with a blocked word in a name or a value."""
    if hall.policy.current.blocked_words:
        for text in sliced(set(_texts(patch)), 4):
            hall.policy.require_clean(text)


def with_allowed_names(hall: Hall, account: Account | None, table: Table) -> Table:
    """An imported table, whose actors have made-up names if its maker may choose none."""
    naming = hall.accounts.naming
    if naming.may_choose(account):
        return table
    actors = {guid: replace(a, name=naming.shown(a.name)) for guid, a in table.actors.items()}
    return replace(table, actors=actors)


def _texts(patch: Patch) -> Iterator[str]:
    for element in markup.within(patch):
        for field in ("name", "value"):
            if isinstance(text := element.given.get(field), str):
                yield text
