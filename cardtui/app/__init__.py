"""What the full screen and plain mode both offer and do, away from the table."""
