import io
import json
import os
import socket
import zipfile
from datetime import timedelta

import pytest
from cryptography import x509

from tests.page.browsing import shelve
from tests.phone.calling import served
from voice_game.cli.main import main
from voice_game.errors import GameError
from voice_game.events import Notice, PairingOffered, PhonePaired
from voice_game.messages import Message
from voice_game.phone.certificate import certificate_for
from voice_game.phone.paired import PairedPhones
from voice_game.phone.pairing import CODE_SECONDS, Pairing


def test_a_code_works_once_and_each_phone_gets_its_own_secret(caller):
    code = caller.code()
    first = caller.pair()
    assert caller.events == [PairingOffered(f"https://{caller.host}{code}"), PhonePaired()]
    assert caller.ask(code).status == 403
    assert (second := caller.pair()) != first
    assert [caller.ask(root).status for root in (first, second)] == [200, 200]


def test_a_code_runs_out(home):
    clock = [0.0]
    pairing = Pairing(PairedPhones(home), "127.0.0.1:1", lambda _: None, lambda: clock[0])
    assert pairing.redeem("", "") is None
    pairing.offer()
    code = pairing.url.rpartition("/")[2]
    clock[0] = CODE_SECONDS
    assert (pairing.redeem(code, ""), pairing.url, pairing.has_expired) == (None, "", True)
    pairing.offer()
    assert pairing.redeem(code, "") is None
    assert pairing.redeem(pairing.url.rpartition("/")[2], "")


def test_a_bookmark_works_the_next_night_and_a_new_address_is_announced(home):
    with served() as tonight:
        bookmark, certificate = tonight.pair(), (home / "phone" / "127.0.0.1.pem").read_bytes()
    with served("127.0.0.1") as tomorrow:
        assert (tomorrow.host, tomorrow.ask(bookmark).status) == (tonight.host, 200)
        assert (home / "phone" / "127.0.0.1.pem").read_bytes() == certificate
        assert [type(event) for event in tomorrow.events] == [PairingOffered]
    port = int(tonight.host.split(":")[1])
    with socket.create_server(("127.0.0.1", port)), served("127.0.0.1", "fr") as later:
        notice, offer = later.events
        assert notice == Notice(Message("phone.moved"))
        assert later.host in offer.url


def test_a_second_server_is_refused_and_leaves_the_first_alone(caller):
    with pytest.raises(GameError, match="already open"), served():
        pass
    assert caller.ask(caller.pair()).status == 200


def test_phones_are_listed_and_a_forgotten_one_is_cut_off_at_once(caller, capsys):
    kept, lost = caller.pair(), caller.pair()
    link, following = caller.join(lost), caller.connection()
    following.request("GET", f"{lost}state")
    states = following.getresponse()
    states.read1()
    assert main(["phones", "--forget", "3"]) == 1
    assert main(["phones", "--forget", "2"]) == 0
    assert capsys.readouterr().out.count("iPhone, paired on") == 1
    caller.service.read(Notice("Maya"))
    assert states.fp.read().strip() == b""
    following.close()
    assert caller.ask(f"{lost}phone/orders/{link}/0").status == 403
    assert isinstance(caller.join(kept), str)


def test_no_secret_is_stored_logged_or_backed_up(caller, home, tmp_path):
    shelve(home)
    secret = caller.pair().strip("/").encode()
    assert main(["export", "all", "--out", str(tmp_path / "backup.zip")]) == 0
    files = [path for path in home.rglob("*") if path.is_file()]
    assert not [path for path in files if secret in path.read_bytes()]
    if os.name == "posix":
        assert not [path for path in (home / "phone").iterdir() if path.stat().st_mode & 0o077]
    names = zipfile.ZipFile(io.BytesIO((tmp_path / "backup.zip").read_bytes())).namelist()
    assert names
    assert not [name for name in names if "phone" in name or name.endswith(".pem")]


def test_damaged_files_cost_only_a_new_pairing(home):
    (home / "phone").mkdir(parents=True)
    for name in ("paired.json", "127.0.0.1.pem"):
        (home / "phone" / name).write_text("{")
    with served() as caller:
        assert caller.ask(caller.pair()).status == 200


def test_the_certificate_is_one_that_an_iphone_takes(tmp_path):
    made = x509.load_pem_x509_certificate(certificate_for("10.0.0.7", tmp_path).read_bytes())
    names, uses, limits = (extension.value for extension in made.extensions)
    assert [str(name.value) for name in names] == ["10.0.0.7"]
    assert list(uses) == [x509.ExtendedKeyUsageOID.SERVER_AUTH]
    assert not limits.ca
    assert made.not_valid_after_utc - made.not_valid_before_utc <= timedelta(days=825)


def test_with_no_game_a_phone_gets_the_shelf_and_can_close_it(home):
    shelve(home)
    with served(game=False) as caller:
        root = caller.pair()
        assert not json.loads(caller.ask(f"{root}phone/status").body)["game"]
        assert b"The castle story" in caller.ask(f"{root}covers/0").body
        assert caller.ask(f"{root}phone/join", {}).status in (404, 405)
        caller.ask(f"{root}phone/stop", b"")
        assert caller.service.wait() is False
