"""People at the table. The full screen and plain mode are two readers of these same steps."""
