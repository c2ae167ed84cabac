"""The Junior variant of Go Fish, shown in pictures for a child who cannot read yet."""
