"""Drawing code: colour palettes, the `Canvas` grid, and cards, pictures and charts to put on it."""
