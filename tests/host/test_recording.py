from concurrent.futures import Future, wait

import numpy as np
import pytest

from tests.harness import voices
from tests.harness.simulating import Simulation, listening
from voice_game.audio.samples import Clip
from voice_game.conversation.profile import Profile
from voice_game.hearing.ears import Ears
from voice_game.hearing.recogniser import Caption
from voice_game.host import fault_reporter

SECOND_TILE = listening("sentence", player="bear")


def tell(evening, *parts, gap=0.3):
    """The first child says these, and the evening stops at the second child's turn."""
    evening.on(listening("sentence"), lambda _: [evening.say(part, gap) for part in parts])
    evening.stop_at(SECOND_TILE)
    evening.run()
    return evening.kept()


@pytest.mark.parametrize(("patience", "pause", "gain"), [("normal", 2.5, 0.056), ("more", 6, 1)])
def test_no_word_is_lost_to_a_pause(patience, pause, gain):
    parts = [voices.spoken(words) for words in ("once upon a time", "there was", "a big castle")]
    quiet = [Clip(part.samples * gain, part.rate) for part in parts]
    _, kept = tell(Simulation(patience=patience), *quiet, gap=pause)
    voices.assert_heard_in_order(parts, kept)


def test_a_sentence_that_has_barely_begun_gets_more_appended():
    evening = Simulation()
    evening.on(listening("more"), lambda _: evening.say("who lived in a shoe"))
    sentence, kept = tell(evening, "dragon")
    assert voices.find(voices.spoken("dragon"), kept)[1] > 0.9
    assert voices.find(voices.spoken("who lived in a shoe"), kept)[1] > 0.9
    assert not sentence.short


@pytest.mark.parametrize(("more", "stored"), [(None, "a dragon"), ("who lived in a shoe", "")])
def test_the_caption_made_for_the_reply_is_stored_unless_more_is_added(monkeypatch, more, stored):
    (made := Future()).set_result(Caption("a dragon", sure=True))
    monkeypatch.setattr(Ears, "caption", lambda *_: made)
    evening = Simulation()
    if more:
        evening.on(listening("more"), lambda _: evening.say(more))
    at_next_turn = []
    evening.on(SECOND_TILE, lambda _: at_next_turn.append(evening.kept()[0].caption))
    tell(evening, "dragon" if more else "there was a big green dragon")
    assert at_next_turn == [stored]


def test_no_to_anything_more_stays_out_of_the_story():
    evening = Simulation()
    evening.on(listening("more"), lambda _: evening.say("that's all"))
    sentence, kept = tell(evening, "dragon")
    assert voices.find(voices.spoken("that's all"), kept)[1] < 0.6
    assert sentence.short


def test_stop_inside_a_sentence_is_a_story():
    evening = Simulation()
    tell(evening, "the dog said stop")
    assert not evening.events("listen", topic="stop")


def test_i_dont_know_brings_an_opening_that_is_kept_with_the_ending():
    evening = Simulation()
    evening.on(listening("sentence"), lambda _: evening.say("I don't know"))
    sentence, kept = tell(evening, "it was full of jam and honey")
    assert sentence.text.endswith("…")
    assert "?" not in sentence.text
    assert voices.find(voices.spoken("I don't know"), kept)[1] < 0.6


def retell(evening, take, choice):
    """The first child tells a sentence, asks to tell it again, and gives this take."""
    evening.on(listening("sentence"), evening.oblige)
    evening.on(SECOND_TILE, lambda _: evening.press("line", "oops"))
    evening.on(listening("retell"), lambda _: evening.press("line", "yes"))
    evening.on(listening("sentence"), lambda _: evening.say(take))
    evening.on(listening("more"), lambda _: None)
    evening.on(listening("take"), choice)
    evening.stop_at(SECOND_TILE)
    evening.run()
    return evening.kept()[1]


def test_a_retake_that_was_heard_and_chosen_erases_the_sentence_that_it_replaces(home):
    evening, take = Simulation(), voices.spoken("it was full of jam and honey")
    kept = retell(evening, take, lambda _: evening.say("the new one"))
    voices.assert_heard_in_order([take], kept)
    assert voices.find(evening.told[0], kept)[1] < 0.6
    assert voices.find(take, evening.played())[1] > 0.8
    assert len(list(home.glob("stories/*/*.flac"))) == 1


@pytest.mark.parametrize("take", ["ha ha ha", "no, keep it"])
@pytest.mark.parametrize("then", ["silence", "interrupt"])
def test_a_retake_that_was_not_chosen_leaves_the_sentence_as_it_was(home, take, then):
    evening = Simulation()
    kept = retell(evening, take, lambda _: then == "interrupt" and evening.interrupt())
    voices.assert_heard_in_order(evening.told[:1], kept)
    assert voices.find(voices.spoken(take), kept)[1] < 0.6
    assert (len(evening.events("kept")), len(list(home.glob("stories/*/*.flac")))) == (1, 1)


@pytest.mark.full
def test_a_long_sentence_is_invited_to_end_and_all_of_it_is_kept():
    evening = Simulation()
    parts = [voices.spoken(words) for words in voices.SENTENCES]
    count = next(n for n in range(99) if sum(parts[i % 10].seconds + 1 for i in range(n)) > 60.5)
    evening.on(listening("more"), lambda _: evening.say("and that was that"))
    _, kept = tell(evening, *(parts[n % 10] for n in range(count)), gap=1)
    assert "does your part end?" in evening.said
    assert kept.seconds > 60
    assert voices.find(voices.spoken("and that was that"), kept)[1] > 0.9


