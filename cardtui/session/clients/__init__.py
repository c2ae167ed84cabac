"""The clients for players who sit at the computer that runs the game."""
