"""What either kind of server does before it opens its databases."""

import sqlite3

import click

from playhall.settings import Settings
from playhall.storage import backups
from playhall.storage.claims import claim_data_dir


def move_in(settings: Settings) -> sqlite3.Connection:
    """Claim the data folder until the result is closed, and take up a restore that waits there."""
    claim = claim_data_dir(settings)
    if kept := backups.take_up(settings):
        click.echo(f"Restored a backup. What it replaced is in {kept}")
    return claim
