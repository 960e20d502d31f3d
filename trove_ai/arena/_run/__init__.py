"""Plays the games of a run: its bots, its referee, and the loop over its deals."""
