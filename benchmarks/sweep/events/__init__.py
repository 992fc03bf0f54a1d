"""The sweep of socket events."""
