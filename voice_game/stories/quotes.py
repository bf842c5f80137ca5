"""Finds the child's words that a line of narration points to, as they are today.

Narration holds no copy of them. So a sentence that is deleted, retold or no longer played changes
in every line that quotes it, in its own story and in later ones.
"""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Protocol

from voice_game.conversation.tale import Quote
from voice_game.errors import GameError
from voice_game.languages.sentences import sentences_of
from voice_game.stories.story import Narration, Sentence, Story

# A longer answer would swamp the line that it is played in.
_LONGEST_SECONDS, _MOST_TYPED_WORDS = 15.0, 30


class Stories(Protocol):
    def get(self, story_id: str) -> Story: ...
    def as_played(self, story: Story) -> Story: ...


@dataclass(frozen=True)
class Quoted:
    story: str
    # Cut down to what is quoted: `text` is the typed words, and `file` the recording.
    answer: Sentence
    question: str = ""


def is_quotable(sentence: Sentence) -> bool:
    typed_words = len(sentence.typed_answer.split())
    is_short = sentence.seconds <= _LONGEST_SECONDS and typed_words <= _MOST_TYPED_WORDS
    return sentence.play_voice and is_short and bool(sentence.file or typed_words)


def find(shelf: Stories, quote: Quote) -> Quoted | None:
    with suppress(GameError):  # The story has been deleted.
        return _found_in(shelf.as_played(shelf.get(quote.story)), quote)
    return None


def narration_at(
    shelf: Stories, story: Story, position: int
) -> Iterator[tuple[Narration, Quoted | None]]:
    """A line whose quote has gone is left out whole."""
    for line in story.narration_at(position):
        if not (quote := line.quote):
            yield line, None
        elif quoted := (
            find(shelf, quote) if quote.story else _found_in(shelf.as_played(story), quote)
        ):
            yield line, quoted


def written_narration(shelf: Stories, story: Story, position: int, marks: Mapping[str, str]) -> str:
    """`marks` are a language's [storybook] words."""
    lines = (
        (
            line.text,
            *((quoted.question, _written(quoted.answer, marks)) if quoted else ()),
            line.tail,
        )
        for line, quoted in narration_at(shelf, story, position)
    )
    return " ".join(words for line in lines for words in line if words)


def _written(answer: Sentence, marks: Mapping[str, str]) -> str:
    if not (words := " ".join(filter(None, (answer.text, answer.trusted_caption)))):
        return marks["unwritten"].format(teller=answer.teller_name)
    words = marks["quoted"].format(words=words)
    is_guess = answer.is_guess and answer.trusted_caption
    return marks["guessed"].format(words=words) if is_guess else words


def _found_in(story: Story, quote: Quote) -> Quoted | None:
    if not (sentence := story.sentence(quote.index)) or not sentence.play_voice:
        return None
    sentence = replace(sentence, language=sentence.language or story.language)
    if quote.what == "friend":
        name = sentence.friend_as_answer()
        return Quoted(story.id, name) if name else None
    if not is_quotable(sentence):
        return None
    asked = sentences_of(sentence.text[: sentence.answer_at]) if quote.what == "recap" else []
    return Quoted(
        story.id, replace(sentence, text=sentence.typed_answer), "".join(asked[-1:]).strip()
    )
