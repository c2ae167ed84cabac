"""The generic table, which shows any game that describes itself as a `Layout`."""
