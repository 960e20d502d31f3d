"""The script, which rates actions without searching, and what points are worth to the search."""
