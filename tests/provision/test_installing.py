"""Set-up against a pretend hub on this computer."""

import hashlib
import io
import itertools
import select
import socket
import socketserver
import threading
import zipfile
from dataclasses import replace
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from types import SimpleNamespace

import pytest
from huggingface_hub import close_session, constants, hf_hub_url

from voice_game.app.engines import Engines
from voice_game.app.household import household_for
from voice_game.app.rest_of_set_up import rest_of_set_up
from voice_game.errors import GameError
from voice_game.launched import LAUNCHER_VARIABLE, PERCENT_MARK
from voice_game.provision import fetching
from voice_game.provision.catalogue import Model, ModelFile, catalogue
from voice_game.provision.checksums import fingerprint, is_damaged
from voice_game.provision.installed import wanted_models
from voice_game.provision.installing import is_postponed, is_settled, provide, remove_downloads
from voice_game.provision.priority import ears_to_try, voices_to_try
from voice_game.provision.registry import recognisers


def zipped():
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as archive:
        archive.writestr("vosk-model-small/graph/HCLr.fst", "a graph")
    return data.getvalue()


FILES = {"ears.zip": zipped(), "voice.onnx": b"weights" * 999}


def model(name, engine, file):
    described = ModelFile(file, len(FILES[file]), hashlib.sha256(FILES[file]).hexdigest())
    return Model(name, engine, "family/models", "a" * 40, "none", (described,))


EARS, VOICE = model("vosk-en", "vosk", "ears.zip"), model("piper-en", "piper", "voice.onnx")


@pytest.fixture
def hub(monkeypatch):
    served, requests, faults = dict(FILES), [], {}

    class Handler(BaseHTTPRequestHandler):
        def do_HEAD(self):
            requests.append(self.path)
            *_, revision, name = self.path.split("/")
            self.data = served.get(name) if revision == "main" else None
            status = next(faults.get(name, iter(())), 200 if self.data else 404)
            self.data = self.data if status == 200 else None
            asked = self.data and self.headers["Range"]
            self.send_response(206 if asked else status)
            if asked:
                server.ranges.append(asked)
                start, size = int(asked.removeprefix("bytes=")[:-1]), len(self.data)
                self.send_header("Content-Range", f"bytes {start}-{size - 1}/{size}")
                self.data = self.data[start:]
            self.send_header("Content-Length", str(len(self.data or b"")))
            if self.data:
                self.send_header("ETag", hashlib.sha1(self.data).hexdigest())
                self.send_header("X-Repo-Commit", "b" * 40)
            self.end_headers()

        def do_GET(self):
            self.do_HEAD()
            self.wfile.write(self.data or b"")

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        address = f"http://127.0.0.1:{server.server_port}"
        template = constants.HUGGINGFACE_CO_URL_TEMPLATE.replace(constants.ENDPOINT, address)
        monkeypatch.setattr(constants, "HUGGINGFACE_CO_URL_TEMPLATE", template)
        monkeypatch.setattr(constants, "ENDPOINT", address)
        assert hf_hub_url("family/models", "ears.zip").startswith(address)
        monkeypatch.setenv("HF_ENDPOINT", address)  # For a worker.
        server.served, server.requests, server.faults = served, requests, faults
        server.ranges = []
        monkeypatch.setattr(
            "huggingface_hub.utils._http.time", SimpleNamespace(sleep=lambda _: None)
        )
        yield server
        server.shutdown()


def test_models_arrive_whole_and_a_second_run_asks_for_nothing(hub, tmp_path):
    provide([EARS, VOICE], tmp_path, print)
    assert (tmp_path / "vosk-en" / "graph" / "HCLr.fst").read_text() == "a graph"
    assert not (tmp_path / ".incoming").exists()
    hub.requests.clear()
    provide([EARS, VOICE], tmp_path, print)
    assert not hub.requests


