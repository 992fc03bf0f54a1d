"""How many sockets fit under the system's limit on open files."""

import logging
import sys
from typing import NamedTuple

log = logging.getLogger(__name__)
log.setLevel(logging.INFO)

_MOST_EXCESS = 128
_FEWEST_RESERVED = 96
_AMPLE = 5000  # connections: more than one core serves, so no cause for alarm
# Each call of select() goes through every socket, and outside Windows it takes no higher number.
_MOST_FILES_WITH_SELECT = 1024


class SocketBudget(NamedTuple):
    """``excess`` is how many sockets may be open, past ``connections``, to be refused."""

    connections: int
    excess: int


def socket_budget(connections: int, uses_select: bool) -> SocketBudget:
    """Raise this process's limit as far as ``connections`` need, or make do with fewer."""
    # Any connection may have a static file open too.
    files = _raise_file_limit(2 * connections + 1024)
    advice = "Raise the limit with `ulimit -n` or systemd's LimitNOFILE."
    if uses_select and files > _MOST_FILES_WITH_SELECT:
        files, advice = _MOST_FILES_WITH_SELECT, "For more, run it on Linux, or in WSL or Docker."
    # The rest is for databases, Redis and static files.
    sockets = files - max(files // 4, _FEWEST_RESERVED)
    excess = max(min(sockets // 8, _MOST_EXCESS), 1)
    fitting = max(sockets - excess, 1)
    if fitting < connections:
        log.log(
            logging.INFO if fitting >= _AMPLE else logging.WARNING,
            "This system allows %d open files, so the server takes %d connections, not %d. %s",
            *(files, fitting, connections, advice),
        )
    return SocketBudget(min(connections, fitting), excess)


def _raise_file_limit(wanted: int) -> int:
    """Most systems start a process with room for 1,024 files, and let it ask for more."""
    if sys.platform == "win32":  # it has no such limit
        return wanted
    import resource

    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    if soft == resource.RLIM_INFINITY:
        return wanted
    asked = wanted if hard == resource.RLIM_INFINITY else min(wanted, hard)
    while asked > soft:
        try:
            resource.setrlimit(resource.RLIMIT_NOFILE, (asked, hard))
        except (ValueError, OSError):
            asked //= 2  # macOS has a ceiling below its hard limit
        else:
            return asked
    return soft
