"""Pictures: colours, a grid of cells to draw on, and the things drawn on it."""
