"""The screens and dialogs that all games share: play, replay, hot-seat hand-over and the result."""
