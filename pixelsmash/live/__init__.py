"""Canvases in play: their clocks, their viewers and their saving."""
