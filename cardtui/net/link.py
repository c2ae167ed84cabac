"""The link that leads to a table, its code, and the addresses that it could name."""

import ipaddress
import re
import secrets
from typing import NamedTuple
from urllib.parse import unquote, urlsplit

from cardtui.core.errors import InputError
from cardtui.core.text import quoted

DEFAULT_PORT = 7352
CODE_LETTERS = "ACDEFHJKMNPRTWXY3479"  # none that could be taken for another
CODE_LENGTH = 6
HOST_NAME = re.compile(r"[\w-]{1,63}(\.[\w-]{1,63}){0,6}\.?|[\da-fA-F:]+:[\da-fA-F:.]*", re.ASCII)
# Adapters of containers, virtual machines and VPNs, which a phone in the room cannot reach.
VIRTUAL = re.compile(
    r"docker|veth|^br-|virbr|vmnet|vbox|virtual|vmware|hyper-v|bridge|^u?tun|^tap|^wg|^zt|^ppp"
    r"|tailscale|wireguard|vpn|droid|lx[cd]|podman|cni",
    re.IGNORECASE,
)
# Wi-Fi and Ethernet, as Linux, macOS and Windows name them.
PHYSICAL = re.compile(r"^(wl|en|eth)|wi-?fi|wireless|ethernet", re.IGNORECASE)


class Link(NamedTuple):
    address: str
    port: int
    code: str

    @property
    def base_url(self) -> str:
        address = f"[{self.address}]" if ":" in self.address else self.address
        return f"http://{address}:{self.port}"

    def __str__(self) -> str:
        return (
            f"{self.base_url}/#{self.code}"  # A browser keeps what follows # out of its requests.
        )


def new_code() -> str:
    return "".join(secrets.choice(CODE_LETTERS) for _ in range(CODE_LENGTH))


def normalise_code(typed: str) -> str:
    """A code as people type it: in any case, in groups, or with what stands before it."""
    return re.sub(r"[\s-]", "", re.split("[#/]", typed.rstrip("/ "))[-1]).upper()


def check_address(address: str) -> str:
    if not HOST_NAME.fullmatch(address := address.strip().strip("[]")):
        raise InputError(f"{quoted(address)} is no address: give one such as 192.168.1.20")
    return address


def parse_link(typed: str) -> Link:
    """A link as it was copied or typed, with or without its http://."""
    text = typed.strip().strip("<>\"'.")
    example = f"write it as the host shows it, like http://192.168.1.20:{DEFAULT_PORT}/#KX7M4P"
    try:
        parts = urlsplit(text if "://" in text else f"http://{text}")
        code = unquote(parts.fragment or parts.path)
        link = Link(check_address(parts.hostname or ""), parts.port or DEFAULT_PORT, code)
    except ValueError:
        raise InputError(f"{quoted(text)} is not a link: {example}") from None
    if parts.scheme != "http":
        raise InputError(f"a table's link begins with http://, not {quoted(parts.scheme)}")
    if not re.fullmatch(r"[A-Z\d]{1,20}", code := normalise_code(link.code), re.ASCII):
        raise InputError(f"that link has no code after a #: {example}")
    return link._replace(code=code)


def local_addresses(ipv6: bool = False) -> list[str]:
    """This computer's addresses of one kind, the likeliest to be on the Wi-Fi first."""
    import ifaddr

    found = [
        (ip.ip if isinstance(ip.ip, str) else ip.ip[0], adapter.nice_name)
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        if isinstance(ip.ip, str) != ipv6
    ]
    found.sort(key=lambda pair: _unlikeliness(*pair))
    return [*dict(found)] or ["::1" if ipv6 else "127.0.0.1"]


def _unlikeliness(address: str, adapter: str) -> tuple[bool, ...]:
    ip = ipaddress.ip_address(address)
    return (
        ip.is_loopback,
        ip.is_link_local,
        bool(VIRTUAL.search(adapter)),
        not PHYSICAL.search(adapter),
        address.endswith(".1"),  # which a computer has on a network of its own making
        not ip.is_private,
        not address.startswith("192.168."),
    )
