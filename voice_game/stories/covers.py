"""What a conversation may know of a story on the shelf."""

from collections.abc import Iterable
from dataclasses import replace

from voice_game.conversation.steps import Cover, say
from voice_game.languages.language import Language
from voice_game.languages.wording import Wording
from voice_game.stories.story import Story


def cover_of(story: Story, language: Language) -> Cover:
    tiles = tuple(sentence.tile for sentence in story.sentences)
    usual = Wording(language).peek(say("title", tile=tiles[0])).text if tiles else ""
    own_title = story.language == language.code and not story.title.startswith(usual)
    recorded = bool(story.title_file) and story.title_plays
    return Cover(
        story.id, story.title, tiles, story.world, 1, own_title, recorded, story.title_is_guess
    )


def last_cover(newest_first: Iterable[Story], language: Language) -> Cover | None:
    """The newest story that a child told, with its place among its chapters."""
    told = (story for story in newest_first if not story.demo)
    if (last := next(told, None)) is None:
        return None
    chapter, follows = 1, last.follows
    while follows and (earlier := next(told, None)):
        if earlier.id == follows:
            chapter, follows = chapter + 1, earlier.follows
    return replace(cover_of(last, language), chapter=chapter)
