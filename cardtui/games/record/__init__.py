"""The game record: one value, and one JSON file, for save, history, replay and bug report."""
