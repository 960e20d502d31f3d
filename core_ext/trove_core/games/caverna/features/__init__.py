"""What the network sees of a position and of an action."""
