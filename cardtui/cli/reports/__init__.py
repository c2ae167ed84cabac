"""The reports that `check`, `simulate` and `tournament` print for people to read."""