def test_an_optional_model_that_cannot_be_had_is_mentioned_once_and_settled(hub, tmp_path):
    del hub.served["voice.onnx"]
    told = []
    provide([EARS, VOICE], tmp_path, told.append)
    assert "does not offer it" in told[-1]
    assert "system voice" in told[-1]
    assert is_settled(VOICE, tmp_path)


@pytest.mark.parametrize(("on_request", "flag"), [(False, ""), (True, " --model piper-en")])
def test_the_command_given_for_another_try_fetches_that_model(hub, tmp_path, on_request, flag):
    del hub.served["voice.onnx"]
    told = []
    provide([replace(VOICE, on_request=on_request)], tmp_path, told.append)
    assert f"`voice-game setup{flag}` tries again" in told[-1]


def test_a_download_that_fails_its_checksum_installs_nothing(hub, tmp_path):
    hub.served["ears.zip"] = FILES["ears.zip"][::-1]
    with pytest.raises(GameError, match=r"ears\.zip.*arrived damaged.*voice-game setup"):
        provide([EARS], tmp_path, print)
    assert not is_settled(EARS, tmp_path)


def test_with_no_connection_the_cause_is_named_and_nothing_is_given_up_on(hub, tmp_path):
    hub.shutdown()
    hub.server_close()
    with pytest.raises(GameError, match="could not be reached"):
        provide([EARS, VOICE], tmp_path, print)
    assert not is_settled(VOICE, tmp_path)


def test_a_damaged_model_is_found_and_replaced_but_only_by_a_good_one(hub, tmp_path):
    provide([EARS], tmp_path, print)
    graph = tmp_path / "vosk-en" / "graph" / "HCLr.fst"
    graph.write_text("a gr")
    assert is_damaged(tmp_path / "vosk-en")
    hub.served.clear()
    with pytest.raises(GameError):
        provide([EARS], tmp_path, print)
    assert graph.read_text() == "a gr"
    hub.served.update(FILES)
    provide([EARS], tmp_path, print)
    assert graph.read_text() == "a graph"


def test_a_download_is_kept_when_only_its_unpacking_fails(hub, tmp_path, monkeypatch):
    def refuse(*_):
        raise GameError("A library cannot be loaded.")

    with monkeypatch.context() as patch:
        patch.setattr(recognisers()["vosk"], "unpack", refuse)
        with pytest.raises(GameError, match="library"):
            provide([EARS], tmp_path, print)
    hub.requests.clear()
    provide([EARS], tmp_path, print)
    assert not is_damaged(tmp_path / "vosk-en")
    assert not hub.requests


def test_a_models_fingerprint_follows_its_content_and_not_its_name(hub, tmp_path):
    provide([VOICE], tmp_path, print)
    first, by_hand = fingerprint(tmp_path / "piper-en"), tmp_path / "by hand"
    by_hand.mkdir()
    (by_hand / "voice.onnx").write_bytes(FILES["voice.onnx"])
    assert fingerprint(by_hand) == first
    (tmp_path / "piper-en" / "voice.onnx").write_bytes(FILES["voice.onnx"][::-1])
    assert fingerprint(tmp_path / "piper-en") != first


def test_models_come_from_a_stick_under_any_name(hub, tmp_path):
    stick = tmp_path / "CLÉ USB" / "jeu"
    stick.mkdir(parents=True)
    (stick / "ears (1).zip").write_bytes(FILES["ears.zip"])
    told = []
    del hub.served["voice.onnx"]
    provide([EARS, VOICE], tmp_path / "models", told.append, stick.parent)
    assert not is_damaged(tmp_path / "models" / "vosk-en")
    assert "holds no intact voice.onnx" in told[-1]
    assert (stick / "ears (1).zip").exists()
    assert not [request for request in hub.requests if "ears" in request]
    hub.served.update(FILES)
    provide([EARS, VOICE], tmp_path / "models", told.append, stick.parent)
    assert not is_damaged(tmp_path / "models" / "piper-en"), "the rest comes from the hub"


