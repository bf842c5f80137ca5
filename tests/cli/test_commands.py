"""The commands, run as a parent would run them, on a computer with no sound device."""

import os
import shutil
import subprocess
import zipfile

import pytest
import soundfile

from tests.harness import models, voices
from tests.harness.quick_engines import SparingRecogniser, plain_listening, quickened
from tests.harness.running import NO_DEVICE, PROGRAM, listed_stories, read_trace, run, typed_game
from tests.harness.wine import wine_lacks
from voice_game import folders
from voice_game.app.household import household_for
from voice_game.audio.files import read_sound, write_sound
from voice_game.audio.samples import Clip, silence
from voice_game.cli import demo, hearing, main
from voice_game.family.settings import change_setting
from voice_game.hearing.recogniser import Caption
from voice_game.stories.shelf import Shelf
from voice_game.stories.story import Sentence

pytestmark = pytest.mark.usefixtures("whisper_models")

TYPED_GAME = "\n" * 200


def refused(*arguments, **options):
    result = run(*arguments, **options)
    assert result.returncode == 1
    assert "Traceback" not in result.stderr
    assert "unexpected" not in result.stderr
    return result.stderr.splitlines()[-1]


@pytest.fixture
def piper_speaks(home):
    change_setting(home, "voice", "piper")


quick_voice = pytest.mark.usefixtures("piper_speaks")


@pytest.fixture
def recogniser():
    return SparingRecogniser(captions=True)


@pytest.fixture
def run_here(recogniser, capsys, monkeypatch):
    """In this process, with the recogniser that tests share and hardly any narration."""

    def household(*arguments, **options):
        return quickened(household_for(*arguments, **options), recogniser, brief=True)

    def run_here(*arguments):
        assert main.main(list(map(str, arguments))) == 0
        return capsys.readouterr().out

    monkeypatch.setattr(main, "start_log", lambda: None)
    for module in (demo, hearing):
        monkeypatch.setattr(module, "household_for", household)
    return run_here


@pytest.fixture
def shelf(home):
    shelf = Shelf(home / "stories")
    story = shelf.begin("The <b>moon</b> story", "en")
    for index, words in enumerate(voices.SENTENCES[:2]):
        shelf.keep(story, Sentence(index, "moon", "the moon", "bear", "Zoé"), voices.spoken(words))
    shelf.finish(story)
    return shelf


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("dance", "'dance'"),
        ("play chess", "'chess'"),
        ("play dodo --players 5", "from 1 to 4"),
        ("play dodo --players 0", "from 1 to 4"),
        ("play dodo --seed soon", "--seed"),
        ("play dodo --language tlh", "choose one of en, fr"),
        ("play dodo --trace /no/such/folder/trace", "/no/such/folder/trace"),
        pytest.param(
            "play dodo --microphone Nonesuch", "Nonesuch", marks=wine_lacks("sound devices")
        ),
        ("demo --out /no/such/folder/demo.wav", "/no/such/folder/demo.wav"),
        ("replay", "no story"),
        ("replay ../../etc", "../../etc"),
        ("export last --out story.pdf", ".mp3"),
        ("hear nothing.wav", "nothing.wav"),
        (f"hear --choices , {__file__}", "--choices"),
        (f"hear --choices yes,no {__file__}", "test_commands.py"),
        ("import nothing.zip", "nothing.zip"),
        ("correct last", "--title"),
        ("settings volme 1", "volume"),
        ("setup --model whisper-huge", "whisper-tiny"),
        ("setup --from /no/such/folder", "/no/such/folder"),
    ],
)
def test_a_bad_argument_gets_one_sentence_naming_it(arguments, cause):
    assert cause.replace("/", os.sep) in refused(*arguments.replace("/", os.sep).split())


