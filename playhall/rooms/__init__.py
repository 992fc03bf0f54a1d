"""Rooms: what a canvas, a match and a table have in common."""
