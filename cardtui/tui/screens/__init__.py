"""The screens and dialogs that belong to no one game."""
