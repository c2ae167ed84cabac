"""The full-screen game. This is the only package that imports Textual."""