@pytest.mark.full
def test_with_no_sound_device_a_bare_run_says_so_and_demonstrates(home, tmp_path):
    result = run("--seed", "1", "--trace", tmp_path / "trace")
    assert result.returncode == 0
    assert "no sound device" in result.stderr
    trace = read_trace(tmp_path / "trace")
    assert (trace[-1]["event"], trace[-1]["reason"]) == ("end", "finished")
    assert [event["t"] for event in trace] == sorted(event["t"] for event in trace)
    choices = {e["id"]: e for e in trace if e["event"] == "listen" and e["kind"] == "choice"}
    heard = [e for e in trace if e["event"] == "heard" and e["id"] in choices]
    assert sum(e["answer"] in choices[e["id"]]["choices"] for e in heard) >= 5
    assert 180 < soundfile.info(home / "demo.wav").duration < 11 * 60
    (story,) = listed_stories()
    assert (story["demo"], story["complete"]) == (True, True)
    assert story["sentences"] == len({e["index"] for e in trace if e["event"] == "kept"})
    # The demonstration is not the family: no menu of stories, and nothing remembered.
    first = run("play", typed="")
    assert "hear a story" not in first.stdout
    assert not (home / "saved-game.json").exists()


def test_with_no_sound_device_a_bare_run_begins_a_demonstration():
    pipes = {"stdout": subprocess.DEVNULL, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen(PROGRAM, env=os.environ | NO_DEVICE, **pipes) as game:
        said = game.stderr.readline()
        game.kill()
    assert "no sound device here, so this is a demonstration" in said


def test_a_demonstration_is_played_to_its_end_and_marked(home, run_here, recogniser, monkeypatch):
    words_for = demo.SyntheticPlayers.words_for

    def overheard(players, question):
        recogniser.will_hear((words := words_for(players, question)) or "")
        return words

    monkeypatch.setattr(demo.SyntheticPlayers, "words_for", overheard)
    monkeypatch.setattr(recogniser, "caption", lambda *_: Caption())
    with plain_listening():
        run_here("demo", "tell", "--seed", 1)
    (story,) = Shelf(home / "stories").stories()
    assert (story.demo, story.complete) == (True, True)
    assert all(sentence.file for sentence in story.sentences)
    assert soundfile.info(home / "demo.wav").duration > sum(s.seconds for s in story.sentences)
    assert not (home / "memory.json").exists()


def test_with_no_microphone_typed_lines_play_and_a_seed_gives_the_same_tiles():
    def play(**answers):
        answers["sentence"] = ["A secret at the end."] * 20
        result = typed_game("play", "tell", "--players", 2, "--seed", 7, answers=answers)
        assert result.returncode == 0
        assert "no microphone" in result.stderr
        assert "A secret at the end." in result.stdout
        assert "secret" not in str(result.trace)
        return result

    first = play(animal=["I want the BEAR\r", "2"], listen=["listen"])
    heard = [e["answer"] for e in first.trace if e["event"] == "heard"]
    assert heard[:2] == ["bear", "fox"]
    assert play(family=["yes"]).tiles == first.tiles


@pytest.mark.full
def test_the_end_of_typed_input_stops_the_game_and_it_is_offered_again(tmp_path):
    result = run("play", "dodo", "--players", 2, "--trace", tmp_path / "trace", typed="\n" * 7)
    assert result.returncode == 0
    assert read_trace(tmp_path / "trace")[-1]["reason"] == "stopped"
    again = run("play", "dodo", typed=TYPED_GAME)
    assert "we didn't finish our game" in again.stdout
    assert listed_stories()[0]["complete"]
    assert "didn't finish" not in run("play", "dodo").stdout


@pytest.mark.full
def test_a_familys_own_tile_comes_out_of_the_bag_in_plain_french(home):
    (home / "tiles").mkdir(parents=True)
    (home / "tiles" / "tiles.ini").write_text("[la maison de Mamie]\n", encoding="utf-16")
    assert run("settings", "language", "fr").returncode == 0
    games = (run("play", "tell", "--plain", "--seed", s, typed=TYPED_GAME).stdout for s in range(9))
    output = next(text for text in games if "la maison de Mamie" in text)
    assert not set(output) & set("\x1b\r♪✓❝")


def test_hear_prints_a_line_for_each_file(tmp_path):
    clips = {word: voices.spoken(word) for word in ("bear", "stop", "dinosaur")}
    clips["silence"] = Clip(silence(1, 8_000), 8_000)
    for name, clip in clips.items():
        write_sound(tmp_path / f"{name}.wav", clip)
    files = [tmp_path / f"{name}.wav" for name in clips]
    lines = run("hear", "--choices", "Bear, fox", *files).stdout.splitlines()
    assert lines == [
        f"{file}\t{heard}" for file, heard in zip(files, ("Bear", *"---"), strict=True)
    ]


@pytest.mark.full
def test_hear_takes_a_command_as_a_choice_and_gives_a_caption_without_any(tmp_path, run_here):
    write_sound(tmp_path / "stop.wav", voices.spoken("stop"))
    assert run_here("hear", "--choices", "stop,go", tmp_path / "stop.wav").endswith("\tstop\n")
    write_sound(tmp_path / "told.mp3", voices.spoken(voices.SENTENCES[0]))
    assert "green dragon" in run_here("hear", tmp_path / "told.mp3")


def test_a_damaged_model_is_named(tmp_path):
    folder = tmp_path / "models"
    for name in ("whisper-tiny", "whisper-base"):
        shutil.copytree(models.MODELS / name, folder / name, ignore=lambda *_: ["model.bin"])
        (folder / name / "model.bin").write_bytes(b"half a download")
    (folder / "vosk-en.unavailable").touch()
    write_sound(tmp_path / "a.wav", voices.spoken("yes"))
    sentence = refused("hear", tmp_path / "a.wav", VOICE_GAME_MODELS=str(folder))
    assert str(folder / "whisper-") in sentence
    assert "voice-game setup" in sentence


@pytest.mark.parametrize("suffix", ["mp3", pytest.param("wav", marks=pytest.mark.full)])
@quick_voice
@pytest.mark.full
def test_an_exported_story_holds_its_sentences_and_overwrites_nothing(shelf, tmp_path, suffix):
    out = tmp_path / f"story.{suffix}"
    assert run("export", "last", "--out", out).returncode == 0
    voices.assert_heard_in_order([voices.spoken(s) for s in voices.SENTENCES[:2]], read_sound(out))
    before = out.read_bytes()
    assert str(out) in refused("export", "last", "--out", out)
    assert out.read_bytes() == before


@quick_voice
@pytest.mark.full
def test_corrections_reach_the_storybook_as_text(shelf, tmp_path):
    assert run("correct", "last", "--sentence", 2, "--caption", "<script>7 cakes").returncode == 0
    assert "2. Zoé, the moon: <script>7 cakes" in run("stories", "last").stdout
    assert run("export", "last", "--out", tmp_path / "book.html").returncode == 0
    page = (tmp_path / "book.html").read_text(encoding="utf-8")
    assert "&lt;script&gt;7 cakes" in page
    assert "<b>moon" not in page


@pytest.mark.full
def test_a_deleted_story_is_gone_and_an_archive_brings_it_back(shelf, home, tmp_path):
    before = listed_stories()
    assert run("export", "all", "--out", tmp_path / "all.zip").returncode == 0
    assert len(zipfile.ZipFile(tmp_path / "all.zip").namelist()) == 3
    assert "Nothing was deleted" in refused("delete", "last")
    assert "no sentence 9" in refused("correct", "last", "--sentence", 9, "--caption", "x")
    assert "no sentence 9" in refused("delete", "last", "--sentence", 9, "--yes")
    assert run("delete", "last", "--sentence", 1, typed="yes\n").returncode == 0
    assert len(list(home.rglob("*.flac"))) == 1
    assert run("delete", "last", "--yes").returncode == 0
    left = [path.name for path in home.rglob("*") if path.is_file() and path.stat().st_size]
    assert left == ["story-box.json"]  # It holds a digest of the id, and nothing that was told.
    assert run("import", tmp_path / "all.zip").returncode == 0
    assert listed_stories() == before


def test_replay_with_no_speaker_suggests_an_export(shelf):
    assert "voice-game export" in refused("replay")


@pytest.mark.full
def test_doctor_gives_a_cure_for_missing_devices():
    result = run("doctor")
    assert result.returncode == 1
    rows = [row for row in result.stdout.splitlines() if not row.startswith("“")]
    assert rows[:2] == [
        "FAULT  No microphone was found. Plug one in, and check again.",
        "FAULT  No speaker was found. Plug one in, and check again.",
    ]
    assert "ok     whisper-tiny is installed." in rows
    assert f"ok     Faults are noted in {folders.log_file()}" in rows
