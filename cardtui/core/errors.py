"""The ways to go wrong: bad input, a move against the rules, and lost output."""

import errno


class InputError(ValueError):
    """A bad argument or file. The message is one line that names the cause and the mend."""


class DealError(InputError):
    """A stacked deal that cannot be read or played."""


class RecordError(InputError):
    """A game record that cannot be read or replayed."""


class GameStopped(InputError):
    """A fault in someone's bot or pile. It ends the program, so its report stays on the screen."""


class SessionLost(InputError):
    """A guest has no seat at another computer's table, or no longer has one."""


class SessionClosed(SessionLost):
    """The host ended the sitting, which is nobody's fault."""


class IllegalMove(ValueError):
    """A move that the rules forbid. The game is left as it was."""


class OutputLost(BaseException):
    """Nothing more can be printed. It is no `Exception`, so that no library catches it."""

    def __init__(self, cause: OSError) -> None:
        super().__init__(cause.strerror)
        # As in `cardtui history | head`. Windows calls that an invalid argument.
        self.is_pipe_closed = cause.errno in (errno.EPIPE, errno.EINVAL, errno.EIO)
