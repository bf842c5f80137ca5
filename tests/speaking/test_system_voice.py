"""pyttsx3's real Windows driver, over a stand-in for the system's side of COM."""

import sys
import threading
from types import SimpleNamespace

import pytest
import pyttsx3
import soundfile

from tests.harness.scripted_engines import babbled
from voice_game.speaking.system_voice import InstalledVoice, SystemVoice, best_voice

TOKENS = "HKEY_LOCAL_MACHINE\\SOFTWARE\\Microsoft\\Speech\\Voices\\Tokens\\"


def token(name, **attributes):
    """Asking for an attribute that a voice lacks raises, as it does on Windows."""
    return SimpleNamespace(
        Id=TOKENS + name, GetDescription=lambda: name, GetAttribute=attributes.__getitem__
    )


class FileStream:
    def Open(self, path, mode):
        self.path = path

    def close(self):
        pass


class Sapi:
    """Speaking to a file is synchronous. Its events wait until messages are pumped."""

    def __init__(self):
        self.tokens = [
            token("MSSam", Language="409;9", Gender="Male", Age="Adult"),
            token("Nameless"),
            token("Zira", Language="409;9", Gender="Female", Age="Adult"),
            token("Hortense", Language="40C", Gender="Female"),
        ]
        self.Voice, self.AudioOutputStream, self.sink = self.tokens[0], None, None
        self.spoken, self.waiting = [], 0

    def GetVoices(self):
        return self.tokens

    def Speak(self, text, flags=0):
        clip = babbled(text)
        soundfile.write(self.AudioOutputStream.path, clip.samples, clip.rate)
        self.spoken.append((self.Voice.GetDescription(), self.Rate))
        self.waiting += 1

    def pump(self):
        while self.waiting:
            self.waiting -= 1
            self.sink._ISpeechVoiceEvents_EndStream(1, 0)


@pytest.fixture
def windows(monkeypatch):
    sapi = Sapi()
    client = SimpleNamespace(
        CreateObject=lambda name: sapi if name.lower() == "sapi.spvoice" else FileStream(),
        GetEvents=lambda _, sink: setattr(sapi, "sink", sink),
    )
    modules = {
        "comtypes": SimpleNamespace(client=client),
        "comtypes.client": client,
        "comtypes.gen": SimpleNamespace(SpeechLib=SimpleNamespace(SSFMCreateForWrite=3)),
        "pythoncom": SimpleNamespace(PumpWaitingMessages=sapi.pump),
    }
    for name, module in modules.items():
        monkeypatch.setitem(sys.modules, name, module)
    monkeypatch.setattr(pyttsx3, "init", lambda: pyttsx3.Engine("sapi5"))
    yield sapi
    del sys.modules["pyttsx3.drivers.sapi5"]


def test_windows_speaks_line_after_line_without_waiting_for_an_event(windows, monkeypatch):
    voice = SystemVoice(("fr-fr", "fr"))
    with monkeypatch.context() as patch:
        patch.setattr(threading.Event, "wait", lambda *_: pytest.fail("it waited"))
        lines = [voice.render("Bonne nuit, petit ours.", speed) for speed in (1.2, 0.6, 1.2)]
    assert all(line.seconds > 1 for line in lines)
    assert windows.spoken == [("Hortense", 1), ("Hortense", -4), ("Hortense", 1)]
    assert not windows.waiting
    assert not voice.degraded()


def test_a_voice_of_several_languages_is_used_like_any_other(windows):
    assert SystemVoice(("en-gb", "en-us", "en")).identity() == TOKENS + "Zira"


def test_with_no_voice_for_the_language_the_adult_is_told(windows, monkeypatch):
    voice = SystemVoice(("de-de", "de"))
    assert voice.render("Gute Nacht.", 1).seconds > 0.5
    monkeypatch.setattr(sys, "platform", "win32")
    (notice,) = voice.degraded()
    assert "no voice for the language “de”" in notice
    assert "Time & language" in notice


def test_a_good_voice_is_preferred_to_the_first():
    best_first = [
        InstalledVoice("com.apple.voice.premium.en-GB.Serena", ("en-gb",)),
        InstalledVoice("com.apple.voice.enhanced.en-GB.Kate", ("en-gb",)),
        InstalledVoice("com.apple.voice.compact.en-GB.Daniel", ("en-gb",)),
        InstalledVoice("com.apple.voice.premium.en-US.Ava", ("en-us",)),
        InstalledVoice("com.apple.voice.compact.en-AU.Karen", ("en-au",)),
        InstalledVoice("com.apple.eloquence.en-GB.Eddy", ("en-gb",)),
        InstalledVoice("com.apple.speech.synthesis.voice.Albert", ("en-us",)),
    ]
    for place, voice in enumerate(best_first):
        assert best_voice(best_first[place:][::-1], ("en-gb", "en-us", "en")) == voice
    assert best_voice(best_first, ("fr",)) is None
