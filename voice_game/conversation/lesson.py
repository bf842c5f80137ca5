"""A short game in which a child teaches the narrator their own way of saying words."""

from voice_game.conversation.context import TurnContext
from voice_game.conversation.evening import Player
from voice_game.conversation.profile import ANIMALS, Profile
from voice_game.conversation.question import YES_NO, Question, put
from voice_game.conversation.steps import Effect, Flow, Learn, Say, Text, say

_WORDS = (*ANIMALS, *YES_NO, "stop")
_MOST_SILENCES = 3


def learn_from(context: TurnContext, child: Profile) -> Flow[None]:
    """Asks the child for each word twice, and stops if they lose interest."""
    yield say("lesson_hello", name=Text(child.name))
    silences = 0
    for word in _WORDS:
        for prompt in (say("lesson_word", word=word), say("lesson_again", word=word)):
            if not (yield from _hear(context, child, word, prompt)):
                silences += 1
                break
            silences = 0
        else:
            yield Effect("surprise")
            yield say("lesson_thanks")
        if silences == _MOST_SILENCES:
            break
    yield say("lesson_over", name=Text(child.name))


def _hear(context: TurnContext, child: Profile, word: str, prompt: Say) -> Flow[bool]:
    question = Question("lesson", Player("", profile=child), (prompt,), (word,))
    answer = yield from put(context, question, "choice", commands=())  # Any sound may be the word.
    if answer.value is not None and answer.by == "voice":
        yield Learn(child.name, word)
    return answer.value is not None
