"""Misterio: a deduction board game."""
