import os
import subprocess
import sys

import pytest

pty = pytest.importorskip("pty")
termios = pytest.importorskip("termios")

READER = """
import time
from voice_game.cli.keyboard import reading_keyboard
from voice_game.host.inputs import Inputs
inputs = Inputs()
with reading_keyboard(inputs, typing=False, end_stops=False):
    print("ready", flush=True)
    for _ in range(5):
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
        }.items():
            os.write(keys, key.encode())
            assert reader.stdout.readline() == f"{kind}\n"
    assert termios.tcgetattr(terminal) == before
