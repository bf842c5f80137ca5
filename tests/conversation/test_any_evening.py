"""No sequence of answers, silences and commands crashes or traps the conversation."""

import json
import os
import random

import msgspec
from hypothesis import Phase, given, settings
from hypothesis import strategies as st

from tests.harness.paper import WORLDS, play, silent, willing
from voice_game.conversation.chance import Chance
from voice_game.conversation.context import EveningSetup
from voice_game.conversation.driver import Conversation
from voice_game.conversation.evening import Evening
from voice_game.conversation.profile import ANIMALS, Profile
from voice_game.conversation.steps import ANY_SOUND, Answer, Ask, Record, Told
from voice_game.family.progress import evening_from
from voice_game.games.catalogue import GAME_OPTIONS, GAMES


def options(per_child):
    wanted = (option for option in GAME_OPTIONS.values() if option.per_child == per_child)
    return st.fixed_dictionaries({option.key: st.sampled_from(option.values) for option in wanted})


profiles = st.builds(
    Profile,
    animal=st.sampled_from(("", "", *ANIMALS)),
    answering=st.sampled_from(("voice", "voice", "one-switch", "two-switch", "any-sound")),
    patience=st.sampled_from(("normal", "more")),
    options=options(per_child=True),
)
setups = st.fixed_dictionaries(
    {
        "game": st.sampled_from(("", *GAMES)),
        "players": st.sampled_from((None, 1, 2, 3, 4, 5)),
        "children": st.lists(profiles, max_size=3).map(tuple),
        "daytime": st.booleans(),
        "time_limit": st.sampled_from((None, None, 60, 600)),
        "options": options(per_child=False),
        "language": st.sampled_from(("en", "fr")),
        "seed": st.integers(0, 10_000),
    }
)


def unruly(seed, turns, then):
    """A child who says anything at all for a while."""
    dice, left = random.Random(seed), iter(range(turns))

    def child(request):
        if next(left, None) is None:
            return then(request)
        if isinstance(request, Record):
            outcomes = [Told(o) for o in ("kept", "kept", "brief", "long", "silence", "skipped")]
            return dice.choice(outcomes + [Told("command", c) for c in request.commands])
        words = (*request.options, *request.also)
        odd = [
            Answer(),
            Answer(ANY_SOUND, dice.choice(("voice", "key", "next-key"))),
            Answer(ANY_SOUND, likely=dice.choice((*words, *request.commands))),
            Answer(ANY_SOUND, overlapped=True, unbroken=dice.random() < 0.3),
            *map(Answer, dice.sample(request.commands, min(2, len(request.commands)))),
        ]
        return dice.choice(odd) if dice.random() < 0.4 else Answer(dice.choice(words))

    return child


# Shrinking an evening that never ends would take minutes.
@settings(max_examples=150 if os.environ.get("CHECK_IN_FULL") else 50, phases=[Phase.generate])
@given(setups, st.integers(0, 10_000), st.integers(0, 300), st.sampled_from((willing, silent)))
def test_every_evening_ends_and_every_checkpoint_can_be_saved(setup, seed, turns, then):
    played = play(unruly(seed, turns, then), **setup)
    assert played.reason in ("finished", "stopped", "asleep", "time")
    assert not any(mark in played.text for mark in "{}")
    for evening in played.evenings[::7]:
        if evening.stage == "play":
            assert evening_from(json.loads(msgspec.json.encode(evening)), GAMES) == evening


@settings(max_examples=15)
@given(st.integers(0, 10_000), st.sampled_from(tuple(GAMES)))
def test_what_is_foreseen_is_what_then_happens(seed, game):
    conversation = Conversation(EveningSetup(GAMES, game=game, **WORLDS), Evening(Chance(seed)))
    child, request = unruly(seed, 60, willing), conversation.advance().request
    while isinstance(request, Ask):
        reply = child(request)
        list(conversation.imagine(Answer("stop")))
        foreseen = list(conversation.imagine(reply))
        passage = conversation.advance(reply)
        assert foreseen == [*passage.steps, passage.request]
        request = passage.request
