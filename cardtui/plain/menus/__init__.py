"""Plain mode's menus: the main menu, choosing a person, and setting up a game."""
