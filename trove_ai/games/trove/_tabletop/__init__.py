"""Trove with its printed pieces, for the companion."""
