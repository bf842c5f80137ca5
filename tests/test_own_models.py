import hashlib
import importlib.util
import re

import pytest

from voice_game.assets import OWN_MODELS


@pytest.mark.parametrize(
    "name", ["dereverberation", "whisper-base-lora", "phone-network", "fusion"]
)
def test_each_has_a_page_with_its_hash_and_commands_that_exist(name):
    page = (OWN_MODELS / name / "README.md").read_text(encoding="utf-8")
    (weights,) = (OWN_MODELS / name).glob("weights.*")
    assert hashlib.sha256(weights.read_bytes()).hexdigest() in page
    commands = re.findall(r"python -m (\S+)", page)
    assert commands
    assert [command for command in commands if not importlib.util.find_spec(command)] == []
