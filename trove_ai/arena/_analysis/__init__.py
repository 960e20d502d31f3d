"""Finds where one bot of a run loses its win chance."""
