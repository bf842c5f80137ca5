import subprocess
import sys
from dataclasses import replace

import av
import numpy as np
import pytest

from tests.stories.making import chirp, keepsake, tell
from voice_game.audio.files import read_sound
from voice_game.errors import GameError
from voice_game.sharing.export import file_name, new_file
from voice_game.sharing.sound_file import export_sound


def test_mp3_has_the_tags_and_rate_that_story_boxes_read(shelf, tmp_path):
    story = tell(shelf, "Le cœur de Zoé 🐸\n\0<b>")
    export_sound([keepsake(shelf, story, [chirp(0, 2, 22_050)])], tmp_path / "story.MP3")
    assert (tmp_path / "story.MP3").read_bytes()[:4] == b"ID3\x03"
    with av.open(str(tmp_path / "story.MP3")) as container:
        assert container.metadata["title"] == "Le cœur de Zoé 🐸 <b>"
        assert container.metadata["artist"] == "Bear"
        assert container.streams.audio[0].bit_rate == 128_000
    sound = read_sound(tmp_path / "story.MP3")
    assert (sound.rate, sound.seconds) == (44_100, pytest.approx(2, abs=0.06))


def test_overwriting_must_be_asked_for(shelf, tmp_path):
    story, out = keepsake(shelf, tell(shelf), [chirp(rate=44_100)]), tmp_path / "story.wav"
    out.write_bytes(b"precious")
    with pytest.raises(GameError, match=r"already exists.*--force"):
        export_sound([story], out)
    assert out.read_bytes() == b"precious"
    export_sound([story], out, overwrite=True)
    assert np.allclose(read_sound(out).samples, story.sounds()[0].samples, atol=1 / 32_768)


def test_a_file_that_appears_meanwhile_is_not_overwritten(tmp_path):
    with pytest.raises(GameError, match="already exists"), new_file(tmp_path / "a", False):
        (tmp_path / "a").write_text("precious")
    assert [path.read_text() for path in tmp_path.iterdir()] == ["precious"]


@pytest.mark.parametrize(
    ("name", "cause"),
    [("no/a.mp3", "folder that exists"), ("a.doc", r"\.mp3 or \.wav"), ("d.mp3", "is a folder")],
)
def test_a_bad_destination_is_named(shelf, tmp_path, name, cause):
    (tmp_path / "d.mp3").mkdir()
    with pytest.raises(GameError, match=cause):
        export_sound([keepsake(shelf, tell(shelf))], tmp_path / name, overwrite=True)


@pytest.mark.parametrize(
    ("title", "ending"),
    [
        ("Zoé's castle!", "-Zoés-castle.mp3"),
        ('../..\\a:*?"<>|\n$(b)', "-a-b.mp3"),
        ("🐸", ".mp3"),
        ("é" * 200, "-" + "é" * 49 + ".mp3"),
    ],
)
def test_a_title_stays_text_in_a_file_name(shelf, title, ending):
    story = replace(tell(shelf, count=1), title=title)
    assert file_name(story, ".mp3", "") == file_name(story, "mp3", "") == story.id + ending


def test_the_next_export_clears_a_killed_one_but_not_a_running_one(tmp_path):
    killed = (
        "import os, sys, pathlib; from voice_game.sharing.export import new_file\n"
        "with new_file(pathlib.Path(sys.argv[1]), False): os._exit(0)"
    )
    subprocess.run([sys.executable, "-c", killed, tmp_path / "killed"], check=True)
    assert [path.suffix for path in tmp_path.iterdir()] == [".partial"]
    with new_file(tmp_path / "running", False), new_file(tmp_path / "next", False):
        pass
    assert sorted(path.name for path in tmp_path.iterdir()) == ["next", "running"]
