"""Gives every socket event its heaviest input, and measures how long each holds the loop."""
