"""War in plain mode."""
