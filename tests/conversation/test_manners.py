"""How a child who is misheard, silent, or elsewhere is treated."""

import itertools

import pytest

from tests.harness.paper import play, scripted, silent, willing
from voice_game.conversation.profile import Profile
from voice_game.conversation.steps import ANY_SOUND, Answer, Ask, Record, Told, WindDown


def dodo(child=willing, **setup):
    return play(child, **{"game": "dodo", "players": 2, **setup})


def animals(played):
    return [player.id for player in played.evenings[-1].players]


def tiles(played):
    return played.evenings[-1].table.path


def television(request):
    return Told("kept") if isinstance(request, Record) else Answer(ANY_SOUND)


def test_two_misses_lead_to_a_scan_where_any_sound_picks():
    played = dodo(scripted(animal=[ANY_SOUND, ANY_SOUND, None, "no", ANY_SOUND]))
    assert [ask.kind for ask in played.asked("animal")[:5]] == ["choice"] * 2 + ["scan"] * 3
    assert animals(played)[0] == "fox"


def test_a_scan_goes_round_twice_and_then_the_narrator_chooses():
    played = dodo(scripted(animal=[ANY_SOUND, ANY_SOUND, *[None] * 8]))
    assert [ask.focus for ask in played.asked("animal")[2:10]] == [
        "rabbit",
        "bear",
        "fox",
        "mouse",
    ] * 2
    assert "chosen_for_you" in played.keys


@pytest.mark.parametrize(
    ("reply", "animal"), [("yes", "fox"), ("mouse", "mouse"), ("no", "rabbit")]
)
def test_a_likely_answer_is_checked(reply, animal):
    played = dodo(scripted(animal=[Answer(ANY_SOUND, likely="fox")], confirm=[reply]))
    assert "Did you say Fox?" in played.lines
    assert animals(played)[0] == animal


def test_an_answer_damaged_by_talking_over_is_asked_for_once_more():
    played = dodo(scripted(animal=[Answer(ANY_SOUND, overlapped=True), "mouse"]))
    assert "once_more" in played.keys
    assert "missed" not in played.keys


def test_oops_takes_back_a_choice():
    assert animals(dodo(scripted(animal=["bear", "oops", "fox", "mouse"]))) == ["fox", "mouse"]


def test_oops_never_takes_back_a_draw():
    played = dodo(scripted(draw=["draw"] * 5 + ["oops"]))
    assert "oops_nothing" in played.keys
    assert tiles(played) == tiles(dodo())


def test_two_children_can_both_be_bear():
    assert animals(dodo(scripted(animal=["bear", "bear"]))) == ["little-bear", "big-bear"]


@pytest.mark.parametrize(
    ("reply", "reason"),
    [("goodnight", "stopped"), ("play", "finished"), (ANY_SOUND, "finished"), (None, "finished")],
)
def test_stopping_needs_a_particular_word(reply, reason):
    played = dodo(scripted(draw=["stop"], stop=[reply, reply]))
    assert played.asked("stop")[0].options == ("goodnight", "play")
    assert played.reason == reason


@pytest.mark.parametrize("command", ["again", "help", "need", "wait"])
def test_a_command_costs_no_turn_and_changes_no_tile(command):
    played, plain = dodo(scripted(draw=[command])), dodo()
    assert len(played.asked("draw")) == len(plain.asked("draw")) + 1
    assert tiles(played) == tiles(plain)


def test_a_wait_that_nobody_ends_saves_the_game():
    played = dodo(scripted(draw=["wait"], wait=[None]))
    assert (played.reason, played.keys[-2:]) == ("asleep", ["saved", "goodnight"])


def test_a_child_who_has_wandered_off_is_coaxed_once_and_can_come_back():
    turns = iter(range(99))

    def child(request):
        player = request.slot.teller if isinstance(request, Record) else request.player
        away = player and player.id == "bear" and next(turns) < 6
        return silent(request) if away else willing(request)

    played = dodo(child)
    assert sum(key.startswith("nudge") for key in played.keys) == 1
    assert (played.reason, played.evenings[-1].attention.wandered) == ("finished", ())


