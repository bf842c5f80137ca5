"""Synthetic sound and stories for the shelf's tests."""

from functools import cache

import numpy as np

from voice_game import assets
from voice_game.audio.samples import Clip
from voice_game.languages.loading import load_language
from voice_game.sharing.keepsake import Keepsake
from voice_game.stories.readback import positions
from voice_game.stories.story import Sentence


def chirp(seed=0, seconds=0.5, rate=48_000):
    """A swelling tone that differs with `seed`, exact in 16 bits so that FLAC gives it back."""
    time = np.arange(round(seconds * rate)) / rate
    wave = np.sin(2 * np.pi * (300 + 7 * (seed % 400)) * time) * np.sin(np.pi * time / seconds)
    return Clip((np.round(wave * 6000) / 32768).astype(np.float32), rate)


def same(heard, told):
    return (
        heard is not None
        and heard.rate == told.rate
        and np.array_equal(heard.samples, told.samples)
    )


def sentence(index=0, tile="castle", **more):
    return Sentence(index, tile, f"the {tile}", "bear", "Bear", **more)


def tell(shelf, title="The castle", count=3):
    story_id = shelf.begin(title, "en")
    for index in range(count):
        shelf.keep(story_id, sentence(index), chirp(index))
    shelf.finish(story_id)
    return shelf.get(story_id)


def keepsake(shelf, story, pieces=None, picture=None):
    """With a short tone for each position, unless `pieces` gives the read-back."""
    pieces = pieces or [chirp(place + 1, 0.3, 44_100) for place in positions(story)]
    return Keepsake(shelf, story, _english(), picture or assets.pictures().get, lambda: pieces)


@cache
def _english():
    return load_language("en")


def contents(folder):
    files = (path for path in folder.rglob("*") if path.is_file() and path.name != ".lock")
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in files}
