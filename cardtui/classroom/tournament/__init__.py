"""`cardtui tournament`: ranking bots, each of which runs in its own process."""
