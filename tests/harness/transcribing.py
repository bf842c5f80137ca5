"""Checked-in transcripts show any change of behaviour as a diff that a parent could read."""

import os
from pathlib import Path

FOLDER = Path(__file__).parents[1] / "transcripts"


def assert_transcript(name, text):
    path = FOLDER / f"{name}.txt"
    if os.environ.get("REWRITE_TRANSCRIPTS"):
        path.write_text(text, encoding="utf-8")
    assert text == path.read_text(encoding="utf-8"), "read it, then set REWRITE_TRANSCRIPTS=1"
