"""Playing and replaying games in plain mode."""
