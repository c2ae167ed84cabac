"""Many games, computer against computer, with no screen."""
