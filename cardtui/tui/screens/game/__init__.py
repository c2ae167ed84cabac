"""What the games share: the table screen, the log, the result and replay."""
