"""A table for any card game."""