def test_kokoros_large_file_is_not_fetched_where_its_voices_cannot_be_had(hub, tmp_path):
    hub.served |= {"model_quantized.onnx": b"large", "tokenizer.json": b"{}"}
    told = []
    provide([catalogue()["kokoro"], VOICE], tmp_path, told.append)
    assert not [request for request in hub.requests if "model_quantized" in request]
    (notice,) = [sentence for sentence in told if not sentence.startswith("Installing")]
    assert notice.endswith("The game will speak with the Piper voice.")
    assert not (tmp_path / ".incoming").exists()


@pytest.mark.parametrize("language", ["en", "fr"])
def test_a_familys_models_total_under_700_mb_and_350_more_for_captions(language):
    wanted = [each for each in catalogue().values() if each.serves(language)]
    captions = sum(each.size for each in wanted if each.fetched_for)
    assert captions < 350e6
    assert 500e6 < sum(each.size for each in wanted) - captions < 700e6


@pytest.mark.parametrize("status", [429, 500, 503])
def test_a_busy_hub_is_asked_again(hub, tmp_path, status):
    hub.faults["voice.onnx"] = iter([404, status, status])
    provide([VOICE], tmp_path, print)
    assert not is_damaged(tmp_path / "piper-en")


def test_a_later_start_fetches_what_a_busy_hub_withheld(hub, tmp_path, monkeypatch, capsys):
    monkeypatch.setenv("VOICE_GAME_MODELS", str(tmp_path))
    monkeypatch.setattr(Engines, "wanted_models", lambda _: [EARS, VOICE])
    monkeypatch.setattr(Engines, "_measure", lambda *_: None)
    start = household_for().engines.fetch_missing_models
    hub.faults["voice.onnx"] = itertools.repeat(503)
    start()
    assert "the hub is busy" in capsys.readouterr().err
    hub.requests.clear()
    start()
    assert (len(hub.requests), capsys.readouterr().err) == (1, ""), "one quick, quiet look"
    hub.faults.clear()
    start()
    assert not is_damaged(tmp_path / "piper-en")
    hub.requests.clear()
    start()
    assert not hub.requests


@pytest.mark.parametrize("scheme", ["socks5", "socks5h", "socks"])
def test_a_socks_proxy_is_used_and_is_named_when_it_is_away(hub, tmp_path, monkeypatch, scheme):
    relayed = []

    class ToTheHub(socketserver.BaseRequestHandler):
        def handle(self):
            for reply in (b"\5\0", b"\5\0\0\1" + bytes(6)):
                relayed.append(self.request.recv(99))
                self.request.sendall(reply)
            with socket.create_connection(hub.server_address) as onward:
                other = {onward: self.request, self.request: onward}
                while data := (ready := select.select(other, [], [])[0][0]).recv(65_536):
                    other[ready].sendall(data)

    with socketserver.ThreadingTCPServer(("127.0.0.1", 0), ToTheHub) as proxy:
        proxy.daemon_threads = True
        threading.Thread(target=proxy.serve_forever, args=(0.01,), daemon=True).start()
        for name in ("no_proxy", "http_proxy", "https_proxy"):
            monkeypatch.setenv(name, "")
        monkeypatch.setenv("all_proxy", f"{scheme}://127.0.0.1:{proxy.server_address[1]}")
        close_session()
        provide([VOICE], tmp_path, print)
        proxy.shutdown()
    try:
        assert (bool(relayed), is_damaged(tmp_path / "piper-en")) == (True, False)
        with pytest.raises(GameError, match="through the proxy"):
            provide([EARS], tmp_path, print)
    finally:
        close_session()


