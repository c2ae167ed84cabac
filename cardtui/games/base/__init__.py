"""What every game is built from. docs/adding-a-game.md shows how the parts fit together."""
