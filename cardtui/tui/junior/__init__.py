"""Junior as a picture game, for a child who cannot read."""
