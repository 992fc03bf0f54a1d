"""Hangman: players take turns guessing one word together."""
