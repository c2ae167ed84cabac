"""What the program keeps on disk: games and settings."""
