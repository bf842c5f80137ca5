"""The refusals, each tried on a server that the test itself starts on loopback."""

import http.client
import io
import json
import socket
import time
from contextlib import closing
from urllib.parse import urlsplit

import psutil
import pytest
import soundfile

from tests.harness.wine import wine_lacks
from tests.page.browsing import shelve, staged
from tests.stories.making import contents
from voice_game.cli.main import main
from voice_game.events import EveningEnded, ViewShown
from voice_game.family.settings import change_setting
from voice_game.page.guard import LARGEST_BODY_BYTES, LARGEST_UPLOAD_BYTES


@pytest.fixture
def table(home):
    with staged() as table:
        table.story = shelve(home)
        table.address = urlsplit(table.url)
        table.ask("choice", ["yes", "no"])
        yield table


def send(table, path, body=None, root=None, **headers):
    address = table.address
    headers = {"Origin": f"http://{address.netloc}"} | headers
    headers = {name.replace("_", "-"): value for name, value in headers.items() if value}
    data = json.dumps(body) if isinstance(body, dict) else body
    with closing(http.client.HTTPConnection(address.hostname, address.port, timeout=30)) as link:
        link.request(
            "GET" if body is None else "POST", (root or address.path) + path, data, headers
        )
        response = link.getresponse()
        response.body = response.read()
        return response


def everything(table):
    story = table.story
    pages = ("", "shelf", "static/table.js", "words", "picture/bear", "covers/1", "settings", "own")
    return {
        **dict.fromkeys((*pages, f"story/{story}")),
        "export/1": {"stories": story, "kind": "zip"},
        "export/1/progress": None,
        "answer": {"kind": "option", "value": "yes", "question": table.question},
        "mute": {"muted": True},
        "title": {"story": story, "title": "Mine"},
        "caption": {"story": story, "index": 0, "caption": "Mine"},
        "setting": {"key": "volume", "value": "0"},
        "keep-draft": {"kind": "tile", "texts": {"name-en": "Mine"}},
        "upload/draft/message/recorded/0": b"sound",
        "notices": None,
        "remove-own": {"id": "dog"},
        "add-child": {"child": "Sam"},
        "delete": {"story": story, "index": None},
    }


def test_a_stranger_can_neither_listen_nor_answer_nor_delete_and_the_page_can(table, home):
    before, port, root = contents(home), table.address.port, table.address.path
    strangers = [
        {"root": "/"},
        {"root": f"{root[:-2]}/"},
        {"root": f"{root[:-1]}x/"},
        {"root": "/%C3%A9%FF/"},
        {"Host": f"elsewhere.example:{port}"},
        {"Origin": "https://elsewhere.example"},
        {"Origin": f"http://127.0.0.1:{port + 1}"},
        {"Origin": "null"},
        {"Origin": None, "Sec_Fetch_Site": "cross-site", "Sec_Fetch_Dest": "audio"},
        {"Origin": None, "Sec_Fetch_Site": "same-site", "Sec_Fetch_Dest": "iframe"},
    ]
    requests = everything(table)
    private = {"state": None, f"story/{table.story}/sound/1": None}
    for path, body in (requests | private).items():
        for stranger in [*strangers, *([{"Origin": None}] if body else [])]:
            refusal = send(table, path, body, **stranger)
            assert refusal.status == 403, (path, stranger)
            assert root.encode() not in refusal.body
    assert contents(home) == before
    assert (table.inputs.take(table.question), table.inputs.muted) == (None, False)

    for path, body in requests.items():
        assert send(table, path, body).status == (204 if body else 200), path
    assert (table.inputs.take(table.question).value, table.inputs.muted) == ("yes", True)
    assert not (home / "stories" / table.story).exists()


@wine_lacks("a list of each process's sockets")
def test_it_listens_on_loopback_only(table):
    links = psutil.Process().net_connections()
    assert {link.laddr.ip for link in links if link.laddr.port == table.address.port} == {
        "127.0.0.1"
    }


def test_it_has_a_new_secret_each_time(table):
    with staged() as other:
        assert urlsplit(other.url).path != table.address.path
    assert len(table.address.path) > 32


