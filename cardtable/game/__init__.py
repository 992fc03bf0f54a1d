"""A table on the turn runner: seats, offers, the log, and agreeing to an export."""
