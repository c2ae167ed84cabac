"""The x-ray's widgets, which draw a game's piles of cards as the linked lists that they are."""
