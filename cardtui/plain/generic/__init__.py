"""The generic table in plain mode, which plays any game that describes itself as a `Layout`."""
