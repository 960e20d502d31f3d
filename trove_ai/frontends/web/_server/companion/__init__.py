"""Bots in the empty seats of a game that is played with its printed pieces."""
