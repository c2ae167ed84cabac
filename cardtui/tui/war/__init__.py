"""War: its table, panels and battle."""
