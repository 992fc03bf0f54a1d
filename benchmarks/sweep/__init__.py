"""Gives every route and event its heaviest input, and measures how long each holds the loop."""
