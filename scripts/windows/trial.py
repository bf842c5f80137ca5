"""Uses the installer as a family would, under Wine, and exits if anything goes wrong."""

import json
import re
import sys
import time
import urllib.request
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

from scripts.windows.testing import lend_models
from scripts.windows.wine import Wine, fresh_windows

T = TypeVar("T")
_PATIENCE_SECONDS = 1_800
_BROWSER = urllib.request.build_opener(urllib.request.ProxyHandler({}))
_EXPORTS = ("story.mp3", "story.wav", "story.html", "story.zip", "story.mp4")


def try_out(installer: Path) -> None:
    with fresh_windows() as wine:
        trial = Trial(wine, installer)
        for step in (
            trial.install,
            trial.open_for_the_first_time,
            trial.play_a_demo,
            trial.upgrade,
            trial.say_and_hear,
            trial.export,
            trial.uninstall,
        ):
            print(f"Under Wine: {step.__name__.replace('_', ' ')}…", flush=True)
            step()
    print("The installer works under Wine.")


class Trial:
    def __init__(self, wine: Wine, installer: Path) -> None:
        self._wine, self._installer = wine, installer
        self._program = wine.user / "AppData/Local/Programs/voice-game"
        self._home = wine.user / "AppData/Local/voice-game"
        self._story_files: dict[Path, bytes] = {}
        self._story_text = ""

    def install(self) -> None:
        self._wine.run(self._installer, "/S")
        _require(len(self._icons()) == 1, "There is not exactly one icon.")
        _require((self._program / "licences/README.txt").exists(), "There are no licences.")

    def open_for_the_first_time(self) -> None:
        """Whisper tiny is really fetched. Kokoro would make every later step take minutes."""
        lend_models(self._wine, "whisper-base", "piper-en")
        self._home.mkdir(exist_ok=True)
        (self._home / "settings.ini").write_text("[game]\nvoice = piper\n")
        page, percents = IconPage(self._wine, self._icons()[0]), set()

        def is_checked(state: dict[str, Any]) -> bool:
            percents.add(state["percent"])
            return bool(state["ended"])

        state = page.until(is_checked)
        _require(state["activity"] == "check", f"No sound check followed: {state}")
        _require(len(percents) > 2, "The page showed no progress.")
        faults = [text for mark, text, _ in state["check"]["findings"] if mark == "fault"]
        devices = all(re.search("speaker|microphone|computer's sound", text) for text in faults)
        _require(bool(faults) and devices, f"Only the devices should be missing: {state}")
        page.press("play")
        _require(b"<html" in _get(page.until(_has_page)["page"]), "The game has no page.")
        refusal = self._wine.start(self._installer, "/S")
        page.until(lambda _: refusal.poll() is not None)  # The icon ends if nobody watches.
        _require(refusal.returncode == 2, "The installer did not refuse while the game was open.")
        page.press("stop")
        state = page.until(lambda state: state["ended"])
        _require(not state["failed"], f"The game did not stop well: {state}")
        self._wine.run("taskkill", "/F", "/IM", "pythonw.exe")  # It would wait for minutes.

    def play_a_demo(self) -> None:
        self._game("demo", "--seed", "1")
        (story,) = json.loads(self._game("stories", "--json"))
        _require(story["complete"] and story["sentences"], f"The story is not whole: {story}")
        self._story_text, self._story_files = self._game("stories", "last"), self._stories()

    def upgrade(self) -> None:
        (dropped := self._program / "python/Lib/site-packages/voice_game/dropped.py").touch()
        self.install()
        _require(not dropped.exists(), "A file of the earlier version is left.")
        _require(self._stories() == self._story_files, "The upgrade changed the story's files.")
        _require(self._game("stories", "last") == self._story_text, "The story reads differently.")

    def say_and_hear(self) -> None:
        self._game("say", "--out", "mot à dire.wav", "Elephant.")
        heard = self._game("hear", "--choices", "rabbit,elephant,fox", "mot à dire.wav")
        _require("mot à dire.wav\telephant" in heard, f"It misheard: {heard}")

    def export(self) -> None:
        for what, name in (*(("last", name) for name in _EXPORTS), ("all", "backup.zip")):
            self._game("export", what, "--out", name)
            _require((self._wine.user / name).stat().st_size > 10_000, f"{name} is too small.")
        self._game("export", "last", "--out", "story box/")
        _require(any(self._wine.user.glob("story box/**/*.mp3")), "The story box is empty.")

    def uninstall(self) -> None:
        before = self._stories()
        _require(self._story_files.items() <= before.items(), "An export changed the story.")
        self._wine.run(self._program / "uninstall.exe", "/S")
        _until(lambda: not self._program.exists(), "the program to go")
        _require(not self._icons(), "The icon is left.")
        _require(not (self._wine.models / "whisper-tiny").exists(), "The models are left.")
        _require(self._stories() == before, "Uninstalling changed the story's files.")

    def _game(self, *arguments: str) -> str:
        return self._wine.run(self._program / "python/python.exe", "-m", "voice_game", *arguments)

    def _icons(self) -> list[Path]:
        return list(self._wine.user.glob("AppData/Roaming/**/Programs/*.lnk"))

    def _stories(self) -> dict[Path, bytes]:
        files = (self._home / "stories").glob("*/[!.]*")
        return {file: file.read_bytes() for file in files if file.is_file()}


class IconPage:
    """Opens the icon with a browser that only notes the address, and does what the page does."""

    def __init__(self, wine: Wine, icon: Path) -> None:
        (noted := wine.drive / "address.txt").touch()
        (wine.drive / "browser.bat").write_text("@echo %1> C:\\address.txt\n")
        wine.environment["BROWSER"] = "C:\\browser.bat"
        self._opening = wine.start("start", icon)
        door = _until(lambda: noted.read_text().strip(), "the browser")
        with _BROWSER.open(door, timeout=120) as response:
            self._url: str = response.url
        _require(b"<html" in _get(self._url), "The icon has no page.")

    def press(self, button: str) -> None:
        origin = self._url.rsplit("/", 2)[0]
        _get(urllib.request.Request(self._url + button, headers={"origin": origin}, method="POST"))

    def until(self, is_reached: Callable[[dict[str, Any]], bool]) -> dict[str, Any]:
        def reached() -> dict[str, Any]:
            state: dict[str, Any] = json.loads(_get(self._url + "state/visible"))
            return state if is_reached(state) else {}

        return _until(reached, "the icon's page")


def _has_page(state: dict[str, Any]) -> bool:
    _require(not state["ended"], f"The game ended before it had a page: {state}")
    return bool(state["page"])


def _get(request: str | urllib.request.Request) -> bytes:
    with _BROWSER.open(request, timeout=120) as response:
        return bytes(response.read())


def _until(find: Callable[[], T], awaited: str) -> T:
    deadline = time.monotonic() + _PATIENCE_SECONDS
    while not (found := find()):
        _require(time.monotonic() < deadline, f"Gave up waiting for {awaited}.")
        time.sleep(0.4)
    return found


def _require(holds: object, fault: str) -> None:
    if not holds:
        sys.exit(fault)
