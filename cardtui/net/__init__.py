"""Play across devices. docs/together.md has the protocol."""
