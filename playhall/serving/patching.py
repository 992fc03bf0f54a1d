"""Makes the standard library cooperative. This has to happen before Flask is imported."""

import os
import warnings


def patch_standard_library() -> None:
    """Turn threads, locks, sockets and sleeps into eventlet's."""
    # Without this, psycopg waits in C and blocks every other client.
    os.environ.setdefault("PSYCOPG_WAIT_FUNC", "wait_selector")
    # We connect to few hosts, and the system's resolver knows more of them than eventlet's.
    os.environ.setdefault("EVENTLET_NO_GREENDNS", "yes")
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", message=r"\s*Eventlet is deprecated")
        import eventlet

    eventlet.monkey_patch()
