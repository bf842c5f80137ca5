"""The real desktop entry, started by GLib as a desktop would, with the real game behind it."""

import http.client
import json
import os
import re
import shutil
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from urllib.parse import urlsplit

import numpy as np
import psutil
import pytest
from playwright.sync_api import expect

from tests.harness import voices
from tests.harness.paper import LANGUAGES
from tests.harness.room import RATE, Room
from tests.harness.running import needs_room
from tests.page.browsing import axe_findings, pass_gate, shelve
from tests.page.test_opening import knock
from voice_game.family.settings import change_setting, load_settings
from voice_game.launcher import installing, supervisor

pytestmark = [pytest.mark.full, pytest.mark.skipif(not shutil.which("gio"), reason="needs GLib")]
WORDS = LANGUAGES["en"].section("launcher")


def until(condition):
    for _ in range(600):
        if found := condition():
            return found
        time.sleep(0.1)
    raise AssertionError("It never happened.")


class Desktop:
    """Its browser only notes what it was asked to open."""

    def __init__(self, folder):
        self.entry, self._opened = installing.install(LANGUAGES["en"]), folder / "opened"
        self._opened.touch()
        self.browser = folder / "browser"
        self.browser.write_text(f'#!/bin/sh\necho "$1" >> "{self._opened}"\n')
        self.browser.chmod(0o700)

    def open_icon(self):
        count = len(self.pages())
        nowhere = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.DEVNULL)
        subprocess.run(["gio", "launch", self.entry], check=True, **nowhere)
        return until(lambda: self.pages()[count:])[0]

    def pages(self):
        return self._opened.read_text().split()

    def processes(self, word=""):
        """Those that this icon started."""
        found = psutil.process_iter(["environ", "cmdline"])
        ours = (p for p in found if (p.info["environ"] or {}).get("BROWSER") == str(self.browser))
        return [p for p in ours if word in " ".join(p.info["cmdline"] or ())]


@pytest.fixture
def desktop(tmp_path, monkeypatch, whisper_models, browser):
    desktop = Desktop(tmp_path)
    monkeypatch.setenv("BROWSER", str(desktop.browser))
    monkeypatch.setenv(
        "ALSA_CONFIG_PATH", str(Path(__file__).parents[1] / "harness/no-devices.conf")
    )
    expect.set_options(timeout=60_000)
    yield desktop
    for process in desktop.processes():
        process.kill()


def address_behind(door):
    return knock(door)[1]


def test_an_evening_with_no_terminal(desktop, browser, home):
    shelve(home)
    tab = browser.new_page()
    tab.goto(door := desktop.open_icon())
    game, press = tab.frame_locator("iframe"), lambda word: tab.locator(f"#{word}").click()
    expect(game.locator("#answers button").first).to_be_visible()
    assert tab.evaluate("document.activeElement.tagName") == "IFRAME"
    (first,) = desktop.processes("--table")

    assert address_behind(desktop.open_icon()) == address_behind(door)
    until(lambda: len(desktop.processes("start.py")) == 1)
    assert desktop.processes("--table") == [first]

    press("stop")
    expect(tab.locator("#status")).to_have_text(WORDS["after_play"])
    assert not first.is_running()
    expect(tab.locator("#lines")).to_contain_text(f"“{WORDS['check']}” gives the cure")
    assert not re.search("Enter|voice-game", tab.locator("#lines").inner_text())
    icons_page = tab.url
    tab.evaluate("setTimeout(() => history.back(), 100)")
    tab.wait_for_timeout(1000)
    # Chromium goes to where the tab began. Firefox has no such page, and stays.
    (shown,) = (frame.url for frame in tab.frames)
    assert shown in ("about:blank", icons_page)
    if shown != icons_page:
        tab.go_forward()

    press("check")
    expect(tab.locator("#status")).to_have_text(WORDS["check_failed"])
    faults = ["No microphone was found.", "No speaker was found."]
    expect(tab.locator(".fault strong")).to_have_text(faults)
    expect(tab.locator("details p").first).to_be_hidden()
    assert "querying" not in tab.locator("#desk").text_content()
    expect(tab.locator(".fault").first).to_be_in_viewport()
    assert axe_findings(tab) == []

    press("shelf")
    pass_gate(game, LANGUAGES["en"].section("page"))
    with tab.expect_download() as download:
        game.get_by_role("button", name=LANGUAGES["en"].section("page")["export_all"]).click()
    assert download.value.path().read_bytes().startswith(b"PK")

    desktop.open_icon()
    expect(game.locator("#answers button").first).to_be_visible()
    desktop.processes("start.py")[0].kill()  # No game listens on with no button to stop it.
    expect(tab.locator("#status")).to_have_text(WORDS["closed"])
    until(lambda: not desktop.processes())


