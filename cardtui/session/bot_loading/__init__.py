"""Loading the bots that people write."""
