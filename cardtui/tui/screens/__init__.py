"""The full-screen app's screens and dialogs that are not specific to any one card game."""
