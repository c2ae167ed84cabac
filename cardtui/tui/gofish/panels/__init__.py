"""The panels of the Go Fish board: the hand, the seats, the pond and the notes."""
