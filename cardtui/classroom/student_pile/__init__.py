"""A student's subclass of `Pile`, held against ours one call at a time."""
