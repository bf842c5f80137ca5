import errno
import filecmp
import shutil
import tempfile
from argparse import Namespace
from contextlib import closing
from pathlib import Path
from unittest.mock import Mock

import numpy as np
import pytest

from tests.harness import bedrooms
from tests.harness.speech import offer, say, scene
from voice_game.app.household import household_for
from voice_game.hearing.clips import hear_clip
from voice_game.hearing.ears import Ears
from voice_game.hearing.enhancement.dereverberation import dereverberate
from voice_game.hearing.scorers.whisper.lora import merged_folder
from voice_game.hearing.scorers.whisper.model import Whisper
from voice_game.hearing.scorers.whisper.recogniser import WhisperRecogniser
from voice_game.provision.building import build_once
from voice_game.provision.checksums import is_damaged, record_checksums
from voice_game.worker.engine import in_this_process


@pytest.fixture(scope="module")
def adapted(whisper_models):
    return Whisper(whisper_models[1])


def rows(whisper, speech):
    return np.asarray(whisper.encode_speech(speech, 10))[0, : len(speech) // 320]


def test_a_far_word_is_encoded_more_like_the_near_one(adapted, whisper_models):
    published, word = Whisper(whisper_models[1], as_published=True), scene(0.3, say("rabbit"), 0.2)
    chance = np.random.default_rng(1000)  # Not the rooms that it was trained on.
    far = bedrooms.across(word, bedrooms.echoes(chance), bedrooms.noise(chance), 15)
    near, heard = rows(published, word), dereverberate(far).blended
    ours, theirs = (np.abs(rows(each, heard) - near).mean() for each in (adapted, published))
    assert ours < 0.95 * theirs
    assert not is_damaged(whisper_models[1])


@pytest.fixture
def released(whisper_models, tmp_path, monkeypatch):
    """Whisper base as an earlier release installed it, with an empty temporary folder."""
    model, ignore = tmp_path / "models" / "whisper-base", shutil.ignore_patterns("lora-*", ".*")
    record_checksums(shutil.copytree(whisper_models[1], model, ignore=ignore))
    (tmp_path / "temporary").mkdir()
    monkeypatch.setenv("VOICE_GAME_MODELS", str(model.parent))
    monkeypatch.setenv("TMPDIR", str(tmp_path / "temporary"))
    monkeypatch.setattr(tempfile, "tempdir", None)
    return model


def test_it_is_merged_once_and_the_temporary_folder_is_never_touched(released, whisper_models):
    temporary, engines = Path(tempfile.gettempdir()), household_for(Namespace()).engines
    touched = temporary.stat().st_mtime_ns
    for left in ("lora-unfinished", "lora-0123456789ab"):
        (released / left).mkdir()
        (released / left / "model.bin").write_bytes(b"From a killed set-up, or another LoRA")
    with closing(engines.ears()) as ears:
        ears.warm_up().result(120)
    assert not [notice for notice in ears.notices if "not fully set up" in notice]
    (merged,) = released.glob("lora-*/model.bin")
    assert filecmp.cmp(merged, merged_folder(whisper_models[1]) / "model.bin", shallow=False)
    built = merged.stat().st_mtime_ns
    engines.ears().close()
    assert (merged.stat().st_mtime_ns, temporary.stat().st_mtime_ns) == (built, touched)
    assert not is_damaged(released)
    merged.write_bytes(b"")
    assert is_damaged(released), "so `setup` repairs it"


def test_with_a_full_disk_the_published_model_listens_and_the_adult_is_told(released, monkeypatch):
    monkeypatch.setattr(shutil, "copyfile", Mock(side_effect=OSError(errno.ENOSPC, "Full")))
    build_once(WhisperRecogniser, [released])
    assert (list(released.glob("lora-*")), is_damaged(released)) == ([], False)
    ears = Ears([in_this_process(WhisperRecogniser([released]))])
    assert hear_clip(ears, offer("rabbit", "fox"), scene(0.3, say("rabbit"))).answer == "rabbit"
    assert "free 100 MB" in ears.notices[0]


def test_a_damaged_model_is_not_merged_or_recorded_as_whole(released):
    with (released / "model.bin").open("r+b") as file:
        file.seek(1_000_000)
        file.write(b"damage")
    build_once(WhisperRecogniser, [released])
    assert (list(released.glob("lora-*")), is_damaged(released)) == ([], True)
