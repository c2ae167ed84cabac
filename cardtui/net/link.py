"""The link that guests open to join a host: making and parsing links, and choosing the address."""

import ipaddress
import re
import secrets
from typing import NamedTuple
from urllib.parse import unquote, urlsplit

from cardtui.core.errors import InputError
from cardtui.core.text import quoted

DEFAULT_PORT = 7352
# The characters used in join codes. Characters that look alike, such as O and 0, are left out.
CODE_ALPHABET = "ACDEFHJKMNPRTWXY3479"
CODE_LENGTH = 6
# Matches a host name, an IPv4 address or an IPv6 address.
ADDRESS_PATTERN = re.compile(
    r"[\w-]{1,63}(\.[\w-]{1,63}){0,6}\.?|[\da-fA-F:]+:[\da-fA-F:.]*", re.ASCII
)
# Matches the network adapters of containers, virtual machines and VPNs, whose addresses a phone in
# the same room cannot reach.
VIRTUAL_ADAPTER_PATTERN = re.compile(
    r"docker|veth|^br-|virbr|vmnet|vbox|virtual|vmware|hyper-v|bridge|^u?tun|^tap|^wg|^zt|^ppp"
    r"|tailscale|wireguard|vpn|droid|lx[cd]|podman|cni",
    re.IGNORECASE,
)
# Matches the names that Linux, macOS and Windows give to Wi-Fi and Ethernet adapters.
PHYSICAL_ADAPTER_PATTERN = re.compile(r"^(wl|en|eth)|wi-?fi|wireless|ethernet", re.IGNORECASE)


class Link(NamedTuple):
    """What a guest needs to join a session: the host's address and port, and the join code."""

    address: str
    port: int
    code: str

    @property
    def base_url(self) -> str:
        """The host's URL without the join code, such as "http://192.168.1.20:7352"."""
        is_ipv6 = ":" in self.address
        address = f"[{self.address}]" if is_ipv6 else self.address
        return f"http://{address}:{self.port}"

    def __str__(self) -> str:
        # The join code goes after a "#", because a browser leaves that part out of its requests.
        return f"{self.base_url}/#{self.code}"


def new_code() -> str:
    """Return a random join code."""
    return "".join(secrets.choice(CODE_ALPHABET) for _ in range(CODE_LENGTH))


def normalise_code(text: str) -> str:
    """Return a typed join code in upper case, without spaces, hyphens or the rest of a link."""
    last_part = re.split("[#/]", text.rstrip("/ "))[-1]
    return re.sub(r"[\s-]", "", last_part).upper()


def check_address(address: str) -> str:
    """Return a host name or IP address without spaces or brackets round it, or raise InputError."""
    address = address.strip().strip("[]")
    if not ADDRESS_PATTERN.fullmatch(address):
        raise InputError(f"{quoted(address)} is no address: give one such as 192.168.1.20")
    return address


def parse_link(text: str) -> Link:
    """Parse a link that a user has pasted or typed, with or without "http://".

    Raise `InputError` if the text is not a link or has no join code.
    """
    text = text.strip().strip("<>\"'.")
    advice = f"write it as the host shows it, like http://192.168.1.20:{DEFAULT_PORT}/#KX7M4P"
    try:
        url = urlsplit(text if "://" in text else f"http://{text}")
        address = check_address(url.hostname or "")
        port = url.port or DEFAULT_PORT
    except ValueError:
        raise InputError(f"{quoted(text)} is not a link: {advice}") from None

    if url.scheme != "http":
        raise InputError(f"a table's link begins with http://, not {quoted(url.scheme)}")

    code = normalise_code(unquote(url.fragment or url.path))
    if not re.fullmatch(r"[A-Z\d]{1,20}", code, re.ASCII):
        raise InputError(f"that link has no code after a #: {advice}")
    return Link(address, port, code)


class AdapterAddress(NamedTuple):
    """One IP address of one of this computer's network adapters."""

    address: str
    prefix_length: int  # How many of the address's leading bits name its subnet.
    adapter_name: str


def adapter_addresses() -> list[AdapterAddress]:
    """Return every IPv4 and IPv6 address that this computer's network adapters have now."""
    import ifaddr

    addresses = []
    for adapter in ifaddr.get_adapters():
        for ip in adapter.ips:
            # ifaddr gives an IPv4 address as a string, and an IPv6 address as a tuple.
            address = ip.ip if isinstance(ip.ip, str) else ip.ip[0]
            addresses.append(AdapterAddress(address, ip.network_prefix, adapter.nice_name))
    return addresses


def local_addresses(ipv6: bool = False) -> list[str]:
    """Return this computer's IPv4 (or IPv6) addresses, the likeliest to be on the Wi-Fi first."""
    wanted_version = 6 if ipv6 else 4
    entries = [
        entry
        for entry in adapter_addresses()
        if ipaddress.ip_address(entry.address).version == wanted_version
    ]
    if not entries:
        return ["::1" if ipv6 else "127.0.0.1"]

    entries.sort(key=lambda entry: _address_sort_key(entry.address, entry.adapter_name))
    return list(dict.fromkeys(entry.address for entry in entries))


def _address_sort_key(address: str, adapter_name: str) -> tuple[bool, ...]:
    """Return a sort key that is lowest for the address that guests are likeliest to reach.

    Each item of the key is a sign that guests cannot reach the address, the strongest sign first.
    """
    ip = ipaddress.ip_address(address)
    return (
        ip.is_loopback,
        ip.is_link_local,
        bool(VIRTUAL_ADAPTER_PATTERN.search(adapter_name)),
        not PHYSICAL_ADAPTER_PATTERN.search(adapter_name),
        # An address ending in ".1" usually belongs to a network that this computer created itself,
        # such as one for virtual machines, which guests are unlikely to be on.
        address.endswith(".1"),
        not ip.is_private,
        not address.startswith("192.168."),
    )
