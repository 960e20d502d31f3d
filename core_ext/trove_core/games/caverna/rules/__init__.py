"""What may happen, by rule id."""
