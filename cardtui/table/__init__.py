"""One game being played: a dealer runs it, and everyone else sits in a chair."""