@needs_room
@pytest.mark.realtime
def test_a_parent_chooses_a_microphone_and_sees_its_level(desktop, browser, home, monkeypatch):
    def level_moves(within):
        meter = within.locator("meter")
        for _ in range(60):
            saying, loudest = speaker.submit(room.say, word), 0
            while not saying.done():
                loudest = max([loudest, *meter.evaluate_all("all => all.map((m) => m.value)")])
            if loudest > 0.5:
                return
        pytest.fail("The meter never moved.")

    word = np.tile(voices.spoken("elephant").at(RATE), 3)
    change_setting(home, "microphone", "Unplugged headset")
    with Room(noise_db=-60) as room, ThreadPoolExecutor(1) as speaker:
        for name, value in room.env.items():
            if os.environ.get(name) != value:
                monkeypatch.setenv(name, value)
        tab = browser.new_page()
        tab.goto(desktop.open_icon())
        tab.click("#check")
        fault = tab.locator(".fault").first
        expect(fault).to_contain_text("“Unplugged headset” is not plugged in.", timeout=180_000)
        expect(fault).to_contain_text("choose another from the list below")
        tab.get_by_label("Microphone").first.select_option(label="default")
        until(lambda: load_settings(home).microphone == "default")
        level_moves(tab)

        tab.click("#shelf", timeout=180_000)
        shelf = tab.frame_locator("iframe")
        pass_gate(shelf, page_words := LANGUAGES["en"].section("page"))
        shelf.get_by_role("button", name=page_words["settings"]).click()
        expect(shelf.locator("[name=speaker] option")).to_have_text(
            [page_words["usual_device"], "default"]
        )
        shelf.get_by_role("button", name=page_words["try_microphone"]).click()
        expect(shelf.get_by_text(page_words["meter_speak"])).to_be_visible()
        level_moves(shelf)


def test_a_fault_opens_the_page_again_until_seen_and_strangers_see_nothing(desktop, browser, home):
    home.mkdir()
    (home / "settings.ini").write_text("[game]\nplay_voice_back = no\n")
    address = urlsplit(address_behind(desktop.open_icon()))
    tab = browser.new_page()
    tab.goto(until(lambda: desktop.pages()[1:])[0])
    expect(tab.locator("#status")).to_have_text(WORDS["failed"])
    expect(tab.locator(".fault")).to_contain_text("play_voice_back")

    def status(method, path, **headers):
        connection = http.client.HTTPConnection(address.netloc)
        connection.request(method, path, headers=headers)
        return connection.getresponse().status

    state, stop = f"{address.path}state/hidden", f"{address.path}stop"
    assert (status("GET", state), status("POST", stop, origin=f"http://{address.netloc}")) == (
        200,
        204,
    )
    refused = (
        status("GET", "/guess/state/hidden"),
        status("GET", state, host="elsewhere.example"),
        status("POST", stop, origin="http://elsewhere.example"),
        status("POST", stop),
    )
    assert set(refused) == {403}


def test_a_game_whose_folder_has_moved_says_so(desktop, browser, data_folder):
    path = next(data_folder.rglob("launcher.json"))
    path.write_text(json.dumps(json.loads(path.read_text()) | {"root": "/moved"}))
    script = path.with_name("start.sh")  # This Python has the game installed; the system's has not.
    script.write_text(script.read_text().replace(" -I ", " -I -S "))
    tab = browser.new_page()
    tab.goto(desktop.open_icon())
    expect(tab.locator("body")).to_contain_text(WORDS["broken"])


def test_the_launcher_ends_once_the_game_has_and_nobody_is_looking(tmp_path, monkeypatch):
    monkeypatch.setenv("BROWSER", "true")
    monkeypatch.setattr(supervisor, "_UNWATCHED_SECONDS", 0)
    game = f"import time; time.sleep(1); open({str(tmp_path / 'played')!r}, 'w')"
    supervisor.supervise(tmp_path, [sys.executable, "-c", game], {})
    assert sorted(path.name for path in tmp_path.iterdir()) == ["lock", "played"]


def test_play_on_a_phone_shows_a_code_until_stop(desktop, browser):
    record = next(Path.home().rglob("launcher.json"))
    # A test serves on loopback alone, and not on the address that the button would find.
    on_loopback = (
        "import sys; from voice_game.cli.main import main; "
        "sys.exit(main(sys.argv[1:] + ['127.0.0.1:0'] * ('--phone' in sys.argv)))"
    )
    command = {"command": [sys.executable, "-c", on_loopback]}
    record.write_text(json.dumps(json.loads(record.read_text()) | command))
    tab = browser.new_page()
    tab.goto(desktop.open_icon())
    tab.get_by_role("button", name="Play on a phone").click()
    expect(tab.frame_locator("iframe").locator("#code")).to_contain_text("https://127.0.0.1:")
    tab.locator("#stop").click()
    expect(tab.locator("#status")).to_have_text(WORDS["after_phone"])


def test_a_change_of_language_reaches_the_icon_its_page_and_every_refusal(desktop, browser, home):
    for name in "ABCDE":
        change_setting(home, "animal", "", name)
    english, french = (LANGUAGES[code].section("page") for code in ("en", "fr"))
    tab = browser.new_page()
    tab.goto(desktop.open_icon())
    game = tab.frame_locator("iframe")
    tab.locator("#stop").click()
    tab.locator("#shelf").click()
    pass_gate(game, english)
    game.get_by_role("button", name=english["settings"]).click()
    game.locator("select[name=language]").first.select_option("fr")
    expect(tab.locator("#stop")).to_have_text("Arrêter")
    assert "\nName=Le jeu du soir\n" in desktop.entry.read_text("utf-8")
    expect(game.locator("select[name=story_length] option").first).to_have_text("normale")

    game.get_by_label(french["child_name"]).fill("Zoé")
    game.get_by_role("button", name=french["add_child"]).click()
    expect(game.locator("#message")).to_contain_text("5 enfants au plus peuvent jouer")

    tab.locator("#stop").click()
    tab.locator("#check").click()
    faults = ["Aucun micro n’a été trouvé.", "Aucun haut-parleur n’a été trouvé."]
    expect(tab.locator(".fault strong")).to_have_text(faults)
    expect(tab.locator(".fault").last).to_contain_text("Branchez-en un")
