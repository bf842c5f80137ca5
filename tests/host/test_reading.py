from contextlib import closing

import numpy as np
import pytest
from scipy.signal import fftconvolve

from tests.harness import voices
from tests.harness.simulating import Simulation, listening
from voice_game import folders
from voice_game.app.engines import Engines
from voice_game.app.studio import Studio
from voice_game.audio import files
from voice_game.audio.loudness import evened
from voice_game.audio.samples import Clip, decibels
from voice_game.speaking.cache import SpeechCache
from voice_game.stories.readback import positions
from voice_game.stories.shelf import Shelf
from voice_game.stories.story import Sentence

LINES = (*voices.SENTENCES[:2], "and the dog said stop, stop, stop", *voices.SENTENCES[2:4])


def shelve(play_voice=True, gains=(1,) * 5, language="en"):
    shelf = Shelf(folders.home() / "stories")
    story = shelf.begin("The moon story", language, world="sea")
    for index, (line, gain) in enumerate(zip(LINES, gains, strict=False)):
        clip = voices.spoken(line)
        padded = np.pad(clip.samples * gain, 2 * clip.rate)
        sentence = Sentence(index, "moon", "the moon", "bear", "Bear", play_voice=play_voice)
        shelf.keep(story, sentence, Clip(padded, clip.rate))
    shelf.finish(story)
    return shelf, story


def at_tile(position):
    return {"event": "view", "game": "reading", "lit": position}


@pytest.mark.full
def test_sentences_come_in_order_trimmed_and_level_and_get_their_captions():
    shelf, story = shelve(gains=(1, 0.1, 1, 0.3, 2))
    evening = Simulation(real=["echo", "captions"])
    assert evening.run("", replay=story) == "read"
    clips, played = [voices.spoken(line) for line in LINES], evening.played()
    voices.assert_heard_in_order(clips, played)
    starts = [round(voices.find(clip, played)[0] * played.rate) for clip in clips]
    levels = [decibels(played.samples[start : start + 2 * played.rate]) for start in starts]
    assert max(levels) - min(levels) < 4
    assert evening.room.now() < sum(clip.seconds + 3 for clip in clips) + 12
    assert evening.said == "The moon story. The end. Told by Bear."
    assert not evening.events("command")
    assert "green dragon" in shelf.get(story).sentences[0].caption


@pytest.mark.full
@pytest.mark.parametrize("after", [0.3, 1.5, 2.5])
def test_stop_interrupts_the_story(after):
    _, story = shelve()
    evening = Simulation(real=["narrator"])
    evening.on(at_tile(3), lambda _: evening.say("stop", after))
    evening.on(listening("stop"), lambda _: evening.say("good night"))
    assert evening.run("", replay=story) == "stopped"
    assert voices.find(voices.spoken(LINES[4]), evening.played())[1] < 0.6


@pytest.mark.parametrize(
    ("command", "talk_over"),
    [("wait", True), ("again", True), ("stop", False)],
)
@pytest.mark.full
def test_a_command_is_heard_over_the_music_alone(command, talk_over):
    _, story = shelve(gains=(1,))
    evening = Simulation(real=["echo"], talk_over=talk_over)
    after = voices.spoken(LINES[0]).seconds + 1.6  # The take, its edges and its tile's sound.
    evening.on(at_tile(0), lambda _: evening.say(command, after))
    evening.on({"event": "command"}, lambda _: evening.after(0.5, evening.interrupt))
    evening.run("", replay=story)
    assert [heard["command"] for heard in evening.events("command")] == [command]
    assert evening.room.playback.bed is None or command == "again"


def test_the_title_is_the_childrens_until_an_adult_changes_it():
    shelf, story = shelve(gains=(1,))
    shelf.keep_title(story, title := voices.spoken(voices.TITLE))
    for heard in (True, False):
        evening = Simulation()
        evening.run("", replay=story)
        assert (voices.find(title, evening.played())[1] > 0.9) == heard
        assert evening.said.startswith(shelf.get(story).title)
        shelf.retitle(story, "Another title")
        shelf.set_title_plays(story, False)


