"""The rules of each game, the registry of games, and the file formats for records and deals."""
