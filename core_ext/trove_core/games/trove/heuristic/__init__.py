"""The script that `greedy` follows, and that guides the search."""
