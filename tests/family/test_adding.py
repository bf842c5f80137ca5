"""Tiles and good-night messages, added and removed as the page does it."""

import io
from pathlib import Path

import av
import numpy as np
import pytest
from PIL import Image

from tests.harness.paper import play
from tests.stories.making import contents
from voice_game.app.household import household_for
from voice_game.audio.files import encode, read_sound
from voice_game.audio.samples import BEDTIME_DB, Clip, decibels
from voice_game.conversation.steps import Effect
from voice_game.family.adding import RefusalError, add_message, add_tile, remove
from voice_game.family.own_tiles import load_own_tiles
from voice_game.family.settings import change_setting

PHOTO = (Path(__file__).parent / "pictures" / "photo-with-position.jpg").read_bytes()
BY_HAND = "# Ours.\r\n[dog]  # Rex\r\nsound = rex.wav\r\n\r\n# Ask Granny for a photo.\r\n"


def murmur(seconds, level=0.3, rate=8_000):
    time = np.arange(round(seconds * rate)) / rate
    syllables = np.sin(2 * np.pi * 440 * time) * np.where(time % 0.6 < 0.4, 1, 0.02)
    return Clip((level * syllables).astype(np.float32), rate)


def memo(container, codec):
    data = io.BytesIO()
    with av.open(data, "w", format=container) as file:
        file.metadata["title"] = "12 Acacia Road"
        stream = file.add_stream(codec, rate=48_000, layout="mono")
        frame = av.AudioFrame.from_ndarray(murmur(1, rate=48_000).samples[None], "fltp", "mono")
        frame.sample_rate = 48_000
        file.mux([*stream.encode(frame), *stream.encode(None)])
    return data.getvalue()


WOOF = encode(murmur(1), "wav")


def test_a_tile_is_added_below_a_parents_own_lines_and_removed_without_a_trace(home):
    (tiles := home / "Tiles").mkdir(parents=True)
    (tiles / "rex.wav").write_bytes(WOOF)
    (tiles / "tiles.ini").write_bytes(BY_HAND.encode("cp1252"))
    add_tile(home, {"en": "a tractor", "fr": "un tracteur"}, PHOTO, WOOF)
    dog, tile = load_own_tiles(home).values()
    assert (tile.is_new, tile.name, tile.words_in("fr")[0]) == (True, "a tractor", "un tracteur")
    assert read_sound(tile.sound).seconds == 1
    assert Image.open(io.BytesIO(PHOTO)).getexif()
    assert not Image.open(tile.picture).getexif()
    remove(home, tile.id)
    assert (tiles / "tiles.ini").read_bytes().decode("utf-8-sig") == BY_HAND
    assert list((tiles / "added").iterdir()) == []
    remove(home, dog.id)
    assert "# Ask Granny" in (tiles / "tiles.ini").read_text("utf-8")
    assert (load_own_tiles(home), (tiles / "rex.wav").exists()) == ({}, True)


@pytest.mark.parametrize(
    "name",
    ["dog", "lullaby", "good night from Tom", "[x] # y ; z", "'Rex'", "a = “b”", "../猫 🐈"],
)
def test_any_name_adds_a_picture_and_is_read_back_as_it_was_typed(home, name):
    add_tile(home, {"en": " ", "fr": name}, None, None)
    add_message(home, name, WOOF)
    tile, message = load_own_tiles(home).values()
    assert (tile.is_new, tile.words_in("en")[0], tile.words_in("fr")[0]) == (True, name, name)
    assert (message.is_message, message.name) == (True, name)


@pytest.mark.parametrize(
    "kind", [("ipod", "aac"), ("ogg", "libopus"), ("webm", "libopus"), ("caf", "alac")]
)
def test_a_phones_voice_memo_is_kept_without_what_it_says_of_its_owner(home, kind):
    add_message(home, "Granny", memo(*kind))
    (message,) = load_own_tiles(home).values()
    assert read_sound(message.sound).seconds == pytest.approx(1, abs=0.05)
    assert b"Acacia" not in message.sound.read_bytes()


@pytest.mark.full
def test_a_refusal_names_its_reason_and_changes_nothing(home):
    add_tile(home, {"en": "Zoé"}, None, None)
    for sender in ("Mum", "Dad", "Granny"):
        add_message(home, sender, WOOF)
    before, rex = contents(home), {"en": "Rex"}
    for reason, adding, *given in [
        ("name", add_tile, {"en": " "}, None, None),
        ("name", add_tile, {"en": "x" * 61}, None, None),
        ("name_taken", add_tile, {"en": "zoe"}, PHOTO, WOOF),
        ("picture", add_tile, rex, WOOF, None),
        ("picture", add_tile, rex, b"", None),
        ("picture_size", add_tile, rex, bytes(100_000_001), None),
        ("sound", add_tile, rex, PHOTO, PHOTO),
        ("sound_size", add_tile, rex, None, bytes(20_000_001)),
        ("length", add_tile, rex, None, encode(murmur(31), "wav")),
        ("length", add_message, "Tom", encode(murmur(121), "wav")),
        ("silence", add_message, "Tom", encode(murmur(1, level=0), "wav")),
        ("messages", add_message, "Tom", WOOF),
    ]:
        with pytest.raises(RefusalError) as refusal:
            adding(home, *given)
        assert refusal.value.reason == reason
        household_for().language.section("page")[f"refused_{reason}"].format(**refusal.value.values)
    assert contents(home) == before


def test_a_message_written_by_hand_needs_its_sound_and_is_no_tile(home):
    (tiles := home / "tiles").mkdir(parents=True)
    (tiles / "a.wav").write_bytes(WOOF)
    (tiles / "tiles.ini").write_text("[Bonne nuit d’André]\nsound = a.wav", "utf-8")
    (message,) = load_own_tiles(home).values()
    assert (message.name, message.is_message, message.is_new) == ("André", True, False)
    (tiles / "tiles.ini").write_text("[Goodnight from Tom]")
    assert load_own_tiles(home) == {}
    assert "line 1: this message has no recording" in household_for().notices[0]


@pytest.mark.full
@pytest.mark.parametrize("level", [0.004, 0.95])
def test_a_long_message_is_levelled_and_left_whole_in_quiet_mode(home, level):
    change_setting(home, "quiet", "yes")
    add_message(home, "Granny", encode(murmur(40, level), "wav"))
    household = household_for()
    (message,) = household.own_tiles
    clip = household.effects().clip(message)
    assert clip.seconds > 39
    assert decibels(clip.samples) == pytest.approx(BEDTIME_DB - 1.8, abs=1)  # A third is pauses.
    assert household.language.sound_caption(message) == "a good night from Granny"


@pytest.mark.parametrize("game", ["dodo", "malin"])
def test_messages_come_just_before_the_eyes_close(game):
    played = play(game=game, players=2, messages={"message-1": "Granny"})
    assert played.steps.count(Effect("message-1")) == 1
    assert played.said[-2] == "Listen! Here's a good night from Granny."
    assert played.keys[-1] == "close_your_eyes"
