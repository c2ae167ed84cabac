"""Watching the piles change, a pointer at a time."""
