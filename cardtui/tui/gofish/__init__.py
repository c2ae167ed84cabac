"""Go Fish in the full-screen front end: the game screen, its board and dialogs, and the review."""
