"""The HTTP routes, and the tables that they host."""
