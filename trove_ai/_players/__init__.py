"""Who plays: bots, other people's players, a table of them, and the review of their moves."""