def test_a_television_is_asked_for_a_word_that_it_cannot_give():
    played = dodo(television)
    assert (played.reason, len(played.asked("awake"))) == ("asleep", 3)
    assert played.seconds < 600


def hitting_after(misses, *, on):
    """Gives the wanted word after so many misses, to the questions that `on` accepts."""
    tries = itertools.cycle([television] * misses + [willing])
    return lambda request: (next(tries) if on(request) else television)(request)


def test_a_television_that_often_hits_on_a_word_does_not_play_on():
    lucky = hitting_after(1, on=lambda request: request.topic != "awake")
    played = play(lucky, game="malin", players=2)
    assert played.reason == "asleep"
    assert played.seconds < 600


def test_a_child_who_is_misheard_as_often_is_asked_once_in_twelve_misses_and_plays_on():
    played = play(hitting_after(1, on=lambda _: True), game="malin", players=2)
    assert played.reason == "finished"
    assert 1 <= played.keys.count("awake") <= played.text.count("> [a sound]") // 12


def test_a_television_fails_the_hush_that_a_child_with_no_words_passes():
    usual = Profile(answering="any-sound")
    assert dodo(television, usual=usual).reason == "asleep"
    played = dodo(scripted(hush=[None] * 20), usual=usual)
    assert played.asked("hush")
    assert played.reason == "finished"


def test_a_child_who_claps_into_the_hush_is_told_why_it_is_asked_again():
    child = scripted(hush=[ANY_SOUND, *[None] * 20])
    played = dodo(child, usual=Profile(answering="any-sound"))
    assert played.keys.count("awake_hush_again") == 1
    assert played.reason == "finished"


def test_unbroken_sound_pauses_the_game_and_suggests_a_grown_up():
    crying = [Answer(ANY_SOUND, unbroken=True)] * 2
    played = dodo(scripted(draw=crying, level=["easy", *crying]))
    assert "upset" in played.keys
    assert played.reason == "finished"


@pytest.mark.parametrize(
    ("patience", "seconds"), [("normal", 8), ("more", 16), ("unlimited", None)]
)
def test_waiting_time_belongs_to_the_child(patience, seconds):
    played = dodo(children=(Profile("Ana", patience=patience), Profile("Bo")))
    assert [ask.seconds for ask in played.asked("draw")[:2]] == [seconds, 8]


def test_by_day_nobody_is_sent_to_sleep():
    for played in (dodo(daytime=True), dodo(silent, daytime=True)):
        assert not any(step.sleepy for step in played.of(WindDown))
        assert not {"asleep", "goodnight", "close_your_eyes"} & set(played.keys)


def test_a_time_limit_steers_to_the_story_and_refuses_more():
    played = play(scripted(after=["more"]), players=4, time_limit=240)
    assert {"late", "the_end", "after_too_late"} <= set(played.keys)
    assert played.seconds < 300 < play(players=4).seconds
    assert len(played.stories) == 1


def test_with_no_time_limit_there_can_be_more():
    assert len(play(scripted(after=["more"])).stories) == 2


def test_the_family_its_levels_and_what_it_was_taught_are_remembered():
    memory = dodo(scripted(animal=["bear", "fox"], level=["easy", "shapes"])).evenings[-1].memory
    played = dodo(memory=memory)
    assert "Bear and Fox again?" in played.lines
    assert not {"animal_first", "level_ask", "story_and_friend_notice", "teach_oops"} & set(
        played.keys
    )
    assert [ask.kind for ask in played.asked("draw")[:2]] == ["any", "choice"]


def test_a_stopped_game_is_offered_and_goes_on_where_it_was():
    stopped = dodo(scripted(draw=["draw"] * 5 + ["stop"], stop=["goodnight"])).evenings[-1]
    played = dodo(saved=(stopped,), seed=99, memory=stopped.memory)
    assert played.asked("resume")
    assert tiles(played) == tiles(dodo())
    assert tiles(dodo(scripted(resume=["no"]), saved=(stopped,), seed=99)) != tiles(played)


