"""The exceptions that cardtui raises for bad input, illegal moves and lost output."""

import errno


class InputError(ValueError):
    """A bad argument or file. The message is one line that gives the cause and how to fix it."""


class DealError(InputError):
    """An error for a deal file, or a deal given as text, that cannot be read or played."""


class RecordError(InputError):
    """An error for a game record that cannot be read or replayed."""


class GameStopped(InputError):
    """An error in a user-written bot or pile class that stopped a game.

    The program exits instead of returning to a menu, so that the message stays on the screen.
    """


class SessionLost(InputError):
    """An error for a guest who could not get, or has lost, a seat in another computer's session."""


class SessionClosed(SessionLost):
    """A notice to a guest that the host ended the session on purpose."""


class IllegalMove(ValueError):
    """An error for a move that the rules forbid. The game is left unchanged."""


class OutputLost(BaseException):
    """An error raised when the program's output can no longer be written.

    This class is not an `Exception`, so that a library's `except Exception` does not catch it.
    """

    def __init__(self, cause: OSError) -> None:
        super().__init__(cause.strerror)
        # True if the program that was reading the output has exited, as `head` does in
        # `cardtui history | head`. Windows reports a closed pipe as EINVAL.
        self.is_pipe_closed = cause.errno in (errno.EPIPE, errno.EINVAL, errno.EIO)
