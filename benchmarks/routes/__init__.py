"""Gives every HTTP route its heaviest requests, and measures how long each holds the loop."""