def test_a_child_can_join_leave_and_come_back():
    draws = ["draw", "join", "draw", "draw", "leave", *["draw"] * 4, "join"]
    played = dodo(scripted(draw=draws, join=["yes", "yes"], leave=["bear"]))
    players = [ask.player.id for ask in played.asked("draw")]
    assert "fox" in players
    assert "bear" not in players[5:10]
    assert "bear" in players[10:]
    assert played.reason == "finished"


def test_a_stopped_game_is_offered_when_it_is_chosen_though_another_was_stopped_since():
    stopping = {"draw": ["draw"] * 5 + ["stop"], "move": ["stop"], "stop": ["goodnight"]}
    saved = tuple(dodo(scripted(**stopping), game=game).evenings[-1] for game in ("malin", "dodo"))
    child = scripted(resume=["no", "yes"], game=["dodo"])
    played = play(child, saved=saved, seed=99, memory=saved[1].memory)
    assert len(played.asked("resume")) == 2
    assert tiles(played) == tiles(dodo())


def test_by_day_a_television_brings_a_rest_and_not_the_end():
    played = dodo(scripted(television, wait=["ready"] * 9, awake=[None] * 27), daytime=True)
    assert ("wait_for_you" in played.keys, played.reason) == (True, "finished")
    assert dodo(silent, daytime=True).reason == "stopped"


@pytest.mark.parametrize(
    ("command", "key"), [("wait", "wait"), ("help", "tell_more_help"), ("again", "tell_more")]
)
def test_commands_work_at_anything_more(command, key):
    child = scripted(sentence=[Told("brief")], more=[Told("command", command)])
    played = play(child, game="tell", players=2)
    assert key in played.keys
    assert [step.topic for step in played.of(Record)][:4] == [
        "sentence",
        "more",
        "more",
        "sentence",
    ]


def test_oops_at_anything_more_retells_that_very_sentence():
    told = [Told("kept"), Told("brief")]
    child = scripted(sentence=told, more=[Told("command", "oops")], retell=["yes"])
    slots = [step.slot for step in play(child, game="tell", players=2).of(Record)]
    assert [(slot.index, slot.retake) for slot in slots[:5]] == [
        (0, False), (1, False), (1, False), (1, True), (2, False),
    ]  # fmt: skip


def test_crying_in_place_of_a_sentence_pauses_the_game():
    played = play(scripted(sentence=[Told("long", crying=True)]), game="tell", players=2)
    assert "upset" in played.keys
    assert "tell_finish" not in played.keys


def test_a_fifth_child_tells_too_and_is_told_when_a_game_has_no_place():
    children = tuple(map(Profile, "ABCDE"))
    tellers = {
        step.slot.teller.profile.name for step in play(game="tell", children=children).of(Record)
    }
    assert tellers == set("ABCDE")
    assert "E, this game has only 4 places." in play(game="dodo", children=children).text


@pytest.mark.parametrize("topic", ["animal", "level", "draw", "listen"])
def test_crying_answers_nothing_and_the_question_is_put_again_after_a_rest(topic):
    played = dodo(scripted(**{topic: [Answer(crying=True)]}))
    assert "upset" in played.keys
    assert len(played.asked(topic)) == len(dodo().asked(topic)) + 1
    assert tiles(played) == tiles(dodo())


@pytest.mark.parametrize("command", ["wait", "again", "help"])
@pytest.mark.parametrize("topic", ["animal", "draw"])
def test_an_answer_that_is_always_heard_as_a_command_is_no_dead_end(command, topic):
    misheard = []

    def child(request):
        if getattr(request, "topic", "") == topic and len(misheard) < 4:
            misheard.append(command in request.commands)
            if misheard[-1]:
                return Answer(command)
        return willing(request)

    played = dodo(child, players=1)
    obeyed = 1 if (command, topic) == ("wait", "animal") else 3
    assert misheard == [True] * obeyed + [False]
    assert any(ask.topic == "draw" for ask in played.of(Ask))