def test_press_to_finish_waits_for_the_key():
    evening = Simulation(children=(Profile("Sam", press_to_finish=True),))
    evening.on(
        {"event": "question", "topic": "sentence"}, lambda _: evening.after(30, evening.press)
    )
    _, kept = tell(evening, "a red balloon", "went over the wall", gap=11)
    voices.assert_heard_in_order(
        [voices.spoken(w) for w in ("a red balloon", "went over the wall")], kept
    )


@pytest.mark.full
def test_unlimited_waiting_does_not_use_up_the_sentence():
    _, kept = tell(Simulation(patience="unlimited"), voices.SENTENCES[0], gap=130)
    assert kept.seconds < 6
    voices.assert_heard_in_order([voices.spoken(voices.SENTENCES[0])], kept)


@pytest.mark.parametrize(
    ("cut", "wait"),
    [("interrupt", None), ("unplug", 10), pytest.param("unplug", None, marks=pytest.mark.full)],
)
def test_what_was_said_before_a_cut_is_kept(cut, wait, monkeypatch):
    if wait:
        monkeypatch.setattr(fault_reporter, "_DEVICE_WAIT_SECONDS", wait)
    evening, words = Simulation(), voices.spoken(" and ".join(voices.SENTENCES[:2]))
    action = (
        evening.interrupt
        if cut == "interrupt"
        else lambda: setattr(evening.room, "microphone_lost", True)
    )
    evening.on(listening("sentence"), lambda _: [evening.say(words), evening.after(3, action)])
    reason = evening.run()
    assert reason == ("interrupted" if cut == "interrupt" else "no-microphone")
    assert (
        voices.find(Clip(words.samples[: 2 * words.rate], words.rate), evening.kept()[1])[1] > 0.9
    )
    assert len(evening.events("listen")) == len(evening.events("heard"))
    assert cut == "interrupt" or 0 < evening.room.now() - (wait or 600) < 100


@pytest.mark.full
def test_a_television_in_the_background_does_not_keep_a_sentence_open():
    evening = Simulation()
    evening.play_in_the_background([voices.spoken(words) for words in voices.SENTENCES[1:]], 0.1)
    _, kept = tell(evening, voices.SENTENCES[0])
    assert kept.seconds < 20
    voices.assert_heard_in_order([voices.spoken(voices.SENTENCES[0])], kept)


@pytest.mark.parametrize("real", [(), pytest.param(["narrator"], marks=pytest.mark.full)])
def test_a_television_heard_during_the_questions_is_left_off_the_end_of_a_sentence(real):
    evening, sentence = Simulation(real=real), voices.spoken(voices.SENTENCES[0])
    evening.play_in_the_background([voices.spoken(words) for words in voices.SENTENCES[1:]], 0.1)
    evening.on(listening("animal"), lambda _: None)
    evening.recogniser.deaf = not real
    _, kept = tell(evening, voices.SENTENCES[0])
    begins, alike = voices.find(sentence, kept)
    assert alike > 0.85
    assert 0 < kept.seconds - begins - sentence.seconds < 1.5


def test_a_muted_microphone_records_nothing(home):
    evening = Simulation()
    evening.on({"event": "question", "topic": "sentence"}, lambda _: evening.inputs.mute(True))
    evening.stop_at(listening("either"))
    evening.run()
    assert evening.told
    assert not list(home.glob("stories/*/*.flac"))


@pytest.mark.full
def test_the_chimes_stay_out_of_the_recording():
    _, kept = tell(Simulation(real=["echo"]), voices.SENTENCES[0], gap=0.1)
    assert np.abs(kept.samples[: kept.rate // 20]).max() < 0.01


def test_a_take_never_replaces_one_that_its_teller_did_not_ask_to_redo():
    evening = Simulation()
    first, second = (voices.spoken(words) for words in voices.SENTENCES[:2])
    evening.on(
        listening("sentence"),
        lambda _: [evening.say(first), evening.after(3.5, lambda: evening.press("line", "again"))],
    )
    voices.assert_heard_in_order([first, second], tell(evening, second)[1])


def test_a_command_in_place_of_a_retake_leaves_the_sentence_as_it_was():
    evening = Simulation()
    evening.on(SECOND_TILE, lambda _: evening.press("line", "oops"))
    evening.on(listening("retell"), lambda _: evening.press("line", "yes"))
    evening.on(
        lambda e: (
            evening.events("listen", topic="retell") and listening("sentence").items() <= e.items()
        ),
        lambda _: evening.say("I don't know"),
    )
    evening.stop_at(SECOND_TILE)
    evening.run()
    kept = evening.kept()[1]
    voices.assert_heard_in_order(evening.told, kept)
    assert voices.find(voices.spoken("I don't know"), kept)[1] < 0.6
    assert len(evening.events("kept")) == 1


def test_a_stuck_recogniser_delays_neither_saving_nor_the_end(monkeypatch, home):
    evening, on_disk = Simulation(), []
    monkeypatch.setattr(Ears, "judge", lambda *_: Future())
    monkeypatch.setattr(Ears, "caption", lambda *_: Future())

    def await_worker(result):
        if wait([result], timeout=0 if evening.events("listen", kind="story") else None).not_done:
            on_disk.append(len(list(home.glob("stories/*/*.flac"))))

    evening.room.await_worker = await_worker
    evening.on(listening("sentence"), lambda _: evening.say("a red balloon flew away"))
    evening.on(SECOND_TILE, lambda _: evening.press("line", "stop"))
    evening.on(listening("stop"), lambda _: evening.press("line", "good night"))
    assert evening.run() == "stopped"
    assert on_disk[0] == 1
    assert evening.events("kept")[0]["t"] - evening.events("listen", kind="story")[0]["t"] < 11
    assert evening.room.now() - evening.events("effect", name="goodnight")[0]["t"] < 40
