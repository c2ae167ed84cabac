"""What the program stores on disk: games, people, settings and the state of network play."""
