"""Hangman's messages, as bytes and as JSON. Nothing here does I/O."""
