"""Which of this computer's addresses a phone is served on. It is never a public one."""

import re
import socket
from ipaddress import IPv4Address, IPv4Network

import psutil

from voice_game.errors import GameError
from voice_game.messages import Message

# The likeliest to be a home's comes first.
_HOME_NETWORKS = tuple(map(IPv4Network, ("192.168.0.0/16", "10.0.0.0/8", "172.16.0.0/12")))
# Containers, virtual machines and tunnels have private addresses too, but no phone is on them.
_VIRTUAL = re.compile(
    r"^(docker|br-|veth|virbr|lx[cd]|podman|cni|bridge|u?tun|tap|wg|ppp|zt)"
    r"|vmnet|vbox|virtual|vpn|wireguard|tailscale",
    re.IGNORECASE,
)
_ADDRESS_AND_PORT = re.compile(r"([\d.]+)(?::(\d{1,5}))?", re.ASCII)
_LAST_PORT = 65_535


def is_private(address: IPv4Address) -> bool:
    return address.is_loopback or any(address in network for network in _HOME_NETWORKS)


def chosen_address(given: str) -> tuple[str, int | None]:
    """`given` is ADDRESS or ADDRESS:PORT, or is empty for the home network's address."""
    if not given:
        if not (found := _home_addresses()):
            raise GameError(Message("phone.no_network"))
        return str(found[0]), None
    parts = _ADDRESS_AND_PORT.fullmatch(given.replace("localhost", "127.0.0.1"))
    try:
        address = IPv4Address(parts[1] if parts else "")
    except ValueError:
        raise GameError(Message("phone.not_an_address", address=given)) from None
    port = int(parts[2]) if parts and parts[2] else None
    if port and port > _LAST_PORT:
        raise GameError(Message("phone.not_an_address", address=given))
    if not is_private(address):
        raise GameError(Message("phone.not_private", address=address))
    return str(address), port


def _home_addresses() -> list[IPv4Address]:
    working = {name for name, status in psutil.net_if_stats().items() if status.isup}
    own = [
        IPv4Address(entry.address)
        for name, entries in psutil.net_if_addrs().items()
        if name in working and not _VIRTUAL.search(name)
        for entry in entries
        if entry.family == socket.AF_INET
    ]
    return [address for network in _HOME_NETWORKS for address in own if address in network]
