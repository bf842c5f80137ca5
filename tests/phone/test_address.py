import socket
from types import SimpleNamespace

import psutil
import pytest

from voice_game.errors import GameError
from voice_game.phone.address import chosen_address


@pytest.fixture
def interfaces(monkeypatch):
    def have(down=(), **addresses):
        entries = {
            name: [SimpleNamespace(family=socket.AF_INET, address=address)]
            for name, address in addresses.items()
        }
        status = {name: SimpleNamespace(isup=name not in down) for name in addresses}
        monkeypatch.setattr(psutil, "net_if_addrs", lambda: entries)
        monkeypatch.setattr(psutil, "net_if_stats", lambda: status)

    return have


def test_the_home_network_is_found_among_the_others(interfaces):
    interfaces(
        lo="127.0.0.1", virbr0="192.168.122.1", tun0="10.8.0.2", eth0="192.168.0.9",
        eth1="203.0.113.5", wlan0="10.0.0.7", down=["eth0"],
    )  # fmt: skip
    assert chosen_address("") == ("10.0.0.7", None)


def test_with_only_a_public_address_nothing_is_chosen(interfaces):
    interfaces(lo="127.0.0.1", eth0="203.0.113.5", docker0="172.17.0.1")
    with pytest.raises(GameError, match="not on a home network"):
        chosen_address("")


@pytest.mark.parametrize("given", ["0.0.0.0", "203.0.113.5", "172.32.0.1", "100.64.0.1:80"])
def test_only_a_private_address_is_taken(given):
    with pytest.raises(GameError, match="not an address on a home network"):
        chosen_address(given)


@pytest.mark.parametrize("given", ["dodo", "::", "192.168.1", "10.0.0.1:70000", "{address}"])
def test_what_is_no_address_is_named(given):
    with pytest.raises(GameError, match="put --phone last") as refusal:
        chosen_address(given)
    assert given in str(refusal.value)


def test_a_port_may_be_given():
    assert chosen_address("localhost:9000") == ("127.0.0.1", 9000)
