import http.client
import socket
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing
from unittest.mock import Mock

import psutil
import pytest
from starlette.routing import WebSocketRoute
from websockets.exceptions import ConnectionClosed, InvalidStatus

from tests.harness.wine import wine_lacks
from tests.phone.calling import packet
from voice_game.app.household import household_for
from voice_game.app.page import page_services
from voice_game.page.state import PageState
from voice_game.phone import guard
from voice_game.phone.link import LARGEST_PACKET_BYTES
from voice_game.phone.listener import MOST_CONNECTIONS_EACH, HomeListener
from voice_game.phone.phone_app import phone_app


def test_every_route_checks_the_secret_the_host_and_the_origin(caller, monkeypatch):
    monkeypatch.setattr(guard, "GUESSES_AT_ONCE", 1_000)
    root, household = caller.pair(), household_for()
    with page_services(lambda: household) as services:
        routes = phone_app(services, PageState(None), None, caller.device, None).routes
    assert len(routes) > 40
    told = set()
    for route in routes:
        if not isinstance(route, WebSocketRoute):
            path = route.path_format.format_map(dict.fromkeys(route.param_convertors, 1))[1:]
            body = b"{}" if "POST" in route.methods else None
            stranger = caller.ask(f"/{'x' * 32}/{path}", body)
            elsewhere = caller.ask(root + path, body, host="other.example")
            other_site = caller.ask(root + path, body, origin="https://other.example")
            assert {stranger.status, elsewhere.status, other_site.status} == {403}, path
            told.add(stranger.body)
    assert told == {caller.ask("/").body}
    assert b"voice" not in told.pop()


def test_the_socket_checks_them_too(caller):
    root = caller.pair()
    path = f"phone/socket/{caller.join(root)}/0"
    address = ("127.0.0.1", int(caller.host.split(":")[1]))
    for wrong in (
        lambda: caller.socket(f"/{'x' * 32}/{path}"),
        lambda: caller.socket(caller.pair() + path),
        lambda: caller.socket(root + path, origin="https://other.example"),
        lambda: caller.socket(root + path, origin=f"http://{caller.host}"),
        lambda: caller.socket(root + path, origin=None),
    ):
        with pytest.raises(InvalidStatus, match="403"), wrong():
            pass
    with caller.socket(root + path) as right:
        assert right.recv(5)
    origin, caller.host = f"https://{caller.host}", "other.example"
    ours = {"sock": socket.create_connection(address), "server_hostname": "127.0.0.1"}
    with (
        pytest.raises(InvalidStatus, match="403"),
        caller.socket(root + path, origin=origin, **ours),
    ):
        pass


def test_a_code_is_not_spent_by_another_site_or_host(caller):
    code = caller.code()
    for headers in ({"host": "a.example"}, {"origin": "null"}, {"sec-fetch-dest": "image"}):
        assert caller.ask(code, **headers).status == 403
    assert caller.ask(code).status == 303


def test_guessing_is_slowed_and_a_paired_phone_is_not(caller):
    root = caller.pair()
    with ThreadPoolExecutor(24) as guessers:
        statuses = list(guessers.map(lambda n: caller.ask(f"/pair/{n}").status, range(24)))
    assert set(statuses) == {403, 429}
    assert caller.ask(root).status == 200


def test_a_paired_phone_has_a_rate_too(caller, monkeypatch):
    monkeypatch.setattr(guard, "REQUESTS_AT_ONCE", 3)
    monkeypatch.setattr(guard, "_REQUESTS_A_SECOND", 0)
    root = caller.pair()
    assert [caller.ask(root).status for _ in range(4)] == [200, 200, 200, 429]


def test_sound_that_is_too_large_too_fast_or_malformed_is_refused(caller):
    root = caller.pair()
    link = caller.join(root)
    blocks = f"{root}upload/phone/blocks/{link}"
    too_long = {"content-length": str(LARGEST_PACKET_BYTES + 1)}
    assert caller.ask(blocks, b"", **too_long).status == 413
    for bad in (b"", packet(0, [1])[:-1], packet(7, [1])):
        assert caller.ask(blocks, bad).status == 400
    assert caller.ask(f"{root}phone/join", {"tap": "", "rate": 1}).status == 400
    for flood in ([bytes(LARGEST_PACKET_BYTES + 1)], [packet(0, [1] * 390)] * 12):
        with (  # noqa: PT012 (either half of the socket may be the one to notice)
            caller.socket(f"{root}phone/socket/{link}/0") as sound,
            pytest.raises(ConnectionClosed),
        ):
            for each in flood:
                sound.send(each)
            for _ in range(4):
                sound.recv(5)


@wine_lacks("a list of each process's sockets")
def test_it_listens_on_its_one_address_and_only_over_tls(caller):
    root = caller.pair()
    sockets = psutil.Process().net_connections()
    assert {each.laddr.ip for each in sockets if each.status == "LISTEN"} == {"127.0.0.1"}
    with closing(http.client.HTTPConnection(caller.host, timeout=20)) as plain:
        plain.request("GET", root)
        with pytest.raises((ConnectionError, http.client.BadStatusLine)):
            plain.getresponse()


def test_a_flood_of_connections_is_cut_short():
    with HomeListener("127.0.0.1", 0) as listener, ExitStack() as held:
        for _ in range(MOST_CONNECTIONS_EACH + 2):
            held.enter_context(socket.create_connection(listener.getsockname()))
        taken = [held.enter_context(listener.accept()[0]) for _ in range(MOST_CONNECTIONS_EACH)]
        with pytest.raises(ConnectionAbortedError):
            listener.accept()
        taken[0].close()
        held.enter_context(listener.accept()[0])


def test_a_caller_from_outside_the_home_is_hung_up_on(monkeypatch):
    connection = Mock()
    monkeypatch.setattr(socket.socket, "accept", lambda _: (connection, ("203.0.113.5", 1)))
    with HomeListener("127.0.0.1", 0) as listener, pytest.raises(ConnectionAbortedError):
        listener.accept()
    connection.close.assert_called_once()
