import os
import queue
import subprocess
import sys
import time
from types import SimpleNamespace

import pytest

from voice_game.cli import keyboard
from voice_game.host.inputs import Inputs

pty = pytest.importorskip("pty")
termios = pytest.importorskip("termios")

READER = """
import time
from voice_game.cli.keyboard import reading_keyboard
from voice_game.host.inputs import Inputs
inputs = Inputs()
with reading_keyboard(inputs, print, typing=False, end_stops=False):
    print("ready", flush=True)
    for _ in range(8):
        while not (press := inputs.take(None)):
            time.sleep(0.01)
        print(press.kind, flush=True)
"""


def test_at_a_terminal_each_key_is_a_press_and_the_terminal_is_put_back():
    keys, terminal = pty.openpty()
    before = termios.tcgetattr(terminal)
    command = [sys.executable, "-c", READER]
    with subprocess.Popen(command, stdin=terminal, stdout=subprocess.PIPE, text=True) as reader:
        assert reader.stdout.readline() == "ready\n"
        for key, kind in {
            "x": "key",
            " ": "next",
            "\x1b[C": "next",
            "3": "digit",
            "\n": "key",
            "\x13": "key",  # Ctrl-S, Ctrl-Z and Ctrl-backslash.
            "\x1a": "key",
            "\x1c": "key",
        }.items():
            os.write(keys, key.encode())
            assert reader.stdout.readline() == f"{kind}\n"
    assert termios.tcgetattr(terminal) == before


def test_on_windows_an_arrow_moves_on_and_a_french_keyboards_a_grave_picks(monkeypatch):
    typed, inputs = queue.SimpleQueue(), Inputs()
    monkeypatch.setitem(sys.modules, "msvcrt", SimpleNamespace(getwch=typed.get))
    terminal = SimpleNamespace(isatty=lambda: True)
    monkeypatch.setattr(keyboard, "sys", SimpleNamespace(platform="win32", stdin=terminal))
    keys = {"\xe0M": "next", "\0P": "next", "\xe0K": "key", "à": "key", "M": "key", "7": "digit"}
    with keyboard.reading_keyboard(inputs, print, typing=False, end_stops=False):
        for key, kind in keys.items():
            list(map(typed.put, key))
            while not (press := inputs.take(None)):
                time.sleep(0.01)
            assert press.kind == kind
    typed.put("")
    assert inputs.take(None) is None
