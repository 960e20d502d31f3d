"""The invariants that a position from outside must meet."""