def test_voices_stand_15_decibels_above_music_that_can_be_turned_off():
    _, story = shelve(gains=(1, 0.05))

    def played(**settings):
        evening = Simulation(**settings)
        evening.run("", replay=story)
        return evening.played()

    sound = played()
    for line in LINES[:2]:
        take = evened(voices.spoken(line)).at(sound.rate)
        start = np.argmax(fftconvolve(sound.samples, take[::-1], "valid"))
        mixed = sound.samples[start : start + len(take)]
        voice = take * np.dot(mixed, take) / np.dot(take, take)
        assert 15 < decibels(voice) - decibels(mixed - voice) < 30
    assert decibels(sound.samples[: sound.rate]) > -45
    assert decibels(sound.samples[-sound.rate // 4 :]) < -90
    for settings in ({"music": False}, {"quiet": True}):
        assert not played(**settings).samples[: sound.rate // 3].any()


def test_an_export_and_the_pages_pieces_are_what_the_speaker_plays():
    shelf, story_id = shelve(gains=(1, 1))
    evening, story = Simulation(), shelf.get(story_id)
    evening.run("", replay=story_id)
    with closing(Studio(evening.household)) as studio:
        whole, pieces = files.joined(studio.pieces(shelf, story)), []
        for position in positions(story):
            pieces.append(studio.piece(shelf, story, position, sum(p.seconds for p in pieces)))
    joined = Clip(np.concatenate([piece.samples for piece in pieces]), whole.rate)
    for other in (joined, evening.played()):
        assert abs(other.seconds - whole.seconds) < 0.6
        assert voices.find(Clip(whole.samples[: 2 * whole.rate], whole.rate), other)[1] > 0.95
        voices.assert_heard_in_order([voices.spoken(line) for line in LINES[:2]], other)


def test_a_french_story_is_framed_in_french_on_an_english_evening(monkeypatch):
    shelve(gains=(1,), language="fr")
    evening, voiced, narrator = Simulation(), [], Engines.narrator
    monkeypatch.setattr(
        Engines, "narrator", lambda e: voiced.append(e.language.code) or narrator(e)
    )
    evening.on(listening("menu"), lambda _: evening.press("line", "story"))
    evening.stop_at(listening("after"))
    evening.run("")
    assert "Et voilà, c’est fini. Une histoire racontée par Bear." in evening.said
    assert voiced == ["en", "fr"]


@pytest.mark.full
def test_a_giggle_does_not():
    _, story = shelve(gains=(1, 1, 1))
    evening = Simulation(real=["echo"])
    giggles = voices.recordings("sounds-household", "laughing") or [
        voices.spoken("hee hee ha ha ha")
    ]
    evening.on(at_tile(1), lambda _: [evening.say(giggle) for giggle in giggles])
    assert evening.run("", replay=story) == "read"
    assert not evening.events("command")
    voices.assert_heard_in_order([voices.spoken(line) for line in LINES[:3]], evening.played())


def test_the_narrator_reads_corrected_captions_and_leaves_doubtful_ones_to_the_child():
    shelf, story = shelve()
    shelf.correct(story, 0, "Words that a parent typed.")
    shelf.set_guess(story, shelf.get(story).sentences[1], "a wild guess", sure=False)
    evening = Simulation()
    evening.run("", replay=story, narrated=True)
    assert "Words that a parent typed." in evening.said
    assert "wild guess" not in evening.said
    assert voices.find(voices.spoken(LINES[0]), evening.played())[1] < 0.6
    assert voices.find(voices.spoken(LINES[1]), evening.played())[1] > 0.9


@pytest.mark.full
def test_a_voice_that_is_not_to_be_played_back_never_is_nor_is_it_traced_or_cached(
    tmp_path, monkeypatch
):
    shelf, story = shelve(play_voice=False, gains=(1, 1, 1))
    shelf.set_guess(story, shelf.get(story).sentences[1], "a wild guess", sure=False)
    shelf.correct(story, 0, f"Private talk about {tmp_path.name}.")
    evening, cached = Simulation(real=["narrator"]), []
    monkeypatch.setattr(SpeechCache, "get", lambda *_: None)
    monkeypatch.setattr(SpeechCache, "put", lambda _, key, clip: cached.append(repr(key)))
    evening.run("", replay=story, trace=tmp_path / "trace")
    assert any("The end" in key for key in cached)
    assert not [key for key in cached if "Private talk" in key or "moon" in key]
    assert all(voices.find(voices.spoken(line), evening.played())[1] < 0.6 for line in LINES)
    assert "Private talk" in evening.said
    assert "Private talk" not in (tmp_path / "trace").read_text()


def test_a_damaged_recording_leaves_the_rest_of_the_story():
    shelf, story = shelve()
    (shelf.folder / story / shelf.get(story).sentences[1].file).write_bytes(b"fLaC ruined")
    (shelf.folder / story / "story.json").write_text("{")
    evening = Simulation()
    assert evening.run("", replay=story) == "read"
    voices.assert_heard_in_order([voices.spoken(LINES[n]) for n in (0, 2, 3, 4)], evening.played())
    assert len(evening.events("notice")) == 2
