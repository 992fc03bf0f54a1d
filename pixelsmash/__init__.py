"""Pixel Smash: a shared canvas with physics."""
