"""Running one game: the lobby, the game runner, and the clients that front ends play through.

A `Lobby` holds the variant, the house rules and the players. A `HostSession` takes a lobby and
starts a `GameRunner` for each game. The runner makes each move, saves the game, and then adds the
move's frames to a log for each seat. (A frame is an event with one seat's view just after the
event.) A front end holds a `GameClient`, which reads one seat's log and submits that seat's moves.
Start reading at `interface.py`, and go on to `runner/game_runner.py`.

The docstrings in this package name these threads:

- The front-end thread runs the full-screen app or plain mode. It calls the session and the client.
- The worker thread, one for each game runner, makes every move and every save. Other threads give
  the worker thread jobs through `runner.worker`.
- The bot thread exists only in a game with a bot from a user's file. Such bots run there, so that
  a slow bot never blocks the worker thread.
- The server thread exists only while hosting. It seats guests while holding `Lobby.lock`, reads
  the guests' frame logs, and posts the guests' moves to the worker thread.
- The connection thread exists only on a guest's computer. It receives the host's messages.
- The waiting thread exists only while the full-screen app waits for another player. It blocks in
  `GameClient.wait`, so that the screen still answers keys.

The "Threads" section of `docs/architecture.md` lists every thread in the program.
"""
