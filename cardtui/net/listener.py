"""Opens the socket on which a host listens, and explains any failure to do so."""

import errno
import socket

from cardtui.core.errors import InputError
from cardtui.core.text import quoted
from cardtui.net.link import DEFAULT_PORT, local_addresses

# The IPv4 and IPv6 bind addresses that mean "listen on every network interface".
WILDCARD_ADDRESSES = ("0.0.0.0", "::")
# Windows reserves ports in blocks of 100, and often several blocks in a row.
MAX_PORTS_TRIED = 2000
PORT_LIMIT = 2**16
# What to tell the user about a port, for each error that another port may not have.
PORT_PROBLEMS = {
    errno.EADDRINUSE: "is in use: close what has it, or give another --port",
    errno.EACCES: "is reserved by the system: give another --port",
}


def listen(bind: str, port: int | None, try_next_ports: bool = False) -> socket.socket:
    """Return a socket that listens on an address and port, or raise `InputError`.

    With `try_next_ports`, a port that is in use or reserved is passed over for the next free port.
    With no `port`, the socket takes the first free port from the default port upwards.
    """
    family = socket.AF_INET6 if ":" in bind else socket.AF_INET
    is_ipv6_wildcard = family == socket.AF_INET6 and not bind.strip(":0")
    is_dual_stack = is_ipv6_wildcard and socket.has_dualstack_ipv6()
    _check_name_exists(bind, family)

    first_port = DEFAULT_PORT if port is None else port
    port_count = MAX_PORTS_TRIED if try_next_ports or port is None else 1
    for tried_port in range(first_port, min(first_port + port_count, PORT_LIMIT)):
        try:
            return socket.create_server(
                (bind, tried_port), family=family, dualstack_ipv6=is_dual_stack
            )
        except OSError as error:
            if error.errno == errno.EADDRNOTAVAIL:
                raise _bind_error(bind, "it is not one of this computer's addresses") from None
            if error.errno not in PORT_PROBLEMS:
                raise _bind_error(bind, error.strerror or str(error)) from None
            problem = PORT_PROBLEMS[error.errno]
    raise InputError(f"port {tried_port} {problem}")


def listener_addresses(listener: socket.socket, bind: str) -> list[str]:
    """Return the addresses at which a socket listens, the likeliest to suit guests first."""
    if listener.getsockname()[0] not in WILDCARD_ADDRESSES:
        return [bind]
    is_ipv6_only = listener.family == socket.AF_INET6 and not socket.has_dualstack_ipv6()
    return local_addresses(ipv6=is_ipv6_only)


def _check_name_exists(bind: str, family: socket.AddressFamily) -> None:
    """Raise `InputError` if `bind` is neither an IP address nor a name that has one.

    `socket.create_server` cannot be left to find this, because it reports a failed lookup as an
    ordinary `OSError`, whose number then means something else on macOS.
    """
    try:
        socket.getaddrinfo(bind, None, family)
    except socket.gaierror:
        raise _bind_error(bind, "there is no such name or address") from None


def _bind_error(bind: str, cause: str) -> InputError:
    return InputError(f"cannot listen on {quoted(bind)}: {cause}; check --bind")
