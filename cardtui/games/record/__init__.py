"""The game record and its JSON file, used for saves, the history, replays and bug reports."""
