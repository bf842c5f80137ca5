"""A story in writing, as the book, the film, the page and the terminal show it."""

from typing import NamedTuple

from voice_game.conversation.steps import Say, Text
from voice_game.languages.language import Language
from voice_game.languages.wording import Wording
from voice_game.stories.quotes import Stories, written_narration
from voice_game.stories.story import Sentence, Story


class WrittenPart(NamedTuple):
    narration: str  # What comes before the tile. Any guess in it is marked.
    narrator: str = ""
    child: str = ""


def written_parts(shelf: Stories, story: Story, language: Language) -> list[WrittenPart]:
    """Returns the writing for each sentence, and then for the ending."""
    marks, parts = language.section("storybook"), []
    for position, sentence in enumerate(story.sentences):
        # A recogniser's doubtful guess is not for keeping, so the tile is named instead.
        line, caption = sentence.text, sentence.trusted_caption
        if not line and sentence.tile_name and (sentence.short or not caption):
            line = Wording(language).peek(introduction(sentence, first=position == 0)).text
        parts.append(WrittenPart(written_narration(shelf, story, position, marks), line, caption))
    return [*parts, WrittenPart(written_narration(shelf, story, len(story.sentences), marks))]


def introduction(sentence: Sentence, *, first: bool) -> Say:
    key = "read_short_first" if first else "read_short"
    return Say(key, {"tile": Text(sentence.tile_name)}, sentence.language)


def closing_lines(story: Story) -> list[Say]:
    tellers = tuple(map(Text, story.tellers))
    keys = ("the_end", "read_credits") if tellers else ("the_end",)
    return [
        Say(key, {"tellers": tellers} if key != "the_end" else {}, story.language) for key in keys
    ]
