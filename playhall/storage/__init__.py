"""The database, its migrations, and checkpoints of state that lives in memory."""
