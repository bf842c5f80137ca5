"""What a conversation may know of a story on the shelf."""

import re
from dataclasses import replace

from voice_game.conversation.steps import Cover, say
from voice_game.languages.language import Language
from voice_game.languages.wording import Wording
from voice_game.stories.quotes import is_quotable
from voice_game.stories.shelf import Shelf
from voice_game.stories.story import Story

_CHAPTER = re.compile(r", \w+ (\d{1,4})$")  # `title_chapter` ends like this in every language.
_CHAPTERS_IN_THE_CAST = 2  # With no limit, a long book's cast would take a minute to name.


def cover_of(story: Story, language: Language) -> Cover:
    tiles = tuple(sentence.tile for sentence in story.sentences)
    usual = Wording(language).peek(say("title", tile=tiles[0])).text if tiles else ""
    own_title = story.language == language.code and not story.title.startswith(usual)
    recorded = bool(story.title_file) and story.title_plays
    return Cover(
        story.id, story.title, tiles, story.world, 1, own_title, recorded, story.title_is_guess
    )


def last_cover(shelf: Shelf, language: Language) -> Cover | None:
    """The newest story that a child told, with what its next chapter needs."""
    told = (story for story in shelf.newest_first() if not story.demo)
    if (last := next(told, None)) is None:
        return None
    chapters = [last]
    while chapters[-1].follows and (earlier := next(told, None)):
        if earlier.id == chapters[-1].follows:
            chapters.append(earlier)
    # Its number outlives the deletion of an earlier chapter.
    numbered = _CHAPTER.search(last.title) if last.follows else None
    recent = chapters[:_CHAPTERS_IN_THE_CAST][::-1]
    answers = filter(is_quotable, shelf.as_played(last).sentences)
    return replace(
        cover_of(last, language),
        chapter=int(numbered[1]) if numbered else len(chapters),
        book_title=last.title[: numbered.start()] if numbered else last.title,
        cast=tuple(dict.fromkeys(each.tile for story in recent for each in story.sentences)),
        # A phrase recalls more than a lone word does.
        quotable=tuple(
            (each.index, each.tile)
            for each in sorted(answers, key=lambda each: (each.short, each.seconds))
        ),
    )
