"""What each viewer knows of a table."""
