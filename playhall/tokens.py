"""Unguessable ids, and the fingerprints that are stored in place of credentials."""

import base64
import hashlib
import re
import secrets


def new_id() -> str:
    """A hundred random bits, safe in a URL and on a command line."""
    return base64.b32encode(secrets.token_bytes(15)).decode().lower()[:20]


def is_id(text: str) -> bool:
    """Whether ``new_id`` could have made ``text``."""
    return re.fullmatch("[a-z2-7]{20}", text) is not None


def fingerprint(credential: str) -> str:
    """A plain hash is enough: a credential is random, so there is no dictionary to try."""
    return hashlib.sha256(credential.encode(errors="replace")).hexdigest()
