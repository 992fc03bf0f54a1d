"""Accounts: who a player is, with no sign-up."""
