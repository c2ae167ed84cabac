"""Go Fish in plain mode: its turns, the parsing of asks, hands-on play and the review."""
