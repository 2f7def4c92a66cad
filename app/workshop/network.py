"""Where other devices can find this computer, according to the operating system."""

from ipaddress import IPv4Address

import ifaddr

_VIRTUAL = (
    "docker",
    "br-",
    "veth",
    "virbr",
    "vmnet",
    "vbox",
    "utun",
    "tun",
    "tap",
    "wg",
    "hyper-v",
)


def local_addresses() -> list[str]:
    """This computer's IPv4 addresses on its networks, the likeliest first."""
    found = [
        (adapter.nice_name.lower().startswith(_VIRTUAL), IPv4Address(each.ip))
        for adapter in ifaddr.get_adapters()
        for each in adapter.ips
        if isinstance(each.ip, str)
    ]
    return [
        str(address)
        for _, address in sorted(found, key=lambda pair: (pair[0], not pair[1].is_private))
        if not (address.is_loopback or address.is_link_local)
    ]
