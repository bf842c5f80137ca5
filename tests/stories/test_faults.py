import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.stories.making import chirp, same, sentence, tell

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="needs fork and signals")

OWN_MOUNTS = ["unshare", "--map-root-user", "--mount"]


def suffer(scenario, tmp_path, launcher=()):
    folder = tmp_path / "Zoé et Noël"
    folder.mkdir()
    done = subprocess.run(
        [*launcher, sys.executable, "-m", "tests.stories.faults", scenario, folder],
        cwd=Path(__file__).parents[2],
        env=os.environ | {"OPENBLAS_NUM_THREADS": "1"},
        capture_output=True,
        text=True,
        timeout=300,
    )
    print(done.stdout)
    assert done.returncode == 0, done.stderr


@pytest.mark.parametrize(
    "scenario", [pytest.param("killed", marks=pytest.mark.full), "two-copies", "size-limit"]
)
def test_no_kept_sentence_is_lost(scenario, tmp_path):
    suffer(scenario, tmp_path)


@pytest.mark.parametrize("scenario", ["full", "read-only"])
def test_a_failing_disk_does_not_spoil_the_evening(scenario, tmp_path):
    probe = [*OWN_MOUNTS, "mount", "-t", "tmpfs", "probe", tmp_path]
    if not shutil.which("unshare") or subprocess.run(probe, capture_output=True).returncode:
        pytest.skip("cannot mount a private tmpfs here")
    suffer(scenario, tmp_path, OWN_MOUNTS)


def test_ctrl_c_at_each_step_of_a_retake_leaves_one_whole_take(shelf, monkeypatch):
    outcomes = set()
    for step in range(6):
        story, countdown = tell(shelf, count=1), iter(range(step))

        def interrupt(descriptor, countdown=countdown):
            if next(countdown, None) is None:
                raise KeyboardInterrupt

        with monkeypatch.context() as patch:
            patch.setattr(os, "fsync", interrupt)
            with pytest.raises(KeyboardInterrupt):
                shelf.keep(story.id, sentence(text="1"), chirp(1))
        (kept,) = shelf.get(story.id).sentences
        assert same(shelf.voice(story.id, kept), chirp(int(kept.text or 0)))
        outcomes.add(kept.text)
    assert outcomes == {"", "1"}


def test_sound_then_manifest_are_flushed_to_disk_before_keep_returns(shelf, monkeypatch):
    """A kill leaves the system's cache intact, so only this shows what a power cut would."""
    story, flushed = tell(shelf, count=1), []
    monkeypatch.setattr(os, "fsync", lambda descriptor: flushed.append(os.fstat(descriptor).st_ino))
    kept = shelf.keep(story.id, sentence(1), chirp())
    folder = shelf.folder / story.id
    in_order = [folder / kept.file, folder, folder / "story.json", folder]
    assert flushed[:4] == [path.stat().st_ino for path in in_order]
