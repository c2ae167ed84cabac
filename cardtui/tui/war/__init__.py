"""War in the full-screen front end: the game screen, its board and panels, and the war dialog."""