def test_oversized_and_malformed_requests_are_refused(table, home):
    before = contents(home)
    assert send(table, "title", b"", Content_Length=str(LARGEST_BODY_BYTES + 1)).status == 413
    too_long = str(LARGEST_UPLOAD_BYTES + 1)
    assert send(table, "upload/draft/tile/sound", b"", Content_Length=too_long).status == 413
    assert send(table, "add-draft", {"kind": "message", "texts": {"sender": "Tom"}}).status == 400
    assert send(table, "title", b"", Transfer_Encoding="chunked").status == 411
    assert send(table, "picture/" + "a" * 3000).status == 414
    for body in (b"{", b'{"story": "\xff"}', b"[" * 20_000, {"story": table.story}):
        assert send(table, "delete", body).status == 400
    assert send(table, "title", {"story": table.story, "title": "a" * 201}).status == 400
    assert send(table, "delete", {"story": "../stories", "index": None}).status == 404
    assert send(table, "answer", {"kind": "end", "question": table.question}).status == 400
    assert send(table, "static/../guard.py").status == 404
    assert send(table, "export/1", {"stories": table.story, "kind": "exe"}).status == 400
    assert send(table, "picture/../../errors.py").body == send(table, "picture/story-tile").body
    assert contents(home) == before


def test_an_answer_to_an_earlier_question_is_dropped(table):
    stale = table.question
    table.ask("choice", ["yes", "no"])
    assert send(table, "answer", {"kind": "key", "question": stale}).status == 204
    assert table.inputs.take(stale) is None


def test_voices_are_not_cached_and_wait_until_the_game_is_muted(table):
    path = f"story/{table.story}/sound/1"
    for sound in (path, "name-sound/0", "own/dog/sound"):
        assert send(table, sound).status == 409
    table.inputs.mute(True)
    voice = send(table, path)
    assert voice.body.startswith(b"RIFF")
    send(table, "export/1", {"stories": table.story, "kind": "zip"})
    while not json.loads(send(table, "export/1/progress").body)["ready"]:
        time.sleep(0.02)
    backup = send(table, "export/1/file")
    assert backup.body.startswith(b"PK")
    for response in (voice, send(table, ""), backup):
        assert response.getheader("cache-control") == "no-store"
        assert response.getheader("referrer-policy") == "no-referrer"
        assert response.getheader("content-security-policy").startswith("default-src 'none'")
        assert response.getheader("set-cookie") is None


@pytest.mark.full
def test_the_player_follows_the_volume_and_the_speed_as_they_change(table, home):
    def title():
        sound = io.BytesIO(send(table, f"story/{table.story}/sound/0").body)
        return soundfile.read(sound)[0]

    table.inputs.mute(True)
    for key, value in (("voice", "system"), ("music", "no")):
        change_setting(home, key, value)
    loud = title()
    change_setting(home, "volume", "25%")
    assert abs(title()).max() == pytest.approx(abs(loud).max() / 4, rel=0.05)
    change_setting(home, "speed", "0.5")
    assert len(title()) > 1.15 * len(loud)


def test_a_stuck_page_holds_up_neither_the_game_nor_another_page(table):
    address = table.address
    with socket.create_connection((address.hostname, address.port)) as stuck:
        stuck.sendall(
            f"GET {address.path}state HTTP/1.1\r\nHost: {address.netloc}\r\n\r\n".encode()
        )
        assert stuck.recv(12) == b"HTTP/1.1 200"
        # Far more than the sockets can hold, so a `read` that waited would never return.
        with closing(http.client.HTTPConnection(address.netloc, timeout=30)) as link:
            link.request("GET", f"{address.path}state")
            states = (line for line in link.getresponse() if line.startswith(b"data:"))
            for number in range(20):
                table.emit(
                    ViewShown({"game": "menu", "number": number, "padding": "z" * 2_000_000})
                )
                while json.loads(next(states)[5:])["view"].get("number") != number:
                    pass
            table.emit(EveningEnded("finished"))
            assert json.loads(next(states)[5:])["ended"]


def test_an_export_that_was_prepared_goes_when_a_sentence_is_deleted(table, home):
    send(table, "export/1", {"stories": table.story, "kind": "zip"})
    while not json.loads(send(table, "export/1/progress").body)["ready"]:
        time.sleep(0.01)
    assert list(home.glob(".voice-game-*/*.zip"))
    assert main(["delete", "last", "--sentence", "1", "--yes"]) == 0
    assert not list(home.glob(".voice-game-*/*.zip"))
    assert b"deleted meanwhile" in send(table, "export/1/file").body
