"""The sweep of HTTP routes."""
