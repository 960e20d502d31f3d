"""The SQLite database in which a run keeps its games."""
