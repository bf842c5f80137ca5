import os
import shutil
import sys
import threading
from dataclasses import replace

import psutil
import pytest

from tests.harness.scripted_engines import ScriptedRecogniser
from tests.harness.speech import ears_of, offer, play_to, say, scene
from voice_game.conversation.vocabulary import Verdict, Vocabulary
from voice_game.errors import GameError
from voice_game.hearing.clips import hear_clip, until_done
from voice_game.hearing.ears import Ears
from voice_game.hearing.listener import AnswerListener
from voice_game.hearing.scorers.whisper.convert import convert
from voice_game.worker.engine import in_this_process

KOREAN = Vocabulary(
    "ko",
    {"cat": ("고양이",), "lion": ("사자",), "mum": ("엄마",)},
    {"stop": ("다섯",)},
    {"decoys": ("사과", "아니요", "not in the model")},
)


def korean(text):
    return scene(0.3, say(text, "ko", 75), 0.3)


@pytest.fixture
def opened():
    """Makes Ears, and gives the workers that they started."""
    made = []

    def open_ears(whisper, vosk):
        before = set(psutil.Process().children())
        made.append(ears_of(whisper, vosk))
        made[-1].warm_up().result(120)
        return made[-1], set(psutil.Process().children()) - before

    yield open_ears
    for ears in made:
        ears.close()


@pytest.mark.parametrize(
    ("text", "answer"),
    [("고양이", "cat"), ("사자", "lion"), ("엄마", "mum"), ("다섯", "stop"), ("사과", None)],
)
def test_vosk_alone(vosk_ears, text, answer):
    expected = Verdict(answer, "sure") if answer else Verdict()
    assert hear_clip(vosk_ears, KOREAN, korean(text)) == expected
    assert vosk_ears.judge(korean(text), KOREAN).result(30) == expected


@pytest.mark.parametrize("options", [{}, {"bear": ("bear",)}])
def test_vosk_survives_a_grammar_with_no_known_word(vosk_ears, options):
    assert hear_clip(vosk_ears, Vocabulary("ko", options), korean("사자")) == Verdict()


def test_vosk_captions_speech_only(vosk_ears):
    assert vosk_ears.caption(korean("안녕하세요"), "ko", {}).result(60).text
    assert not vosk_ears.caption(scene(3), "ko", {}).result(60).text


@pytest.mark.full
def test_whisper_answers_beside_a_vosk_that_knows_none_of_the_words(
    opened, whisper_models, korean_model
):
    ears, _ = opened(whisper_models, korean_model)
    assert hear_clip(ears, offer("rabbit", "fox"), scene(0.3, say("rabbit"))).answer == "rabbit"
    assert hear_clip(ears, offer("rabbit", "fox"), scene(0.3, say("window"))) == Verdict()


@pytest.mark.parametrize(
    ("first", "certainty", "expected"),
    [
        ("fox", "none", Verdict("fox", "likely")),
        ("bear", "sure", Verdict("bear", "sure")),
        ("window", "sure", Verdict()),
    ],
)
def test_the_first_recogniser_decides_and_the_second_only_seconds(first, certainty, expected):
    deciding = ScriptedRecogniser()
    deciding.will_hear(first, certainty)
    ears = Ears([in_this_process(deciding), in_this_process(ScriptedRecogniser("fox"))])
    assert hear_clip(ears, offer("bear", "fox"), scene(0.3, say("fox"))) == expected


@pytest.mark.parametrize(
    ("text", "answer"),
    [("help me", "help"), ("I don't know", "help"), ("the dog said help me", None)],
)
def test_judging_takes_only_a_whole_utterance(ears, text, answer):
    vocabulary = replace(offer(), options={"help": ("help me", "I don't know")}, commands={})
    assert ears.judge(scene(0.5, say(text), 0.5), vocabulary).result(30).answer == answer


