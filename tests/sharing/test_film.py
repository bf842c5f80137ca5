import os
from dataclasses import replace

import av
import numpy as np
import pytest
from PIL import Image

from tests.stories.making import chirp, keepsake, sentence, tell
from voice_game.errors import GameError
from voice_game.sharing.film import _subtitles, export_film
from voice_game.sharing.sound_file import export_sound

MARKUP = r"{\b1}<i>Zoé</i> & co"


def told(shelf, *sentences):
    return replace(tell(shelf, count=1), sentences=sentences)


def frames_of(path):
    with av.open(path) as film:
        return [frame.to_ndarray(format="gray").astype(int) for frame in film.decode(video=0)]


def test_a_film_suits_a_phone_and_has_subtitles_to_switch_on(shelf, tmp_path):
    story = told(
        shelf,
        sentence(0, caption=MARKUP, caption_state="corrected"),
        sentence(1, "frog", caption="La lyramothée Sune", caption_state="doubtful"),
    )
    steps, out = [], tmp_path / "a.mp4"
    export_film([keepsake(shelf, story)], out, advance=steps.append)
    assert sum(steps) == pytest.approx(4)
    assert out.read_bytes().index(b"moov") < out.read_bytes().index(b"mdat")
    with av.open(out) as film:
        video, sound, words = film.streams
        assert [each.codec_context.name for each in film.streams] == ["h264", "aac", "mov_text"]
        assert video.codec_context.pix_fmt == "yuv420p"
        for stream in (video, sound):
            assert float(stream.duration * stream.time_base) == pytest.approx(1.2, abs=0.06)
        shown = [
            (float(p.pts * p.time_base), bytes(p)[2:]) for p in film.demux(words) if p.size > 2
        ]
    texts = ["The castle", MARKUP, "Then came the frog.", "The end"]
    assert shown == [(pytest.approx(0.3 * n), text.encode()) for n, text in enumerate(texts)]


def test_long_subtitles_change_between_sentences_and_lose_no_word():
    first, second = (
        "Once upon a time, " * 4 + "they sailed.",
        "They ate " + "cake and " * 5 + "pie.",
    )
    assert _subtitles(f"Hush! {first} {second}") == [f"Hush! {first}", second]
    endless = _subtitles("and then " * 40 + "x" * 300)
    assert max(map(len, endless)) <= 110
    assert "".join(endless).replace(" ", "") == "andthen" * 40 + "x" * 300


@pytest.mark.full
def test_each_tile_is_shown_in_turn_with_its_words_written_under_it(shelf, tmp_path):
    for tile, grey in (("castle", 40), ("frog", 140)):
        Image.new("L", (30, 20), grey).save(tmp_path / tile, "png")
    story = told(shelf, sentence(0, text="word " * 40), replace(sentence(1, "frog"), tile_name=""))
    pictures = {tile: tmp_path / tile for tile in ("castle", "frog")}
    film = [keepsake(shelf, story, [chirp(0, 1, 44_100)] * 4, pictures.get)] * 2
    export_film(film, tmp_path / "a.mp4", subtitled=True)
    frames = frames_of(tmp_path / "a.mp4")
    castle, frog, castle_again = frames[39], frames[59], frames[119]
    middles = [frame[320, 360] for frame in (castle, frog, castle_again)]
    assert (len(frames), middles) == (160, pytest.approx([40, 140, 40], abs=6))
    assert (castle[570:].max() > 200, frog[570:].max() > 200) == (True, False)
    assert castle[570:, :15].max() < 100  # The words stay inside the picture.


@pytest.mark.full
def test_even_noisy_photographs_stay_under_5_mb_a_minute(shelf, tmp_path):
    for tile in range(6):
        noise = np.random.default_rng(tile).integers(0, 255, (300, 300, 3), np.uint8)
        Image.fromarray(noise).save(tmp_path / str(tile), "png")
    story = told(shelf, *(sentence(index, str(index)) for index in range(6)))
    pictures = {str(tile): tmp_path / str(tile) for tile in range(6)}
    pieces = [chirp(0, 2, 44_100)] * 8
    export_film([keepsake(shelf, story, pieces, pictures.get)], tmp_path / "a.mp4")
    assert (tmp_path / "a.mp4").stat().st_size < 5e6 * 16 / 60


@pytest.mark.full
@pytest.mark.parametrize(("export", "name"), [(export_film, "a.mp4"), (export_sound, "a.mp3")])
def test_a_full_disk_gets_one_sentence_and_the_earlier_file_stays(shelf, tmp_path, export, name):
    resource = pytest.importorskip("resource")
    story, folder = keepsake(shelf, tell(shelf)), tmp_path / "stick"
    folder.mkdir()
    (folder / name).write_text("precious")
    before = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (20_000, before[1]))
    try:
        with pytest.raises(GameError, match=f"{name} cannot be written .File too large.*has room"):
            export([story], folder / name, overwrite=True)
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, before)
    assert (os.listdir(folder), (folder / name).read_text()) == ([name], "precious")
