"""Running one game: the lobby, the game runner, and the clients that front ends play through."""