def assert_survives_a_crash(ears, worker, vocabulary, word, answer):
    listener = AnswerListener(ears, vocabulary, await_worker=until_done)
    play_to(listener, word[: len(word) * 2 // 3])
    ears.warm_up().result(30)  # All that was asked so far has been done.
    # Stopped, it takes the next call in; killed, it never answers.
    worker.suspend()
    threading.Timer(0.5, worker.kill).start()
    assert play_to(listener, scene(4))[0] == Verdict()
    assert hear_clip(ears, vocabulary, word) == Verdict(answer, "sure")


@pytest.mark.parametrize("model", [0, pytest.param(1, marks=pytest.mark.full)])
@pytest.mark.full
def test_one_model_runs_alone_and_is_replaced_after_a_crash(opened, whisper_models, model):
    ears, (worker,) = opened([whisper_models[model]], None)
    word = scene(0.3, say("rabbit"), 0.1)
    assert_survives_a_crash(ears, worker, offer("rabbit", "fox"), word, "rabbit")


@pytest.mark.full
def test_vosk_is_replaced_after_a_crash(opened, korean_model):
    ears, (worker,) = opened([], korean_model)
    assert_survives_a_crash(ears, worker, KOREAN, korean("고양이"), "cat")


def truncated(model, name, folder):
    shutil.copytree(model, folder, copy_function=shutil.copy if os.name == "nt" else os.symlink)
    (folder / name).unlink()
    with (model / name).open("rb") as file:
        (folder / name).write_bytes(file.read(100_000))
    return folder


def assert_refused(opened, whisper, vosk, folder):
    with pytest.raises(GameError, match="voice-game setup") as refusal:
        opened(whisper, vosk)
    assert str(folder) in str(refusal.value)


@pytest.mark.parametrize("name", ["model.bin", "tokenizer.json"])
def test_a_damaged_whisper_model_is_named(opened, whisper_models, tmp_path, name):
    folder = truncated(whisper_models[0], name, tmp_path / "model")
    assert_refused(opened, [folder], None, folder)


@pytest.mark.full
def test_a_truncated_vosk_graph_is_named(opened, korean_model, tmp_path):
    folder = truncated(korean_model, "graph/HCLr.fst", tmp_path / "model")
    assert_refused(opened, [], folder, folder)


def test_one_damaged_recogniser_leaves_the_other_listening(opened, whisper_models, tmp_path):
    ears, _ = opened(whisper_models[:1], tmp_path)
    assert hear_clip(ears, offer("rabbit", "fox"), scene(0.3, say("rabbit"))).answer == "rabbit"
    (notice,) = [notice for notice in ears.notices if str(tmp_path) in notice]
    assert "The Whisper recogniser carries on" in notice


@pytest.mark.parametrize("library", ["ctranslate2", "vosk"])
def test_a_library_that_cannot_load_is_not_called_a_damaged_model(
    opened, tmp_path, monkeypatch, library
):
    failure = "import sys; sys.platform = 'win32'; raise ImportError('DLL load failed')"
    (tmp_path / f"{library}.py").write_text(failure)
    monkeypatch.setenv("PYTHONPATH", str(tmp_path), prepend=os.pathsep)
    with pytest.raises(GameError, match=rf"^{library} .* Visual C\+\+"):
        opened(*(([], tmp_path) if library == "vosk" else ([tmp_path], None)))


def test_nor_is_it_called_a_damaged_download(tmp_path, monkeypatch):
    (tmp_path / "ctranslate2.py").write_text("raise FileNotFoundError('Could not find module')")
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.delitem(sys.modules, "ctranslate2", raising=False)
    monkeypatch.setattr(sys, "platform", "win32")
    with pytest.raises(GameError, match=r"Visual C\+\+"):
        convert(tmp_path, tmp_path / "converted")


def test_missing_models_are_named(opened, tmp_path):
    assert_refused(opened, [tmp_path], None, tmp_path)
    assert_refused(opened, [], tmp_path, tmp_path)
    with pytest.raises(GameError, match="voice-game setup"):
        ears_of([], None)


def test_a_damaged_download_is_not_converted(tmp_path):
    for name in ("config.json", "tokenizer.json", "model.safetensors"):
        (tmp_path / name).write_text("{}")
    with pytest.raises(GameError, match="voice-game setup"):
        convert(tmp_path, tmp_path / "converted")
    assert not (tmp_path / "converted").exists()
