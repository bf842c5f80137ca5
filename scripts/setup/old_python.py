"""What a Python older than 3.11 can still say. It has no tomllib, and may be any Python 3."""

import locale
import os
import re
from pathlib import Path


def too_old() -> str:
    languages = Path(__file__).resolve().parents[2] / "voice_game" / "languages"
    system = os.environ.get("LANGUAGE") or os.environ.get("LANG") or locale.getdefaultlocale()[0]
    paths = (languages / code / "messages" / "setup.toml" for code in ((system or "en")[:2], "en"))
    text = next(filter(Path.is_file, paths)).read_text("utf-8")
    return str(re.findall('too_old = "(.*)"', text)[0])