@pytest.mark.parametrize("launched", [True, False])
def test_only_the_launcher_is_told_how_far_a_download_has_come(
    hub, tmp_path, monkeypatch, capsys, launched
):
    monkeypatch.setattr(constants, "DOWNLOAD_CHUNK_SIZE", len(FILES["voice.onnx"]) // 3)
    if launched:
        monkeypatch.setenv(LAUNCHER_VARIABLE, "origin")
    provide([VOICE], tmp_path, print)
    lines = capsys.readouterr().err.splitlines()
    assert lines == [f"{PERCENT_MARK}{percent}" for percent in (33, 66, 100) if launched]


def test_a_file_that_has_changed_on_the_hub_is_not_fetched_at_every_start(hub, tmp_path):
    hub.served["voice.onnx"] = b"other weights"
    provide([EARS, VOICE], tmp_path, print)
    assert is_settled(VOICE, tmp_path)


@pytest.mark.parametrize("spoilt", [False, True])
def test_an_interrupted_file_carries_on_from_where_it_was(hub, tmp_path, monkeypatch, spoilt):
    def interrupt(received, _):
        if received > 3_000:
            raise KeyboardInterrupt

    monkeypatch.setattr(constants, "DOWNLOAD_CHUNK_SIZE", 1_000)
    with monkeypatch.context() as patch:
        patch.setattr(fetching, "report_progress", interrupt)
        with pytest.raises(KeyboardInterrupt):
            provide([VOICE], tmp_path, print)
    if spoilt:
        next(tmp_path.rglob(VOICE.files[0].sha256)).write_bytes(bytes(3_000))
    provide([VOICE], tmp_path, print)
    assert hub.ranges == ["bytes=3000-"]
    assert (tmp_path / "piper-en" / "voice.onnx").read_bytes() == FILES["voice.onnx"]


@pytest.mark.parametrize("language", ["en", "fr"])
def test_a_first_game_waits_for_at_most_half_of_the_download(language):
    wanted = wanted_models(language, "both", "natural")
    first = ears_to_try(wanted)[0], voices_to_try(wanted)[0]
    assert [each.name for each in first] == ["whisper-tiny", "kokoro"]
    assert sum(each.size for each in first) <= sum(each.size for each in wanted) / 2


@pytest.fixture
def first_evening(hub, tmp_path, monkeypatch):
    monkeypatch.setenv("VOICE_GAME_MODELS", str(tmp_path))
    wanted = [EARS, replace(EARS, name="vosk-later"), VOICE]
    monkeypatch.setattr(Engines, "wanted_models", lambda _: wanted)
    return wanted


def test_a_first_game_begins_with_ears_and_a_voice_and_the_rest_arrives(first_evening, tmp_path):
    household = household_for()
    household.engines.fetch_first_models()
    assert [is_postponed(each, tmp_path) for each in first_evening] == [False, True, False]
    with rest_of_set_up(household) as wait:
        wait()
    assert not any(is_damaged(tmp_path / each.name) for each in first_evening)


def test_a_first_game_takes_the_next_ears_and_voice_if_it_must(first_evening, hub, tmp_path):
    first_evening.insert(2, replace(VOICE, name="piper-first"))
    hub.faults |= {"ears.zip": iter([404, 404]), "voice.onnx": iter([404, 404])}
    household_for().engines.fetch_first_models()
    assert [each.name for each in household_for().engines.present_models()] == [
        "vosk-later",
        "piper-en",
    ]


def test_a_first_game_with_no_ears_at_all_is_set_up_again(first_evening, hub, tmp_path):
    hub.served.clear()
    with pytest.raises(GameError, match="does not offer"):
        household_for().engines.fetch_first_models()
    hub.served.update(FILES)
    household_for().engines.fetch_first_models()
    assert not is_damaged(tmp_path / "vosk-en")


def test_removing_downloads_leaves_a_model_that_a_family_put_there(hub, tmp_path):
    provide([EARS, VOICE], tmp_path, print)
    (tmp_path / "vosk-de").mkdir()
    remove_downloads(tmp_path)
    assert [path.name for path in tmp_path.iterdir()] == ["vosk-de"]
