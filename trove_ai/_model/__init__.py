"""What every game has: a ruleset, actions, views, a game in progress and its record."""
