import random
import sys
from pathlib import Path

import av
import numpy as np
import pytest
import soundfile

from tests.stories.making import chirp, same
from voice_game.audio.files import (
    FORMATS,
    encode,
    read_flac,
    read_sound,
    salvage_sound,
    write_sound,
)
from voice_game.audio.samples import Clip, decibels
from voice_game.errors import GameError


def pitch(clip):
    return np.abs(np.fft.rfft(clip.samples)).argmax() / clip.seconds


@pytest.mark.parametrize("rate", [8_000, 22_050, 96_000])
@pytest.mark.parametrize("format", FORMATS)
def test_every_format_comes_back_whatever_the_file_is_called(tmp_path, format, rate):
    write_sound(tmp_path / f"a.{format.upper()}", chirp(0, 1, rate))
    heard = read_sound((tmp_path / f"a.{format.upper()}").rename(tmp_path / "Zoé: 1.raw"))
    assert heard.samples.dtype == np.float32
    assert heard.seconds == pytest.approx(1, abs=0.05)
    assert pitch(heard) == pytest.approx(300, abs=2)
    assert decibels(heard.samples) == pytest.approx(decibels(chirp().samples), abs=1)


@pytest.mark.parametrize(("container", "codec"), [("ipod", "aac"), ("webm", "libopus")])
def test_a_phones_stereo_recording(tmp_path, container, codec):
    with av.open(str(tmp_path / "memo"), "w", format=container) as out:
        stream = out.add_stream(codec, rate=48_000, layout="stereo")
        right_only = np.stack([np.zeros(48_000, np.float32), chirp(0, 1).samples])
        frame = av.AudioFrame.from_ndarray(right_only, format="fltp", layout="stereo")
        frame.sample_rate = 48_000
        out.mux([*stream.encode(frame), *stream.encode(None)])
    heard = read_sound(tmp_path / "memo")
    assert (heard.seconds, pitch(heard)) == pytest.approx((1, 300), rel=0.05)


def test_channels_wired_against_each_other_do_not_cancel(tmp_path):
    soundfile.write(tmp_path / "a.wav", np.outer(chirp().samples, [1, -1]), 48_000, "FLOAT")
    assert same(read_sound(tmp_path / "a.wav"), chirp())


def test_a_hole_in_a_flac_file_costs_little(tmp_path):
    data = bytearray(encode(chirp(0, 5), "flac"))
    data[len(data) // 2 : len(data) // 2 + 512] = bytes(512)
    (tmp_path / "a.flac").write_bytes(data)
    assert read_sound(tmp_path / "a.flac").seconds > 4.5


@pytest.mark.parametrize("format", FORMATS)
def test_a_sound_past_the_limit_is_refused(tmp_path, format):
    write_sound(tmp_path / f"a.{format}", chirp(0, 3))
    with pytest.raises(GameError, match="more than 2 seconds"):
        read_sound(tmp_path / f"a.{format}", longest=2)


@pytest.mark.parametrize(
    "data", [b"", b"hello", b"RIFF" + bytes(99), b"ffconcat version 1.0\nfile real.wav\n"]
)
def test_what_is_not_sound_is_refused_quietly(tmp_path, monkeypatch, capfd, data):
    monkeypatch.chdir(tmp_path)
    write_sound(tmp_path / "real.wav", chirp())
    (tmp_path / "a.mp3").write_bytes(data)
    with pytest.raises(GameError, match=r"a\.mp3 holds no sound"):
        read_sound(tmp_path / "a.mp3")
    assert capfd.readouterr().err == ""


@pytest.mark.parametrize("format", FORMATS)
def test_any_damage_gives_sound_or_one_sentence(tmp_path, capfd, format):
    chance, whole, outcomes = random.Random(0), encode(chirp(0, 1, 16_000), format), set()
    for _ in range(60):
        data = bytearray(whole[: chance.choice([30, chance.randrange(30, len(whole)), None, None])])
        for _ in range(chance.randrange(4)):
            data[chance.randrange(chance.choice([30, len(data)]))] = chance.randrange(256)
        (tmp_path / "a").write_bytes(data)
        try:
            outcomes.add(bool(np.isfinite(read_sound(tmp_path / "a").samples).all()))
        except GameError:
            outcomes.add("refused")
    assert outcomes == {True, "refused"}
    assert capfd.readouterr().err == ""


def test_bad_paths_are_named(tmp_path):
    with pytest.raises(GameError, match=r"nothing\.wav cannot be read"):
        read_sound(tmp_path / "nothing.wav")
    with pytest.raises(GameError, match="cannot be saved as “doc”"):
        write_sound(tmp_path / "a.doc", chirp())
    assert list(tmp_path.iterdir()) == []


def test_an_mp3_that_changes_rate_keeps_its_speed():
    heard = read_sound(Path(__file__).parent / "sounds/two-rates.mp3")
    assert heard.seconds == pytest.approx(101 * 576 / 22_050 + 21 * 1152 / 44_100, abs=0.06)


def chained_ogg(path, *rates):
    path.write_bytes(
        b"".join(encode(chirp(50 * n, 1, rate), "ogg") for n, rate in enumerate(rates))
    )
    return path


def test_a_chained_ogg_of_one_rate_is_read_to_its_end(tmp_path):
    heard = read_sound(chained_ogg(tmp_path / "a.ogg", 22_050, 22_050))
    assert heard.seconds == pytest.approx(2, rel=0.04)
    pitches = [pitch(Clip(part, heard.rate)) for part in np.array_split(heard.samples, 2)]
    assert pitches == pytest.approx([300, 650], abs=3)


@pytest.mark.parametrize("rates", [(22_050, 44_100), (48_000, 16_000, 48_000)])
def test_a_chained_ogg_that_changes_rate_is_refused_and_never_cut_short(tmp_path, rates):
    with pytest.raises(GameError, match=r"a\.ogg cannot be read to its end.*save it again"):
        read_sound(chained_ogg(tmp_path / "a.ogg", *rates))
    assert salvage_sound(tmp_path / "a.ogg", longest=9).seconds == pytest.approx(1, rel=0.04)


@pytest.mark.parametrize("format", FORMATS)
def test_a_file_with_id3_in_front_is_read_whole_or_refused(tmp_path, format):
    (tmp_path / "a").write_bytes(b"ID3\3\0\0\0\0\2\1" + bytes(257) + encode(chirp(0, 1), format))
    try:
        outcome = round(read_sound(tmp_path / "a").seconds, 1)
    except GameError as refusal:
        outcome = "refused" if "save it again" in str(refusal) else refusal
    assert outcome in ((1, "refused") if format in ("wav", "m4a") else (1,))


def test_our_own_flac_is_read_whole_or_refused_and_without_pyav(tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "av", None)
    whole = encode(chirp(), "flac")
    (tmp_path / "a").write_bytes(whole)
    assert same(read_flac(tmp_path / "a"), chirp())
    for data in (b"", whole[:99], whole[:-99], whole[:2000] + bytes(99) + whole[2099:]):
        (tmp_path / "a").write_bytes(data)
        with pytest.raises(GameError, match="is damaged"):
            read_flac(tmp_path / "a")
