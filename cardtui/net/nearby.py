"""Decides whether a device is near enough to connect to a host that was given no `--bind`."""

from ipaddress import IPv4Network, IPv6Address, IPv6Network, ip_address, ip_network

from cardtui.net.link import adapter_addresses

# These are listed because `ipaddress`'s own `is_private` also accepts some addresses that can be
# reached from the internet, such as those of Teredo tunnels.
LOCAL_NETWORKS = (
    # This computer.
    ip_network("127.0.0.0/8"),
    ip_network("::1/128"),
    # Private addresses.
    ip_network("10.0.0.0/8"),
    ip_network("172.16.0.0/12"),
    ip_network("192.168.0.0/16"),
    ip_network("fc00::/7"),
    # Link-local addresses.
    ip_network("169.254.0.0/16"),
    ip_network("fe80::/10"),
)
# An adapter that reports a shorter prefix than this is ignored. No real subnet is so large, and a
# prefix of 0 would take in the whole internet.
MIN_PREFIX_LENGTH = 8


def is_nearby(address_text: str) -> bool:
    """Return whether an IP address is local, private, or on a subnet that this computer is on."""
    address = ip_address(address_text)
    if isinstance(address, IPv6Address) and address.ipv4_mapped:
        address = address.ipv4_mapped

    if any(address in network for network in LOCAL_NETWORKS):
        return True
    return any(address in subnet for subnet in _attached_subnets())


def _attached_subnets() -> list[IPv4Network | IPv6Network]:
    """Return the subnets of this computer's adapters. They change if it joins another network."""
    return [
        ip_network((entry.address, entry.prefix_length), strict=False)
        for entry in adapter_addresses()
        if entry.prefix_length >= MIN_PREFIX_LENGTH
    ]
