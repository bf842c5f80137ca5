"""Faults that need processes of their own. test_faults.py runs each as `-m ... NAME FOLDER`."""

import itertools
import os
import random
import resource
import signal
import subprocess
import sys
import time
from contextlib import contextmanager, suppress
from pathlib import Path

import pytest

from tests.stories.making import chirp, contents, keepsake, same, sentence, tell
from voice_game.errors import GameError
from voice_game.sharing.sound_file import export_sound
from voice_game.stories.retrying_shelf import RetryingShelf
from voice_game.stories.shelf import Shelf

TILES = 3


def forked(job):
    if pid := os.fork():
        return pid
    try:
        job()
        os._exit(0)
    finally:
        sys.excepthook(*sys.exc_info())
        os._exit(1)


def tell_for_ever(folder, announcements):
    """Stories, retakes and captions, announcing each take only once `keep` has returned."""
    shelf = Shelf(folder)
    os.write(announcements, b"\n")
    for number in itertools.count():
        story_id = shelf.begin(f"Story {number}", "en")
        for take in range(2 * TILES):
            kept = shelf.keep(story_id, sentence(take % TILES, text=str(take)), chirp(take, 0.05))
            os.write(announcements, f"{story_id} {take}\n".encode())
            shelf.set_guess(story_id, kept, "words", True)
        shelf.finish(story_id)


def check_nothing_is_lost(folder, announced):
    shelf = Shelf(folder)
    stories = {story.id: story for story in shelf.stories()}
    for story_id, take in announced:
        assert int(stories[story_id].sentence(int(take) % TILES).text) >= int(take)
    for story in stories.values():
        for each in story.sentences:
            assert same(shelf.voice(story.id, each), chirp(int(each.text), 0.05))
    assert shelf.notices == []


def killed(folder, times=200):
    chance = random.Random(0)
    tell(Shelf(folder / "warm"))  # Loads every library before the forks.
    start = time.monotonic()
    tell(Shelf(folder / "warm"), count=2 * TILES)
    one_story = time.monotonic() - start
    kept = caught_writing = 0
    for number in range(times):
        home = folder / str(number // 5)  # Each shelf is crashed five times over.
        reading, writing = os.pipe()
        pid = forked(lambda home=home, writing=writing: tell_for_ever(home, writing))
        os.close(writing)
        with open(reading) as announcements:
            announcements.readline()
            time.sleep(chance.uniform(0, one_story))
            os.kill(pid, signal.SIGKILL)
            assert os.waitpid(pid, 0)[1] == signal.SIGKILL
            announced = [line.split() for line in announcements]
        kept += len(announced)
        caught_writing += any(home.rglob("*.partial"))
        check_nothing_is_lost(home, announced)
    assert kept
    assert caught_writing
    print(f"{times} kills, {kept} sentences kept, {caught_writing} left a half-written file")


def two_copies(folder):
    shared = Shelf(folder).begin("Shared", "en")

    def play(first):
        shelf = Shelf(folder)
        for index in range(first, 30, 2):
            kept = shelf.keep(shared, sentence(index, text=str(index)), chirp(index, 0.05))
            shelf.set_guess(shared, kept, str(index), True)
            shelf.keep(shelf.begin("Own", "en"), sentence(text="0"), chirp(0, 0.05))
            shelf.stories()
        assert shelf.notices == []

    for pid in [forked(lambda first=first: play(first)) for first in (0, 1)]:
        assert os.waitpid(pid, 0)[1] == 0
    check_nothing_is_lost(folder, [])
    assert len(Shelf(folder).stories()) == 31
    assert [s.caption for s in Shelf(folder).get(shared).sentences] == list(map(str, range(30)))


def an_evening_with(fault, folder, cure):
    shelf = Shelf(folder)
    old = tell(shelf)
    tonight = RetryingShelf(shelf)
    story_id = tonight.begin("Tonight", "en")
    tonight.keep(story_id, sentence(0), chirp(0))
    before, kept = contents(folder), keepsake(shelf, old, [chirp(7, 2)])
    with fault(folder):
        for failing in (old.id, shelf.begin("New", "en")):
            with pytest.raises(GameError, match=cure):
                shelf.keep(failing, sentence(0), chirp(7, 2))
        with pytest.raises(GameError, match="cannot be written"):
            export_sound([kept], folder / "out.wav")
        tonight.keep(story_id, sentence(1), chirp(1, 2))
        tonight.finish(story_id)
        assert [tonight.is_safe(story_id, index) for index in (0, 1)] == [True, False]
        assert cure in tonight.trouble
        first, second = tonight.get(story_id).sentences
        assert same(tonight.voice(story_id, first), chirp(0))
        assert same(tonight.voice(story_id, second), chirp(1, 2))
        assert contents(folder) == before
    tonight.flush()
    saved = Shelf(folder).get(story_id)
    assert (tonight.trouble, saved.complete) == (None, True)
    assert same(shelf.voice(story_id, saved.sentences[1]), chirp(1, 2))


@contextmanager
def file_size_limit(folder):
    usual = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (2_000, usual[1]))
    yield
    resource.setrlimit(resource.RLIMIT_FSIZE, usual)


@contextmanager
def no_space(folder):
    filler = folder.parent / "filler"
    with suppress(OSError):
        filler.write_bytes(bytes(2_000_000))
    yield
    filler.unlink()


@contextmanager
def read_only(folder):
    subprocess.run(["mount", "-o", "remount,ro,bind", folder.parent], check=True)
    yield
    subprocess.run(["mount", "-o", "remount,rw,bind", folder.parent], check=True)


def on_a_small_disk(fault, cure):
    """Needs a mount namespace of its own. Unlike permissions, this stops root too."""

    def scenario(folder):
        subprocess.run(["mount", "-t", "tmpfs", "-o", "size=1m", "small", folder], check=True)
        an_evening_with(fault, folder / "stories", cure)

    return scenario


SCENARIOS = {
    "killed": killed,
    "two-copies": two_copies,
    "size-limit": lambda folder: an_evening_with(file_size_limit, folder, "free some space"),
    "full": on_a_small_disk(no_space, "free some space"),
    "read-only": on_a_small_disk(read_only, "make that folder writable"),
}

if __name__ == "__main__":
    SCENARIOS[sys.argv[1]](Path(sys.argv[2]))
